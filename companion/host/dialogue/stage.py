"""Scenes, and the stage that they share.

A scene is one situation at the table: a burning fuse, a question, a wait for a roll. Only the top
scene gets input. Questions and menus are pushed over the scene that they interrupt, which is entered
again when they close. An `at` is when the input in hand took place, which for speech is a little before now.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol

from companion.english.patterns import Variants
from companion.family.family import KNOWS_EVERYTHING, Family
from companion.games.options import Options
from companion.host.dialogue.actions import NO_OPEN_ANSWER, Action, OpenAnswer, Request, Status
from companion.host.dialogue.guard import Clock, TurnGuard
from companion.host.dialogue.health import Health
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.speech import Speech
from companion.messages.effects import Effect, Save
from companion.messages.inputs import Screens
from companion.messages.views import View
from companion.understanding.meanings import Classify
from companion.understanding.referee import Bang
from companion.words.categories import OwnCategories
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters


class Scene:
    wake_at = math.inf  # when it next needs `advance`, if nothing else happens first

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def status(self) -> Status:
        return Status()

    def actions(self, at: float) -> list[Action]:
        return []

    def background_actions(self) -> list[Action]:
        """What the bottom scene can be asked at any time, without closing a question above it."""
        return []

    def open_answer(self) -> OpenAnswer[Any]:
        return NO_OPEN_ANSWER

    def show(self, view: View) -> View:
        """Adds its part to what the scenes beneath it show."""
        return view

    def enter(self) -> None:
        """It has come to the top, and says what is wanted."""

    def leave(self, at: float) -> None:
        """It has been covered or replaced."""

    def advance(self) -> None:
        """Called after every input, for whatever depends on time or on the voice falling silent."""

    def consider(self, request: Request) -> None:
        if not request.is_late:
            request.proceed()

    def press(self, at: float) -> None: ...

    def hold(self) -> None: ...

    def pause(self) -> None: ...

    def recap(self) -> None:
        """Says its prompt again, and does nothing else: a paused fuse stays paused."""

    def repeat(self) -> None:
        self.enter()


class MatchOnTheTable(Protocol):
    options: Options

    @property
    def people(self) -> list[str]: ...
    @property
    def house_rules(self) -> tuple[str, ...]: ...
    def change_options(self, options: Options) -> None: ...
    @property
    def is_mid_round(self) -> bool: ...
    def rename(self, player: str, name: str) -> None: ...
    def suit_the_players(self) -> None: ...
    def change_teams(self) -> bool: ...


class StandingRequests:
    """What can be asked for in any scene, without closing it. This one takes nothing."""

    def actions(self) -> list[Action]:
        return []

    def open_answer(self) -> OpenAnswer[Any]:
        return NO_OPEN_ANSWER

    def menus(self) -> list[Action]:
        """The way to the same things by button or phone, for a scene to list while nothing is under way."""
        return []


class Stage:
    def __init__(
        self, lexicon: Lexicon, classify: Classify, options: Options, luck: Luck, family: Family | None = None
    ) -> None:
        """Without a family, the table is taken to know the games."""
        self.next_options = options  # for the next new game
        self.chosen: set[str] = set()  # the options that the table has changed
        self.classify, self.luck = classify, luck
        self.family = family or Family([KNOWS_EVERYTHING])
        self.clock = Clock()
        self.health = Health()
        self.speech = Speech(self.do)
        self.guard = TurnGuard(self.clock)
        self.scenes: tuple[Scene, ...] = (Scene(self),)
        self.match: MatchOnTheTable | None = None
        self.last_players = self.family.people_in(self.family.last_game) if self.family.last_game else []
        self.being_seated: Sequence[str] = ()  # the names given so far for the next game
        self.teams: list[frozenset[str]] = []  # that the table has asked for this evening
        self.standing_requests = StandingRequests()
        self.name_correction: OpenAnswer[Any] | None = None  # of the last name, until the table does anything else
        self.last_bang: Bang | None = None
        self.screens = Screens()
        self.phone = ""  # that sent the input in hand, if one did
        self._lexicon = lexicon
        self._last_wording: dict[Variants, str] = {}
        self._effects: list[Effect] = []

    @property
    def options(self) -> Options:
        """Those of the game on the table, or else those of the next."""
        return self.match.options if self.match else self.next_options

    @property
    def lexicon(self) -> Lexicon:
        return self._vocabulary[0]

    @property
    def own_words(self) -> frozenset[str]:
        return self._vocabulary[1]

    @property
    def known_names(self) -> list[str]:
        names: dict[str, str] = {}
        for name in (*self.next_options.players, *self.family.names):
            names.setdefault(letters(name), name)
        return list(names.values())

    def change(self, **options: Any) -> None:
        """Changes options for the game on the table, for the next, and for other evenings."""
        self.next_options = replace(self.next_options, **options)
        self.chosen.update(options)
        self.family.prefer(**options)
        self.do(Save((self.family.memory,)))
        if self.match:
            self.match.change_options(replace(self.match.options, **options))

    def remember(self, name: str, **traits: Any) -> None:
        self.do(Save((self.family.update(name, **traits),)))

    def go(self, scene: Scene, match: MatchOnTheTable | None = None) -> None:
        self.scenes, self.match, self.being_seated = (scene,), match, ()

    def push(self, scene: Scene) -> None:
        self.scenes += (scene,)

    def close(self, scene: Scene) -> None:
        self.scenes = tuple(other for other in self.scenes if other is not scene)

    def after_silence(self, seconds: float) -> float:
        """When the table and the box will both have been quiet for that long."""
        return math.inf if self.speech.is_speaking else self.guard.active_at + seconds

    def do(self, *effects: Effect) -> None:
        """Saves in a row become one, since the reply waits for the disk after each."""
        for effect in effects:
            if isinstance(effect, Save) and self._effects and isinstance(earlier := self._effects[-1], Save):
                self._effects[-1] = Save((*earlier.records, *effect.records))
            else:
                self._effects.append(effect)

    def say(self, *sentences: str) -> None:
        self.speech.say(*sentences)

    def explain(self, *sentences: str) -> None:
        """Says something long, for which a burning fuse waits."""
        self.speech.say(*sentences, is_long=True)

    def vary(self, variants: Variants) -> str:
        """Picks a wording. It is never the same twice running, unless the box is to be brief."""
        if self.options.brief:
            return variants[0]
        fresh = [each for each in variants if each != self._last_wording.get(variants)]
        self._last_wording[variants] = self.luck.pick("wording", fresh or variants)
        return self._last_wording[variants]

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    @property
    def _vocabulary(self) -> tuple[Lexicon, frozenset[str]]:
        own_words = self.options.own_words if self.options.use_own_words else frozenset()
        return _vocabulary(self._lexicon, own_words, self.options.own_categories)


@lru_cache(1)
def _vocabulary(lexicon: Lexicon, words: frozenset[str], categories: OwnCategories) -> tuple[Lexicon, frozenset[str]]:
    """All that the box knows, and the family's part of that."""
    answers = [answer for _, answers in categories for answer in answers]
    return lexicon.with_words(words, answers) if words or answers else lexicon, words.union(map(letters, answers))
