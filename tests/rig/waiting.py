"""Waiting for something that sends no event."""

import time

PATIENCE = 60  # seconds; only a hang should ever reach it


def wait_until(is_ready):
    deadline = time.monotonic() + PATIENCE
    while not is_ready():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
