"""What a display may show. Nothing here depends on the length of the fuse."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class BombView:
    score: Mapping[str, int]
    title: str
    holder: str
    card: str = ""
    die: str = ""
    rule: str = ""
    words: tuple[str, ...] = ()
    challenged: bool = False
    score_title: str = "Cards"


@dataclass(frozen=True)
class TokenView:
    player: str
    home: int
    tower: int
    slot: int | None


@dataclass(frozen=True)
class DynamiteView:
    colours: tuple[str, ...]
    bridges: tuple[int, ...]
    tokens: tuple[TokenView, ...]
    turn: str
    blasted: int | None = None  # the side that has just blown


@dataclass(frozen=True)
class View:
    game: BombView | DynamiteView | None = None
    winner: str | None = None
    ticking: bool = False
    question: str = ""
    choices: tuple[str, ...] = field(default=())
