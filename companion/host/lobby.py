"""From power-on to the start of a game, and back again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.english.commands import Command
from companion.host.catalogue import GAMES, Kind
from companion.host.house_rules import rule_actions
from companion.host.interruptions import Asleep
from companion.host.match import Match
from companion.host.questions import Asking, Choice, ask, invitation_actions, nothing, yes_or_no
from companion.host.seating import Seating
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json
from companion.messages.effects import Quit
from companion.options import Options, Strength


class Lobby:
    def __init__(self, stage: Stage, last_game: Json | None = None) -> None:
        self._stage, self._evening = stage, stage.evening
        self._unfinished = last_game if last_game and not last_game["over"] else None
        if last_game is not None:
            stage.evening.last_players = [name for name in last_game["players"] if name != common.ROBOT]
            stage.evening.memory.recall([last_game])
        self.match: Match[Any] | None = None

    def open(self, game: str | None = None, players: Sequence[str] = ()) -> None:
        """Ask only for what is not given."""
        hello = common.HELLO_AGAIN if self._evening.last_players else common.HELLO
        self._stage.say("" if game and players else hello, self._evening.invitation)
        if game and players:
            self.play(GAMES[game], players, self._evening.options)
        elif game:
            self._ask_who_plays(GAMES[game])
        elif self._unfinished:
            self._offer_resume(self._unfinished)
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

    def ask_to_play_again(self, more: Sequence[Action]) -> None:
        assert self.match is not None
        stage, again, played = self._stage, common.PLAY_AGAIN, type(self.match)
        what_next, roster = partial(self.ask_what_next, more), self._seating(played).roster(self.match.people)
        self._evening.last_players = self.match.people
        others = [
            *self._games(lambda kind: self.play_again() if kind is played else self._ask_who_plays(kind)),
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
        games, rules = self._games(self._ask_who_plays), self._games(lambda kind: stage.say(kind.how_to_play))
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
        elif self._unfinished:
            choices.append(Action(common.LAST_GAME, partial(self._offer_resume, self._unfinished)))
        stage.go(Asking(stage, partial(WhichGame, stage, common.which_game(labels), choices)))

    def ways_onward(self) -> dict[Command, Callable[[], object]]:
        """From a game that is given up."""
        others = (kind for kind in GAMES.values() if not isinstance(self.match, kind))
        games = {common.quitting_for(kind.command.label): partial(self._change_game, kind) for kind in others}
        return {**games, common.QUIT_AND_SWITCH_OFF: self._switch_off}

    def _change_game(self, kind: Kind) -> None:
        assert self.match is not None
        self._evening.last_players = self.match.people
        self._ask_who_plays(kind)

    def host(self, match: Match[Any], robot: Strength = Strength.OFF) -> Match[Any]:
        self.match = self._evening.match = match
        match.robot = robot
        return match

    @staticmethod
    def _games(chosen: Callable[[Kind], object]) -> list[Action]:
        return [Action(kind.command, partial(chosen, kind)) for kind in GAMES.values()]

    def _offer_resume(self, record: Json) -> None:
        kind, robot = GAMES[record["game"]], Strength(record["robot"])

        def resume() -> None:
            rules = replace(self._evening.options, robot=Strength(record.get("rematch", record)["robot"]))
            self.host(kind.restore(self._stage, self, rules, record), robot).resume()

        question = partial(yes_or_no, self._stage, common.offer_resume(kind.command.label), resume, self.ask_what_next)
        more = self._games(lambda chosen: resume() if chosen is kind else self._ask_who_plays(chosen))
        question = partial(question, also_yes=common.CARRY_ON.ways, also_no=common.NEW_GAME, more=more)
        self._stage.go(Asking(self._stage, question))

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
    def wording(self) -> str:
        """A family that is back, and is used to answering, needs only the games."""
        evening = self.stage.evening
        is_back = evening.memory.talks and evening.last_players and evening.match is None
        return self.text.removeprefix(common.WHICH_GAME).strip() if is_back else self.text


class Leaving(Scene):
    listens = False

    def advance(self) -> None:
        if not self.stage.speech.is_speaking:
            self.stage.do(Quit())
