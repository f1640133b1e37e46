"""Scenes, and the stage that they share.

A scene is one situation at the table: a burning fuse, a question, a wait for a roll. Only the top
scene gets input. Questions and menus are pushed over the scene that they interrupt, which is entered
again when they close. An `at` is when the input in hand took place, which for speech is a little before now.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.english.commands import Command, Ways
from companion.english.patterns import Variants
from companion.host.evening import Evening
from companion.host.floor import Clock, Floor
from companion.host.health import Health
from companion.host.luck import Luck
from companion.host.memory import Memory
from companion.host.shelf import Shelf
from companion.host.speech import Speech
from companion.messages.effects import Effect
from companion.messages.inputs import Heard
from companion.messages.views import Place, View
from companion.options import Options
from companion.words.categories import OwnCategories
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters


@dataclass(frozen=True)
class Action:
    command: Command
    do: Callable[[], object]
    in_menu: bool = True
    matters: bool = True  # worth a "did you say?" when the ear is unsure
    is_drastic: bool = False  # it is checked first, unless it was plainly asked for
    place: Place | None = None  # on a phone, if not simply in the menu
    is_possible: bool = True  # if not, no button offers it, and whoever asks for it is told why

    @property
    def unexpected(self) -> Action:
        """Understood in a transcript, but neither offered nor listened for: the ear favours what it listens for."""
        ways = Ways(also=self.command.ways.say + self.command.ways.also)
        return replace(self, command=replace(self.command, ways=ways), in_menu=False, place=None)


class Scene:
    takes_answers = False  # a lone word is an answer here, if it can be
    takes_words = False  # any word may mean something here, though no fuse is burning
    lead_ins: frozenset[str] = frozenset()  # what may come before one of its phrases
    awaits_reply = False  # whoever speaks next is probably answering the box
    patience = math.inf  # seconds of silence before its one nudge
    listens = True

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @property
    def rules(self) -> Options:
        return self.stage.evening.options

    @property
    def is_put(self) -> bool:
        """Whether the table can know yet what a press would mean."""
        return True

    @property
    def press_label(self) -> str:
        """What a press does, unless one of its actions stands for that."""
        return ""

    @property
    def needs_devices(self) -> bool:
        """Whether it would be unfair to go on without the ear or the voice."""
        return False

    @property
    def wake_at(self) -> float:
        """When it next needs `advance`, if nothing else happens first."""
        return math.inf

    def enter(self) -> None:
        """It has come to the top: say what is wanted."""

    def leave(self, at: float) -> None:
        """It has been covered or replaced."""

    def heeds(self, at: float) -> bool:
        """Whether something that was done then is in time."""
        return True

    def press(self, at: float) -> None: ...

    def hold(self) -> None: ...

    def pause(self, *, by_button: bool = False) -> None: ...

    def actions(self, at: float) -> list[Action]:
        return []

    def place_of(self, action: Action) -> Place | None:
        return action.place or (Place.MENU if action.in_menu else None)

    def also_expects(self) -> frozenset[str]:
        """Phrases that are no action, but that `hear` would like."""
        return frozenset()

    def asides(self) -> list[Action]:
        """What the bottom scene can be asked at any time, without closing a question above it."""
        return []

    def interpret(self, heard: Heard) -> Action | None:
        """An action that no list could hold, such as a name."""
        return None

    def claims(self, heard: Heard) -> bool:
        """Whether it is an answer to the prompt, and so no command."""
        return False

    def vet(self, action: Action, heard: Heard, go_on: Callable[[], object]) -> None:
        """An action seems to have been asked for. The scene may know better, or want to wait."""
        go_on()

    def hear(self, heard: Heard) -> bool:
        """Something was said that is none of its actions. Returns whether it meant anything here."""
        return False

    def help(self) -> None:
        """Say what can be done now."""

    def nudge(self) -> None:
        self.help()

    def tell(self, *sentences: str) -> None:
        """Say something long, which must cost nobody their time."""
        self.stage.say(*sentences)

    def miss(self, action: Action) -> None:
        """One of its actions was asked for in time, but the scene was over or covered when the ear reported it."""

    def reseat(self) -> None:
        """The names for the next game have changed."""

    def say_again(self) -> None:
        self.enter()

    def advance(self) -> None:
        """Called after every input, for whatever depends on time or on the voice falling silent."""

    def show(self, view: View) -> View:
        """Add its part to what the scenes beneath it show."""
        return view


@lru_cache(1)
def _vocabulary(lexicon: Lexicon, words: frozenset[str], categories: OwnCategories) -> tuple[Lexicon, frozenset[str]]:
    """All that the box knows, and the family's part of that."""
    answers = [answer for _, answers in categories for answer in answers]
    return lexicon.with_words(words, answers) if words or answers else lexicon, words.union(map(letters, answers))


class Stage:
    def __init__(
        self,
        lexicon: Lexicon,
        options: Options,
        luck: Luck,
        memory: Memory | None = None,
        today: Callable[[], str] = str,
    ) -> None:
        """Without a memory, the table is taken to know the games."""
        self.clock, self.luck, self.health = Clock(), luck, Health()
        self.evening = Evening(options, memory or Memory(wants_lessons=False), Shelf(today))
        self._last_wording: dict[Variants, str] = {}
        self.speech, self.floor = Speech(self.do), Floor(self.clock)
        self._lexicon = lexicon
        self._effects: list[Effect] = []
        self._scenes: tuple[Scene, ...] = (Scene(self),)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._scenes

    @property
    def rules(self) -> Options:
        """Those of the game on the table, or else those of the next."""
        return self._scenes[0].rules

    @property
    def lexicon(self) -> Lexicon:
        return self._vocabulary[0]

    @property
    def own_words(self) -> frozenset[str]:
        return self._vocabulary[1]

    @property
    def _vocabulary(self) -> tuple[Lexicon, frozenset[str]]:
        rules = self.rules
        return _vocabulary(self._lexicon, rules.own_words if rules.use_own_words else frozenset(), rules.own_categories)

    def go(self, scene: Scene) -> None:
        self._scenes = (scene,)

    def push(self, scene: Scene) -> None:
        self._scenes += (scene,)

    def close(self, scene: Scene) -> None:
        self._scenes = tuple(other for other in self._scenes if other is not scene)

    def do(self, *effects: Effect) -> None:
        self._effects += effects

    def say(self, *sentences: str) -> None:
        self.speech.say(*sentences)

    def vary(self, variants: Variants) -> str:
        """Never the same twice running, unless the box is to be brief."""
        if self.rules.brief:
            return variants[0]
        fresh = [each for each in variants if each != self._last_wording.get(variants)]
        self._last_wording[variants] = wording = self.luck.pick("wording", fresh or variants)
        return wording

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
