import numpy as np

from companion.hearing.echo import OwnVoice
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS
from companion.hearing.tape import Tape
from companion.messages.sound import Played
from companion.support.audio import RATE
from tests.rig.voices import spoken

SECONDS, ECHO_DELAY = 5, 0.1


def at(moment, sound):
    start = round(moment * RATE)
    return np.pad(sound, (start, SECONDS * RATE - start - len(sound)))


class Evening:
    """The box says a name at each of these moments, and a player says a word."""

    def __init__(self, names_at, word_at):
        self.own_voice, self.chunks = OwnVoice(), 0
        self.tape, self.word = Tape(self.own_voice, 150), at(word_at, spoken("window"))
        name = spoken("Barbara", "slt")
        self.heard = self.word + sum(at(moment + ECHO_DELAY, name) for moment in names_at)
        for moment in names_at:
            for start in range(0, len(name), CHUNK):
                self.own_voice.add(Played(moment + start / RATE, name[start : start + CHUNK], RATE))

    def left_of_the_box(self, moment, chunks=64):
        """In a window that ends then, as a share of the player's power."""
        while self.chunks * CHUNK_SECONDS < moment:
            self.tape.add(self.heard[self.chunks * CHUNK :][:CHUNK])
            self.chunks += 1
        window = self.tape.window(chunks, self.chunks * CHUNK_SECONDS)
        word = self.word[: self.chunks * CHUNK][-chunks * CHUNK :]
        return np.sum((window.sound - word) ** 2) / np.sum(self.word**2)


def test_a_finished_line_is_taken_out_once_for_all_the_looks_at_the_next_word(removals):
    evening = Evening(names_at=[1], word_at=2.2)
    assert max(evening.left_of_the_box(moment) for moment in (2.4, 2.6, 2.8, 2.9)) < 0.001
    assert len(removals) == 1


def test_a_line_that_was_still_going_on_is_taken_out_again():
    evening = Evening(names_at=[2], word_at=1)
    assert max(evening.left_of_the_box(moment) for moment in (2.4, 3)) < 0.01


def test_so_is_a_later_line():
    evening = Evening(names_at=[1, 3.2], word_at=2.2)
    assert max(evening.left_of_the_box(moment) for moment in (2.8, 4.6)) < 0.001


def test_a_longer_window_holds_none_of_the_line_either():
    evening = Evening(names_at=[1], word_at=2.6)
    assert evening.left_of_the_box(3.4) < 0.001
    assert evening.left_of_the_box(3.5, chunks=100) < 0.001
