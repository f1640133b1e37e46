import pytest

from tests.rig.recording import RECORDED, digests

GAMES = [line.split() for line in RECORDED.read_text().splitlines()]


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_the_host_does_what_it_was_recorded_doing(seed):
    assert digests(seed)[: len(GAMES[seed])] == GAMES[seed]
