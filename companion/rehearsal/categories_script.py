"""Replays a scenario of Categories."""

from companion import values
from companion.host.categories.match import CategoriesMatch
from companion.messages import Json
from companion.rehearsal.fuse_script import replay
from companion.rehearsal.scenario import Fields


def play(document: object) -> Json:
    return replay(document, CategoriesMatch, ("category",), _throws)


def _throws(fields: Fields) -> Json:
    return {"category": fields.get("category", values.category)}
