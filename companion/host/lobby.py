"""From power-on to the start of a game, and back again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.english.commands import Command
from companion.host.catalogue import GAMES, Kind
from companion.host.house_rules import rule_actions, with_rules
from companion.host.interruptions import Asleep
from companion.host.match import Match
from companion.host.questions import (
    Asking,
    Choice,
    Confirmation,
    ask,
    invitation_actions,
    never_mind,
    nothing,
    yes_or_no,
)
from companion.host.seating import Seating
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json, events
from companion.messages.effects import Quit, Save
from companion.options import Options, Strength


class Lobby:
    def __init__(self, stage: Stage, saved: Iterable[Json] = ()) -> None:
        """`saved` is every game in the store, in the order that they were last played."""
        self._stage, self._evening, self._shelf = stage, stage.evening, stage.evening.shelf
        for number, game in enumerate(saved):
            self._shelf.put(number, game)
            stage.evening.last_players = [name for name in game["players"] if name != common.ROBOT]
            stage.evening.memory.recall([game])
        self.match: Match[Any] | None = None
        self._declined: int | None = None  # the game that was offered at power-on, which is not offered twice running

    def open(self, game: str | None = None, players: Sequence[str] = ()) -> None:
        """Ask only for what is not given."""
        hello = common.HELLO_AGAIN if self._evening.last_players else common.HELLO
        self._stage.say("" if game and players else hello, self._evening.invitation)
        if game and players:
            self.play(GAMES[game], players, self._evening.options)
        elif game:
            self._choose(GAMES[game])
        elif (last := self._shelf.last) and not last[1]["over"]:
            self._declined = last[0]
            self._offer_resume(*last, otherwise=self.ask_what_next)
        else:
            self.ask_what_next()

    def play(
        self, kind: Kind, players: Sequence[str], rules: Options, last: object = None, *, roll_call: bool = True
    ) -> Match[Any]:
        strength = rules.robot
        if len(players) == 1 and strength is Strength.OFF:
            strength = Strength.FAIR
        elif len(players) == kind.player_counts[-1]:
            strength = Strength.OFF  # there is no seat for it
        self._evening.last_players = players
        seated = players if strength is Strength.OFF else (*players, common.ROBOT)
        match = self.host(kind.new(self._stage, self, rules, seated, last), strength)
        match.begin(roll_call=roll_call or strength is not Strength.OFF)
        return match

    def play_again(self) -> None:
        """By the same rules, and with the same people unless the names have been changed since."""
        assert self.match is not None
        match, named = self.match, self._evening.options.players
        players = named if named and named != match.rules.players else match.people
        if len(players) > match.player_counts[-1]:
            self._ask_who_plays(type(match))
        else:
            rules = replace(match.rules, players=named)
            self.play(type(match), players, rules, match.game, roll_call=list(players) != match.people)

    def start_over(self) -> None:
        abandoned = self._shelf.last
        self.play_again()
        assert self.match is not None
        self.match.replaced = abandoned

    def bring_back(self, number: int, record: Json) -> None:
        self._restore(number, record).resume()

    def ask_to_play_again(self, more: Sequence[Action]) -> None:
        assert self.match is not None
        stage, again, played = self._stage, common.PLAY_AGAIN, type(self.match)
        what_next, roster = partial(self.ask_what_next, more), self._seating(played).roster(self.match.people)
        self._evening.last_players = self.match.people
        others = [
            *self._games(lambda kind: self.play_again() if kind is played else self._choose(kind)),
            Action(common.ANOTHER_GAME, what_next),
            Action(common.SWITCH_OFF, self._switch_off, is_drastic=True),
            *rule_actions(stage),
            *more,
            *roster.actions(),
        ]
        question = partial(yes_or_no, stage, again.label, self.play_again, what_next)
        stage.push(question(also_yes=again.ways, more=others, otherwise=roster.interpret))

    def ask_what_next(self, more: Sequence[Action] = ()) -> None:
        stage, labels = self._stage, [kind.command.label for kind in GAMES.values()]
        games, rules = self._games(self._choose), self._games(lambda kind: stage.say(kind.how_to_play))
        pointers = [(0, common.FIRST), (1, common.SECOND), (-1, common.LAST)]
        for place, ways in (*pointers, (stage.luck.pick("game", range(len(games))), common.ANY_GAME)):
            games[place] = replace(games[place], command=games[place].command.also(ways))
        choices = [
            *games,
            Action(common.RULES, partial(ask, stage, common.WHICH_RULES, rules), matters=False),
            *rule_actions(stage, games),
            *invitation_actions(stage),
            *more,
            Action(common.SWITCH_OFF, self._switch_off, is_drastic=True),
            Action(common.WHAT_GAMES, nothing, in_menu=False, matters=False),  # the question names them
        ]
        if self.match is not None:
            self._evening.last_players = self.match.people
            choices.append(Action(common.PLAY_AGAIN, self.play_again, in_menu=False))
        if (last := self._shelf.last) and last[1]["winner"] is None:
            way_back = common.UNDO if last[1]["over"] else common.LAST_GAME
            choices.append(Action(way_back, partial(self.bring_back, *last)))
        stage.go(Asking(stage, partial(WhichGame, stage, common.which_game(labels), choices, self.match is not None)))

    def ways_onward(self) -> dict[Command, Callable[[], object]]:
        """From a game that is stopped for now."""
        others = (kind for kind in GAMES.values() if not isinstance(self.match, kind))
        games = {common.quitting_for(kind.command.label): partial(self._change_game, kind) for kind in others}
        return {**games, common.STOP: self.ask_what_next, common.STOP_AND_SWITCH_OFF: self._switch_off}

    def _change_game(self, kind: Kind) -> None:
        assert self.match is not None
        self._evening.last_players = self.match.people
        self._choose(kind)

    def host(self, match: Match[Any], robot: Strength = Strength.OFF) -> Match[Any]:
        self.match = self._evening.match = match
        match.robot, self._declined = robot, None
        return match

    @staticmethod
    def _games(chosen: Callable[[Kind], object]) -> list[Action]:
        return [Action(kind.command, partial(chosen, kind)) for kind in GAMES.values()]

    def _choose(self, kind: Kind) -> None:
        if (unfinished := self._shelf.unfinished(kind.id)) and unfinished[0] != self._declined:
            self._offer_resume(*unfinished, otherwise=partial(self._ask_who_plays, kind))
        else:
            self._ask_who_plays(kind)

    def _restore(self, number: int, record: Json) -> Match[Any]:
        rules = replace(self._evening.options, robot=Strength(record.get("rematch", record)["robot"]))
        match = GAMES[record["game"]].restore(self._stage, self, rules, record)
        match.number, match.rules = number, with_rules(match.rules, record.get("rules", {}))
        match.history = list(map(match.read_state, record.get("history", ())))
        return self.host(match, Strength(record["robot"]))

    def _offer_resume(self, number: int, record: Json, otherwise: Callable[[], object]) -> None:
        def abandon() -> None:
            self._shelf.put(number, abandoned := {**record, "over": True, **self._evening.memory.record()})
            stage.do(Save(number, abandoned), events.Quit())
            self.ask_what_next()

        stage, kind, resume = self._stage, GAMES[record["game"]], partial(self.bring_back, number, record)
        more = [
            *self._games(lambda chosen: resume() if chosen is kind else self._choose(chosen)),
            Action(common.ABANDON, lambda: stage.push(Confirmation(stage, common.REALLY_ABANDON, abandon, ()))),
            never_mind(self.ask_what_next),
        ]
        question = partial(yes_or_no, stage, common.offer_resume(kind.command.label), resume, otherwise)
        stage.go(Asking(stage, partial(question, also_yes=common.CARRY_ON.ways, also_no=common.NEW_GAME, more=more)))

    def _seating(self, kind: Kind) -> Seating:
        def set_up(players: Sequence[str], were_named: bool) -> None:
            def play(rules: Options) -> None:
                self.play(kind, players, rules, roll_call=not were_named).welcome_beginners()

            kind.set_up(self._stage, play)

        return Seating(self._stage, kind, set_up, self.ask_what_next)

    def _ask_who_plays(self, kind: Kind) -> None:
        self._seating(kind).begin()

    def _switch_off(self) -> None:
        stage = self._stage
        stage.say(common.GOODBYE)
        if stage.rules.stay_on:
            self.ask_what_next()
            stage.push(Asleep(stage))
        else:
            stage.go(Leaving(stage))


class WhichGame(Choice):
    def __init__(self, stage: Stage, text: str, choices: Sequence[Action], has_played: bool) -> None:
        super().__init__(stage, text, choices)
        self._has_played = has_played

    def wording(self) -> str:
        """A family that is back, and is used to answering, needs only the games."""
        evening = self.stage.evening
        is_back = evening.memory.talks and evening.last_players and not self._has_played
        return self.text.removeprefix(common.WHICH_GAME).strip() if is_back else self.text


class Leaving(Scene):
    listens = False

    def advance(self) -> None:
        if not self.stage.speech.is_speaking:
            self.stage.do(Quit())
