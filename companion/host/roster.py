"""People coming and going, in a game or before one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.english import common
from companion.english import names as lines
from companion.host.naming import NameQuestion
from companion.host.questions import ask, naming, never_mind
from companion.host.stage import Action, Stage
from companion.messages.inputs import Heard
from companion.words.spelling import letters

FITS = 0.75  # of a sentence such as "Kofi wants to play", whose name could be any word
SEVERAL_FIT = 0.9  # nobody is asked before they are removed, so "are Ann and Bob leaving?" must fall short


@dataclass(frozen=True)
class Roster:
    stage: Stage
    people: Sequence[str]
    gone: Sequence[str]  # who may come back
    spare_names: Sequence[str]  # for someone who gives none, best first
    join: Callable[[Sequence[str]], object]
    leave: Callable[[Sequence[str]], object]
    cannot_join: str  # why not, if so
    most_leavers: int
    too_few: str  # why no more can leave

    def actions(self) -> list[Action]:
        def unless(excuse: str, do: Callable[[], object]) -> Callable[[], object]:
            return partial(self.stage.say, excuse) if excuse else do

        joins = {common.joining(name): unless(self.cannot_join, partial(self.join, [name])) for name in self._absent}
        leaves = {common.leaving(name): partial(self._let_go, name) for name in self.people}
        leavers = [
            Action(common.naming(name).also(common.leaving(name).ways), partial(self._let_go, name))
            for name in self.people
        ]
        who_leaves = partial(ask, self.stage, common.WHO_IS_LEAVING, leavers)
        return [
            Action(
                common.JOIN,
                unless(self.cannot_join, partial(self._ask_who_joins, lambda name: self.join([name]))),
                is_possible=not self.cannot_join,
            ),
            Action(
                common.LEAVE,
                unless("" if self.most_leavers else self.too_few, who_leaves),
                is_possible=self.most_leavers > 0,
            ),
            *(Action(command, do, in_menu=False) for command, do in joins.items()),
            *(Action(command, do, in_menu=False, is_drastic=True) for command, do in leaves.items()),
        ]

    def interpret(self, heard: Heard) -> Action | None:
        """Sentences that name several people, or someone new."""
        if heard.doubt:
            return None
        slots = {"name": [lines.ANYONE]}
        words, leavers = lines.anonymous(heard.transcript, self.people)
        if len(leavers) > 1 and common.SEVERAL_LEAVE.fit(words, slots) >= SEVERAL_FIT:
            return Action(common.LEAVE, partial(self._let_go, *leavers))
        strangers = lines.strangers_in(heard.transcript, self.stage.lexicon)
        trials = [(strangers, common.SEVERAL_JOIN, SEVERAL_FIT)] * (len(strangers) > 1)
        for names, ways, enough in (*trials, *(([name], common.SOMEONE_JOINS, FITS) for name in strangers)):
            words, joiners = lines.anonymous(heard.transcript, names)
            if joiners and ways.fit(words, slots) >= enough:
                return Action(common.JOIN, partial(self._let_in, joiners, is_typed=bool(heard.typed)))
        return None

    @property
    def _absent(self) -> list[str]:
        return [
            name for name in dict.fromkeys((*self.gone, *self.stage.evening.known_names)) if not self._is_playing(name)
        ]

    def _is_playing(self, name: str) -> bool:
        return letters(name) in map(letters, self.people)

    def _let_go(self, *leavers: str) -> None:
        self.leave(leavers) if len(leavers) <= self.most_leavers else self.stage.say(self.too_few)

    def _let_in(self, names: Sequence[str], *, is_typed: bool) -> None:
        """Each new name that came by ear is read back, and then they join together."""

        def check(*right: str) -> None:
            if len(right) == len(new):
                self.join(right)
            else:
                name = new[len(right)]
                question = self._ask_who_joins(partial(check, *right), right)
                question.offer(name, is_sure=is_typed or name in self._absent)

        if self.cannot_join or not (new := [name for name in names if not self._is_playing(name)]):
            self.stage.say(self.cannot_join or common.is_playing(names[0]))
        else:
            check()

    def _ask_who_joins(self, then: Callable[[str], object], with_them: Sequence[str] = ()) -> NameQuestion:
        absent, taken = [name for name in self._absent if name not in with_them], [*self.people, *with_them]
        spare = [name for name in self.spare_names if letters(name) not in map(letters, (*taken, *absent))]
        unnamed = [Action(common.SOMEONE_NEW, partial(then, name)) for name in spare[:1]]
        choices = [*naming(absent, then), *unnamed, never_mind()]
        self.stage.push(question := NameQuestion(self.stage, lines.WHO_IS_JOINING, choices, then, taken))
        return question
