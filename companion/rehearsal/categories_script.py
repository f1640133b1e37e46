"""Replays a scenario of Categories."""

from companion.host.categories.game import CATEGORIES
from companion.messages import Json
from companion.rehearsal.fuse_script import replay
from companion.validation import values


def play(document: object) -> Json:
    return replay(document, CATEGORIES, {"category": values.category})
