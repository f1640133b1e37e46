"""Replays a scenario of Pass the Bomb."""

from companion.host.bomb.game import PASS_THE_BOMB
from companion.messages import Json
from companion.rehearsal.fuse_script import replay
from companion.validation import values
from companion.words.puzzle import Face


def play(document: object) -> Json:
    return replay(document, PASS_THE_BOMB, {"card": values.card, "die": values.one_of(Face)})
