"""Replays a scenario of Categories."""

from companion import values
from companion.host.categories.match import CategoriesMatch
from companion.messages import Json
from companion.rehearsal.fuse_script import replay


def play(document: object) -> Json:
    return replay(document, CategoriesMatch, {"category": values.category})
