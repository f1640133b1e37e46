"""Synthetic players for long runs of a live box."""

import os
import tempfile
from contextlib import contextmanager
from unittest import mock

from companion.english.common import PLAY_AGAIN
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words
from tests.rig.box import PATIENCE
from tests.rig.room import Room
from tests.rig.voices import FLITE, spoken

PRESS = ""  # typed


@contextmanager
def own_room():
    """A room, with settings and games that are not the user's."""
    with tempfile.TemporaryDirectory() as home, Room() as room:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CONFIG", "STATE", "CACHE")}
        with mock.patch.dict(os.environ, folders | room.environment):
            yield room


def play_aloud(room, box, random):
    """Plays Pass the Bomb for ever. Yields after each word that it says.

    A word may be misheard as a command, or come after the bang, so each move follows from what the box did last.
    """
    words, reply = [], None
    while True:
        patience = random.uniform(1.2, 2) if words or reply is not None else PATIENCE
        match box.next("fuse_lit", "fuse_relit", "bang", "called_off", "asked", "waiting", patience=patience):
            case {"card": card, "die": die}:
                words, reply = offered_words(Puzzle(load_lexicon(), card, Face(die)), 60), None
                random.shuffle(words)
            case {"event": "asked"} as question:
                words, reply = [], way_back_to_play(question)
            case {"event": "waiting"}:
                words, reply = [], reply or PRESS
            case {"event": _}:
                words, reply = [], None
            case None if words:
                room.play(spoken(words.pop(), random.choice(FLITE)))
                yield
            case None:
                assert reply is not None, f"the box is stuck after {box.seen[-20:]}"
                box.type(reply)
                reply = None


def way_back_to_play(question):
    labels = dict(zip(question["intents"], question["choices"], strict=True))
    wanted = ["yes"] if question["question"] == PLAY_AGAIN.label else ["resume", "no", "back", "done", "stands"]
    return next(labels[intent] for intent in wanted if intent in labels)
