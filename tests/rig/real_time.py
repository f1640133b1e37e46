"""Keeps the tests that play in real time from being starved by those that only compute.

They mostly wait, so they go first, in lanes that each have a worker. A worker gives way once it starts other work.
"""

import os
import subprocess
from itertools import cycle

import pytest

LANES = 2  # more boxes than this would starve each other on two cores
GIVING_WAY = 10  # niceness


def plays_in_real_time(test):
    return "room" in test.fixturenames or hasattr(test.module, "LiveBox")


def put_in_lanes(tests):
    tests.sort(key=plays_in_real_time, reverse=True)
    for test, lane in zip(filter(plays_in_real_time, tests), cycle(range(LANES))):
        test.add_marker(pytest.mark.xdist_group(f"real-time-{lane}"))


def give_way():
    """For good, since only root could take it back."""
    os.nice(max(0, GIVING_WAY - os.nice(0)))


def start_apart(command, **how):
    """Starts a process in a session of its own, which dies with this one.

    Linux may share the processor between sessions before it looks at niceness, and each browser has a session.
    """
    return subprocess.Popen(["setpriv", "--pdeathsig=KILL", *command], start_new_session=True, **how)
