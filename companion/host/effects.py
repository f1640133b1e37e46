"""What the host asks of the world, in the order that it must happen."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from companion.host.view import View

Json = Mapping[str, Any]


class Cue(Enum):
    """A sound without words."""

    READY = auto()
    LIT = auto()
    PASS = auto()
    REPEATED = auto()
    WRONG = auto()
    NOT_HEARD = auto()
    BANG = auto()
    WIN = auto()
    NO_SPEAKER = auto()
    NO_VOICE = auto()


@dataclass(frozen=True)
class Say:
    """Queue a line. The voice answers with `Spoken`, even if it could not say it."""

    text: str
    line: int


@dataclass(frozen=True)
class Prepare:
    """Lines that will be wanted at a moment's notice."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class Hush:
    """Drop the line being said and all that are queued."""


@dataclass(frozen=True)
class Sound:
    cue: Cue


@dataclass(frozen=True)
class Ticking:
    on: bool


@dataclass(frozen=True)
class SetVolume:
    level: int  # 1 to 10


@dataclass(frozen=True)
class Listen:
    """What makes sense now. With no phrases and no answers, the box does not listen at all."""

    phrases: frozenset[str] = frozenset()
    answers: bool = False
    own_words: frozenset[str] = frozenset()  # to be known as well as the lexicon's

    @property
    def is_off(self) -> bool:
        return not self.phrases and not self.answers


@dataclass(frozen=True)
class Report:
    """A line for `--events`."""

    event: Json


@dataclass(frozen=True)
class Show:
    view: View


@dataclass(frozen=True)
class Save:
    """Write the game durably before going on to the next effect."""

    record: Json
    is_new: bool


@dataclass(frozen=True)
class Remember:
    """Add a word to the family's list."""

    word: str


@dataclass(frozen=True)
class Quit:
    pass


Effect = Say | Prepare | Hush | Sound | Ticking | SetVolume | Listen | Report | Show | Save | Remember | Quit
