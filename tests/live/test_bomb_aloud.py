"""Pass the Bomb through real PortAudio, with the speaker looped into the microphone and mock pins."""

import pytest

from companion.support.audio import read_sound
from tests.rig.box import LiveBox
from tests.rig.shared import engine_flags, shared
from tests.rig.voices import spoken, trimmed
from tests.rig.waiting import wait_until


def answer(room, box, sound, calls=("accepted", "refused", "bang")):
    """Returns when the box has replied aloud: with the next name, or with what its tone means."""
    room.wait_for_a_lull(1)
    room.play(sound)
    event = box.next(*calls)
    box.expect("quiet")
    return event["event"], event.get("word"), event.get("holder")


@pytest.mark.parametrize("engine_name", ["moonshine", pytest.param("vosk", marks=pytest.mark.slow)])
def test_a_game_from_microphone_to_buzzer(room, engine_name):
    # Both names answer the card, and the microphone hears the box say them.
    with LiveBox("bomb", "--players", "Green,Queen", "--cards", 1, *engine_flags(engine_name), wired=True) as box:
        box.expect("waiting")
        box.deal_next("EE", "tick", 600)
        box.press()
        lit = box.expect("fuse_lit", card="EE", die="tick", holder="Green")
        assert answer(room, box, spoken("coffee")) == ("accepted", "coffee", "Queen")
        assert answer(room, box, spoken("coffee")) == ("refused", "coffee", "Queen")
        room.play_in_a_lull(spoken("My sister is coming for lunch on Sunday"))
        assert answer(room, box, spoken("weekend", "awb")) == ("accepted", "weekend", "Green")
        assert answer(room, box, spoken("sleeping", "awb"))[::2] == ("accepted", "Queen")  # or as "seeping"
        wait_until(lambda: sum(at > lit["seen_at"] for at, _ in box.beeps()) > 31)
        box.end_the_fuse()
        bang = box.expect("bang")
        assert (bang["loser"], box.expect("won")["winner"]) == ("Queen", "Green")
        assert len(box.events("accepted")) == 3

        box.expect("quiet")
        during = [length for at, length in box.beeps() if lit["seen_at"] < at < bang["seen_at"] - 0.2]
        assert len(during) > 30, "the fuse ticks"
        assert max(length for _, length in box.beeps()) >= 0.9, "the bang is the one long sound"
        assert not box.buzzer[-1][1]


@pytest.mark.slow
def test_real_people_are_heard(room):
    def person(name):
        return trimmed(read_sound(shared(f"hearing/words/{name}.flac")))

    good, other, wrong = map(person, ("asterisk/activated", "listen/decoration", "asterisk/added"))
    talk = trimmed(read_sound(shared("hearing/talk/robotutor_01.flac")))
    with LiveBox("bomb", "--players", "Ann,Bob,Cy", "--cards", 1, wired=True) as box:
        box.expect("waiting")
        box.deal_next("AT", "ticktack", 600)
        box.press()
        box.expect("fuse_lit")
        assert answer(room, box, wrong)[::2] == ("refused", "Ann")
        assert answer(room, box, good) == ("accepted", "activated", "Bob")
        room.play_in_a_lull(talk)
        # Talk may earn a tone, but must not move the bomb.
        assert answer(room, box, other, calls=["accepted"]) == ("accepted", "decoration", "Cy")
        box.end_the_fuse()
        assert box.expect("bang")["loser"] == "Cy"


def test_with_no_devices_it_says_so_and_takes_typed_words():
    with LiveBox("bomb", "--players", "Ann,Bob", "--cards", 1, "--fuse", "3-3") as box:
        box.expect("waiting")
        box.type()
        card = box.expect("fuse_lit")["card"]
        box.type(card)
        assert box.expect("refused")["reason"] == "alone"
        box.type()
        assert box.expect("accepted")["holder"] == "Bob"
        box.process.stdin.close()
        assert box.expect("won")["winner"] == "Ann"
        assert "My microphone may be unplugged" in box.errors
        assert f"[ {' '.join(card)} ]" in box.errors
