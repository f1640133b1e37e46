"""People coming and going, in a game or before one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.english import common
from companion.english import names as lines
from companion.english.templates import words_of
from companion.host.naming import NameQuestion
from companion.host.questions import ask, naming, never_mind
from companion.host.stage import Action, Stage
from companion.messages.inputs import Heard
from companion.words.spelling import letters

FITS = 0.75  # of a sentence such as "Kofi wants to play", whose name could be any word
SEVERAL_FIT = 0.9  # nobody is asked before they are removed, so "are Ann and Bob leaving?" must fall short
ANYONE = "somebody"  # stands for a name, which may be of several words


@dataclass(frozen=True)
class Roster:
    stage: Stage
    people: Sequence[str]
    gone: Sequence[str]  # who may come back
    spare_names: Sequence[str]  # for someone who gives none, best first
    join: Callable[[str], object]
    leave: Callable[[Sequence[str]], object]
    cannot_join: str  # why not, if so
    most_leavers: int
    too_few: str  # why no more can leave

    def actions(self) -> list[Action]:
        def unless(excuse: str, do: Callable[[], object]) -> Callable[[], object]:
            return partial(self.stage.say, excuse) if excuse else do

        joins = {common.joining(name): unless(self.cannot_join, partial(self.join, name)) for name in self._absent}
        leaves = {common.leaving(name): partial(self._let_go, name) for name in self.people}
        who_leaves = partial(ask, self.stage, common.WHO_IS_LEAVING, naming(self.people, self._let_go))
        return [
            Action(common.JOIN, unless(self.cannot_join, self._ask_who_joins)),
            Action(common.LEAVE, unless("" if self.most_leavers else self.too_few, who_leaves)),
            *(Action(command, do, in_menu=False) for command, do in joins.items()),
            *(Action(command, do, in_menu=False, is_drastic=True) for command, do in leaves.items()),
        ]

    def interpret(self, heard: Heard) -> Action | None:
        return None if heard.doubt else self._several_leave(heard) or self._stranger_joins(heard)

    def _several_leave(self, heard: Heard) -> Action | None:
        said, leavers = " ".join(words_of(heard.transcript)), []
        for name in sorted(filter(lines.spoken, self.people), key=len, reverse=True):  # "Auntie Sue" before "Sue"
            said, times = re.subn(rf"\b{re.escape(lines.spoken(name))}\b", ANYONE, said)
            leavers += [name] * bool(times)
        if len(leavers) < 2 or common.SEVERAL_LEAVE.fit(said.split(), {"name": [ANYONE]}) < SEVERAL_FIT:
            return None
        return Action(common.LEAVE, partial(self._let_go, *sorted(leavers, key=self.people.index)))

    def _let_go(self, *leavers: str) -> None:
        self.leave(leavers) if len(leavers) <= self.most_leavers else self.stage.say(self.too_few)

    def _stranger_joins(self, heard: Heard) -> Action | None:
        def join(name: str) -> None:
            if self.cannot_join or self._is_playing(name):
                self.stage.say(self.cannot_join or common.is_playing(name))
            else:
                self._ask_who_joins().offer(name, is_sure=bool(heard.typed))

        for name in lines.strangers_in(heard.transcript, self.stage.lexicon):
            if common.SOMEONE_JOINS.fit(words_of(heard.transcript), {"name": words_of(name)}) >= FITS:
                return Action(common.JOIN, partial(join, name))
        return None

    @property
    def _absent(self) -> list[str]:
        return [
            name for name in dict.fromkeys((*self.gone, *self.stage.evening.known_names)) if not self._is_playing(name)
        ]

    def _is_playing(self, name: str) -> bool:
        return letters(name) in map(letters, self.people)

    def _ask_who_joins(self) -> NameQuestion:
        spare = [name for name in self.spare_names if not self._is_playing(name) and name not in self._absent]
        unnamed = [Action(common.SOMEONE_NEW, partial(self.join, name)) for name in spare[:1]]
        choices = [*naming(self._absent, self.join), *unnamed, never_mind()]
        self.stage.push(question := NameQuestion(self.stage, lines.WHO_IS_JOINING, choices, self.join, self.people))
        return question
