"""Words that are found in talk, or said before the card has been read out."""

import pytest

from companion.messages.effects import Cue
from companion.messages.inputs import Heard, HeardUpTo
from tests.rig.table import Table


@pytest.mark.parametrize(("doubt", "holder"), [(0, "Bob"), (0.45, "Ann")])
def test_a_word_found_in_talk_must_be_plainer(table, doubt, holder):
    table.light()
    table.hear({"black": 0.5, "block": 0.4, "brick": 0.1}, doubt=doubt)
    assert table.holder == holder


def test_a_blur_that_was_surely_an_attempt_gets_its_tone(table):
    table.light()
    table.hear({"black": 0.5, "block": 0.4, "bleak": 0.1}, doubt=0.2)
    assert table.cues[-1] is Cue.NOT_HEARD


def test_the_loser_is_not_named_while_a_word_may_yet_be_found_in_talk(table):
    table.light(fuse=10)
    table.wait(9.9)
    said_at = table.now
    table.clock.send(HeardUpTo(said_at + 0.2, doubted_since=said_at - 0.1))
    table.wait(0.4)
    assert table.events("bang") == []
    table.clock.send(Heard(said_at, said_at - 0.5, {"brick": 1}, doubt=0.1))
    assert (table.events("bang"), len(table.events("called_off"))) == ([], 1)


@pytest.mark.parametrize(("early_by", "holder"), [(0.5, "Bob"), (3, "Ann")])
def test_an_answer_may_come_over_the_end_of_the_card(early_by, holder):
    table = Table("bomb", ["Ann", "Bob"], instant_voice=False)
    table.finish_speaking()
    table.wait(2)
    table.light()
    table.wait(2)
    table.hear({"brick": 1}, over_own_voice=True)
    table.wait(early_by)
    table.finish_speaking()
    assert table.holder == holder


def test_amid_talk_a_clear_good_word_passes_when_it_is_said_again_and_no_other_earns_a_tone():
    table = Table("bomb", ["Ann", "Bob"])
    table.light("RIC")
    table.hear({"apple": 0.9}, doubt=0.8)
    table.hear({"brick": 0.2, "prig": 0.7}, doubt=0.8)
    assert (table.holder, table.events("refused")) == ("Ann", [])
    table.hear({"brick": 0.9}, doubt=0.99)
    assert (table.holder, table.cues[-1]) == ("Ann", Cue.NOT_HEARD)
    table.hear({"brick": 0.9}, doubt=0.99)
    assert table.holder == "Bob"


@pytest.mark.parametrize(
    ("remark", "card"),
    [("my head hurts", "UR"), ("pass the crisps", "IS"), ("oh bother", "TH"), ("it's clever", "EV"), ("oh rats", "AT")],
)
def test_a_remark_is_no_guess_at_the_card(table, remark, card):
    table.light(card)
    table.hear({}, transcript=remark)
    assert table.holder == "Ann"


@pytest.mark.parametrize(("said", "holder"), [("does horse count", "Bob"), ("and it might have got worse", "Ann")])
@pytest.mark.parametrize("how", [{"doubt": 0.4}, {"is_garbled": True}])
def test_what_may_have_been_overheard_must_be_plainly_a_guess(table, said, holder, how):
    table.light("OR")
    table.hear({}, transcript=said, **how)
    assert table.holder == holder
