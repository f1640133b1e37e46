"""People coming and going, in a game or before one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from companion.english import common
from companion.english.intents import NO_PHRASINGS, Phrasings
from companion.english.names import WHO_IS_JOINING
from companion.host.dialogue.actions import Action, OpenAnswer, Step
from companion.host.dialogue.questions import never_mind, offer, player_choices
from companion.host.dialogue.stage import Stage
from companion.host.table.match import Match, everyone_in
from companion.host.table.naming import NameQuestion
from companion.messages import events
from companion.understanding.people import RosterChange, RosterSlot
from companion.words.spelling import letters


@dataclass(frozen=True)
class Roster:
    stage: Stage
    people: Sequence[str]
    join: Callable[[Sequence[str]], object]
    leave: Callable[[Sequence[str]], object]
    why_none_can_join: str  # empty if somebody can
    most_leavers: int
    why_no_more_can_leave: str
    gone: Sequence[str] = ()  # who may come back
    spare_names: Sequence[str] = common.SEAT_COLOURS  # for someone who gives none, best first

    @classmethod
    def of(cls, match: Match[Any]) -> Self:
        return cls(
            match.stage,
            match.people,
            partial(_join, match),
            partial(_leave, match),
            why_none_can_join=common.CANNOT_JOIN if match.with_player(match.state, "") is match.state else "",
            most_leavers=len(match.players) - match.kind.player_counts.start,
            why_no_more_can_leave=common.TOO_FEW,
            gone=[name for game in match.history for name in everyone_in(game) if name not in match.players],
            spare_names=match.spare_names(),
        )

    def actions(self) -> list[Action]:
        def if_there_is_room(let_in: Step) -> Step:
            return partial(self.stage.say, self.why_none_can_join) if self.why_none_can_join else let_in

        ask_who_joins = if_there_is_room(partial(self._ask_who_joins, lambda name: self.join([name])))
        joins = [Action(common.joining(name), if_there_is_room(partial(self.join, [name]))) for name in self._absent()]
        leaves = [Action(common.leaving(name), partial(self._let_go, name), is_drastic=True) for name in self.people]
        return [
            Action(common.JOIN, ask_who_joins, is_possible=not self.why_none_can_join),
            Action(common.LEAVE, self._ask_who_leaves, is_possible=self.most_leavers > 0),
            *(action.unlisted for action in (*joins, *leaves)),
        ]

    def open_answer(self, also_joins: Phrasings = NO_PHRASINGS) -> OpenAnswer[RosterChange]:
        def take(change: RosterChange) -> Action:
            if change.leavers:
                return Action(common.LEAVE, partial(self._let_go, *change.leavers))
            return Action(common.JOIN, partial(self._let_in, change))

        return OpenAnswer(RosterSlot(self.people, common.SOMEONE_JOINS + also_joins), take)

    def _absent(self) -> list[str]:
        return [name for name in dict.fromkeys((*self.gone, *self.stage.known_names)) if not self._is_playing(name)]

    def _is_playing(self, name: str) -> bool:
        return letters(name) in map(letters, self.people)

    def _ask_who_leaves(self) -> None:
        if not self.most_leavers:
            self.stage.say(self.why_no_more_can_leave)
            return
        named = {name: common.naming(name).also(common.leaving(name).phrasings) for name in self.people}
        offer(self.stage, common.WHO_IS_LEAVING, [Action(named[name], partial(self._let_go, name)) for name in named])

    def _let_go(self, *leavers: str) -> None:
        if len(leavers) <= self.most_leavers:
            self.leave(leavers)
        else:
            self.stage.say(self.why_no_more_can_leave)

    def _let_in(self, change: RosterChange) -> None:
        """Each new name is read back if need be, and then they join together."""

        def go_on_from(*confirmed: str) -> None:
            if len(confirmed) == len(new):
                self.join(confirmed)
                return
            name = new[len(confirmed)]
            question = self._ask_who_joins(partial(go_on_from, *confirmed), confirmed)
            question.offer(name, needs_read_back=change.needs_read_back and name not in self._absent())

        new = [name for name in change.joiners if not self._is_playing(name)]
        if self.why_none_can_join or not new:
            self.stage.say(self.why_none_can_join or common.is_playing(change.joiners[0]))
        else:
            go_on_from()

    def _ask_who_joins(self, then: Callable[[str], object], with_them: Sequence[str] = ()) -> NameQuestion:
        absent = [name for name in self._absent() if name not in with_them]
        taken = [*self.people, *with_them]
        spare = [name for name in self.spare_names if letters(name) not in map(letters, (*taken, *absent))]
        unnamed = [Action(common.SOMEONE_NEW, partial(then, name)) for name in spare[:1]]
        choices = [*player_choices(absent, then), *unnamed, never_mind()]
        question = NameQuestion(self.stage, WHO_IS_JOINING, choices, then, taken)
        self.stage.push(question)
        return question


def _join(match: Match[Any], joiners: Sequence[str]) -> None:
    """It is one move, however many join."""
    before = game = match.state
    for player in joiners:
        game = match.with_player(game, player)
    if game is not before:
        match.move(game)
        for player in (each for each in joiners if each in match.players):
            match.stage.do(events.Joined(player))
            match.stage.say(*_welcome(match, player))
        match.carry_on()
    if not set(joiners) <= set(match.players):
        match.stage.say(common.CANNOT_JOIN)


def _welcome(match: Match[Any], player: str) -> list[str]:
    game = match.state
    if player in game.players:
        return [common.joined(player, game.players[game.players.index(player) - 1]), match.news_for(player)]
    team = next(side for side in game.sides if player in side)
    return [common.joined_a_team(player, [partner for partner in team if partner != player])]


def _leave(match: Match[Any], leavers: Sequence[str]) -> None:
    game = match.state
    for player in leavers:
        game = game.leave(player)
    match.move(game)
    left = [player for player in leavers if player not in match.players]  # a win may come first
    match.stage.do(*map(events.Left, left))
    match.carry_on(None, common.left(left) if left else "")
