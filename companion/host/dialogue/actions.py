"""What a scene tells the host about itself: what can be asked of it, and how to treat it."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic

from companion.english.intents import Intent
from companion.messages.views import Place
from companion.understanding.meanings import Option, Slot, Value

Step = Callable[[], object]


def nothing() -> None:
    """The answer that only closes its question."""


@dataclass(frozen=True)
class Action(Option):
    """One list of these is what the ear listens for, what the button's menu offers and what a phone shows."""

    do: Step
    _: KW_ONLY
    in_menu: bool = True
    place: Place | None = None  # on a phone, if not simply in the menu
    is_possible: bool = True  # if not, no button offers it, and whoever asks for it is told why

    @property
    def unlisted(self) -> "Action":
        return replace(self, in_menu=False)

    @property
    def tucked_away(self) -> "Action":
        """The button offers it, but a screen keeps it in its menu, and does not show it among a question's answers."""
        return replace(self, place=Place.MENU) if self.in_menu else self

    @property
    def unexpected(self) -> "Action":
        """Understood in a transcript, but neither offered nor listened for: the ear favours what it listens for."""
        ways = self.intent.phrasings
        phrasings = replace(ways, say=(), also=ways.say + ways.also)
        return replace(self, intent=replace(self.intent, phrasings=phrasings), in_menu=False, place=None)


def harmless(intent: Intent, do: Step, *, in_menu: bool = True, place: Place | None = None) -> Action:
    return Action(intent, do, is_harmless=True, in_menu=in_menu, place=place)


@dataclass(frozen=True)
class OpenAnswer(Generic[Value]):
    """`take` gets what the slot has read. It deals with that itself, or gives an action to obey."""

    slot: Slot[Value]
    take: Callable[[Value], Action | None]


NO_OPEN_ANSWER = OpenAnswer[None](Slot(), lambda _: None)


@dataclass(frozen=True)
class Request:
    """An action that has been asked for aloud."""

    action: Action
    at: float
    proceed: Step  # obeys it, or checks it first
    is_late: bool  # the scene was over or covered by the time that the ear reported it
    counted: int | None  # if it was a bare number
    is_a_guess: bool  # so it would be checked


@dataclass(frozen=True)
class Status:
    help: str = ""  # what can be done now
    reminder: str = ""  # said once, after `patience` seconds of silence
    patience: float = math.inf
    press_label: str = ""  # what a press does, unless an action stands for that
    awaits_reply: bool = False
    question_was_asked: bool = True  # until then, the table cannot know what a press would mean
    listens: bool = True
    is_against_the_fuse: bool = False  # so it needs the ear and the voice, never sleeps, and hears words reported late
    deadline: float = math.inf  # nothing that is done after this counts
    has_banged: bool = False  # so the fuse can no longer be held
