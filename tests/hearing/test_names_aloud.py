"""Names, through the real recogniser."""

from itertools import cycle
from random import Random

import pytest

from companion.hearing.ear import Ear
from companion.words.spelling import letters
from scripts.bench.names import LISTING, read_back
from tests.rig.table import Table
from tests.rig.voices import FLITE, spoken

LISTED = [line.partition("|")[0] for line in LISTING.read_text("utf-8").splitlines()]
NAMES = Random(0).sample(LISTED, 32)


@pytest.mark.slow
@pytest.mark.parametrize("saying", ["{}", "I'm {}", "it's {}", "my name is {}", "call me {}"])
def test_most_names_are_heard_at_the_first_try_alone_or_after_a_few_words(moonshine, lexicon, saying):
    ear, right = Ear(moonshine), 0
    for name, voice in zip(NAMES, cycle(FLITE)):
        (table := Table()).say("pass the bomb", "four")
        right += read_back(table, ear, spoken(saying.format(name), voice)) in lexicon.spellings(letters(name))
    assert right > len(NAMES) / 2
