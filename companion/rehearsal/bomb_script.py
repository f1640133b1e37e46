"""Replays a scenario of Pass the Bomb."""

from companion import values
from companion.host.bomb.match import BombMatch
from companion.messages import Json
from companion.rehearsal.fuse_script import replay
from companion.words.puzzle import Face


def play(document: object) -> Json:
    return replay(document, BombMatch, {"card": values.card, "die": values.one_of(Face)})
