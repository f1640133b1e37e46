"""Replays a scenario of Pass the Bomb."""

from companion import values
from companion.host.bomb.match import BombMatch
from companion.messages import Json
from companion.rehearsal.fuse_script import replay
from companion.rehearsal.scenario import Fields
from companion.words.puzzle import Face


def play(document: object) -> Json:
    return replay(document, BombMatch, ("card", "die"), _throws)


def _throws(fields: Fields) -> Json:
    return {"card": fields.get("card", values.card), "face": fields.get("die", values.one_of(Face))}
