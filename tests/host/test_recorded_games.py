import pytest

from tests.rig.recording import RECORDED, digests

GAMES = [line.split() for line in RECORDED.read_text().splitlines()]
QUICK = 20


@pytest.mark.parametrize(
    "seed", [*range(QUICK), *(pytest.param(n, marks=pytest.mark.slow) for n in range(QUICK, len(GAMES)))]
)
def test_the_host_does_what_it_was_recorded_doing(seed):
    assert digests(seed) == GAMES[seed], "if the change is meant, see tests/rig/recording.py"
