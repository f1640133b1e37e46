"""Seeds for tests of random play."""

import pytest

QUICK = 8


def for_seeds(count):
    """Runs a test once for each `seed`: the first few among the quick tests, and the rest with --all."""
    slow = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(QUICK, count)]
    return pytest.mark.parametrize("seed", [*range(QUICK), *slow])
