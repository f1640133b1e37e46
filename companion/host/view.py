"""What a display may show. Nothing here depends on the length of the fuse."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class BombView:
    score_title: str
    score: Mapping[str, int]
    title: str
    holder: str
    card: str = ""
    die: str = ""
    rule: str = ""
    words: tuple[str, ...] = ()
    challenged: bool = False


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
class RuleView:
    label: str
    choices: tuple[str, ...]
    current: str


@dataclass(frozen=True)
class View:
    game: BombView | DynamiteView | None = None
    winner: str | None = None
    ticking: bool = False
    question: str = ""
    choices: tuple[str, ...] = ()
    players: tuple[str, ...] = ()  # the names set for the next game
    rules: tuple[RuleView, ...] = ()
