"""The games that the box hosts. This is the only shared file that a new game must touch."""

from typing import Any

from companion.host.bomb.match import BombMatch
from companion.host.categories.match import CategoriesMatch
from companion.host.dynamite.match import DynamiteMatch
from companion.host.match import Match

Kind = type[Match[Any]]

GAMES: dict[str, Kind] = {kind.id: kind for kind in (BombMatch, DynamiteMatch, CategoriesMatch)}
