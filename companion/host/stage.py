"""Scenes, and the stage that they share.

A scene is one situation at the table: a burning fuse, a question, a wait for a roll. Only the top
scene gets input. Questions and menus are pushed over the scene that they interrupt, which is entered
again when they close.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from companion.host.effects import Cue, Effect, Hush, Report, Say, Sound
from companion.host.inputs import Chosen, Device, Heard, Hold, Press
from companion.host.luck import Luck
from companion.host.options import Board, Options
from companion.host.records import Answer
from companion.host.view import View
from companion.words.lexicon import Lexicon


@dataclass(frozen=True)
class Action:
    """Something that the table can ask for: by any of its phrases, or by its label in a menu."""

    label: str
    phrases: Sequence[str]
    do: Callable[[], object]
    in_menu: bool = True
    matters: bool = True  # worth a "did you say?" when the ear is unsure


class Scene:
    takes_answers = False  # words are answers here, so every command needs two words or more
    takes_words = False  # any word may mean something here, though no fuse is burning
    listens = True

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def enter(self) -> None:
        """It has come to the top: say what is wanted."""

    def leave(self) -> None:
        """It has been covered or replaced."""

    def heeds(self, happening: Press | Hold | Heard | Chosen) -> bool:
        """Whether the input is meant for this scene, judging by when it took place."""
        return True

    def press(self) -> None:
        """The button was pressed."""

    def hold(self) -> None:
        """The button was held."""

    def actions(self) -> list[Action]:
        return []

    def also_expects(self) -> frozenset[str]:
        """Phrases that are no action, but that `hear` would like."""
        return frozenset()

    def reseat(self) -> None:
        """The names for the next game have changed."""

    def hear(self, heard: Heard) -> None:
        """Something was said that is none of its actions. Aloud, that is only talk."""
        if heard.typed:
            self.stage.report("not_understood")

    def hear_late(self, heard: Heard) -> None:
        """Something was said to this scene, but another covered it before the ear could report."""

    def say_again(self) -> None:
        self.enter()

    @property
    def wake_at(self) -> float:
        """When it next needs `advance`, if nothing else happens first."""
        return math.inf

    def advance(self) -> None:
        """Called after every input, for whatever depends on time or on the voice falling silent."""

    def show(self, view: View) -> View:
        """Add its part to what the scenes beneath it show."""
        return view


class Stage:
    def __init__(self, lexicon: Lexicon, options: Options, luck: Luck) -> None:
        self.options, self.luck = options, luck
        self._lexicon_with = lru_cache(1)(lambda words: lexicon.with_words(words) if words else lexicon)
        self.invitation = ""  # how to join the screen, if it needs a code
        self.scenes: list[Scene] = []
        self.effects: list[Effect] = []
        self.now = 0.0
        self.moment = 0.0  # when the input in hand took place, which for speech is a little before now
        self.heard_up_to: float | None = None  # None without a working ear
        self.doubted_since: float | None = None  # the microphone may have been muted
        self.ear_seen_at = 0.0
        self.hushes = 0  # times that speech has been cut short
        self.button_down_at: float | None = None
        self.ignore_button_until = -math.inf
        self.wait_is_unreported = False
        self.last_board = Board.BOX_ROLLS  # how Dynamite was last played, for the rematch
        self.last_players: Sequence[str] = ()
        self.earlier_answers: list[Answer] = []  # of this evening's finished games
        self.faults: set[Device] = set()
        self._lines_queued = self._lines_spoken = 0

    @property
    def own_words(self) -> frozenset[str]:
        return self.options.own_words if self.options.use_own_words else frozenset()

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon_with(self.own_words)

    def go(self, scene: Scene) -> None:
        self.scenes = [scene]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def close(self, scene: Scene) -> None:
        self.scenes.remove(scene)

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def say(self, *sentences: str) -> None:
        if text := " ".join(filter(None, sentences)):
            self._lines_queued += 1
            self.do(Say(text, self._lines_queued))

    def hush(self) -> None:
        if self.is_speaking:
            self._lines_spoken = self._lines_queued
            self.hushes += 1
            self.do(Hush())

    def spoken(self, line: int) -> None:
        if self._lines_spoken < self._lines_queued <= line:
            self.report("quiet")
        self._lines_spoken = max(self._lines_spoken, line)

    @property
    def is_speaking(self) -> bool:
        return self._lines_spoken < self._lines_queued

    def may_yet_hear(self, finished_by: float) -> bool:
        """Whether the ear could still report speech that had finished by then."""
        return self.heard_up_to is not None and self.heard_up_to < finished_by

    def may_have_missed(self, finished_by: float) -> bool:
        """Whether the microphone could still prove to have been muted by then. It takes the speaker to tell."""
        is_testable = self.heard_up_to is not None and not self.faults & {Device.SPEAKER, Device.VOICE}
        return is_testable and self.doubted_since is not None and self.doubted_since < finished_by

    def sound(self, cue: Cue) -> None:
        self.do(Sound(cue))

    def report(self, event: str, **details: Any) -> None:
        self.do(Report({"event": event, **details}))

    def wait_for_button(self) -> None:
        """Have the host report the wait, as soon as a press would count."""
        self.wait_is_unreported = True
