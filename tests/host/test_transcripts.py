"""Whole evenings, word for word. They are in tests/evenings/, and read like a play."""

import pytest

from tests.rig.transcript import EVENINGS, played


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda evening: evening.stem)
def test_the_box_says_what_the_transcript_says(evening):
    assert played(evening.read_text()) == evening.read_text()
