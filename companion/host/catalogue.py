"""The games that the box hosts. This is the only shared file that a new game must touch."""

from typing import Any

from companion.host.bomb.game import PASS_THE_BOMB
from companion.host.categories.game import CATEGORIES
from companion.host.dynamite.game import DYNAMITE
from companion.host.table.match import GameKind

GAMES: dict[str, GameKind[Any]] = {game.id: game for game in (PASS_THE_BOMB, DYNAMITE, CATEGORIES)}
