"""Synthetic players for long runs of a live box."""

import os
import tempfile
import time
from contextlib import contextmanager
from unittest import mock

from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words
from tests.rig.room import Room
from tests.rig.voices import FLITE, spoken


@contextmanager
def own_room():
    """A room, with settings and games that are not the user's."""
    with tempfile.TemporaryDirectory() as home, Room() as room:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CONFIG", "STATE", "CACHE")}
        with mock.patch.dict(os.environ, folders | room.environment):
            yield room


def play_aloud(room, box, random):
    """Plays Pass the Bomb for ever. Yields after each word that it says."""
    while True:
        box.expect("waiting")
        time.sleep(1.5)
        box.type()
        while (lit := box.next("fuse_lit", "waiting"))["event"] == "waiting":  # that press was for "play again"
            box.type()
        words = offered_words(Puzzle(load_lexicon(), lit["card"], Face(lit["die"])), 60)
        random.shuffle(words)
        for word in words:
            if box.next("bang", "called_off", patience=random.uniform(1.2, 2)):
                break
            room.play(spoken(word, random.choice(FLITE)))
            yield
