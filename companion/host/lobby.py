"""From power-on to the start of a game, and back again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.host.catalogue import GAMES, Kind
from companion.host.house_rules import ask_which_rule
from companion.host.interruptions import Asleep
from companion.host.match import Match
from companion.host.questions import Choice, ask, invitation_actions, naming, never_mind, yes_or_no
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json
from companion.messages.effects import Quit
from companion.options import Options, Strength


class Asking(Scene):
    """Puts its question again whenever a digression, such as the rules, is over."""

    def __init__(self, stage: Stage, question: Callable[[], Scene], start_over: Callable[[], object] | None) -> None:
        super().__init__(stage)
        self._question, self._start_over = question, start_over

    def reseat(self) -> None:
        if self._start_over is not None:
            self.stage.speech.hush()
            self._start_over()

    def enter(self) -> None:
        self.stage.push(self._question())


class Lobby:
    def __init__(self, stage: Stage, last_game: Json | None = None) -> None:
        self._stage, self._evening = stage, stage.evening
        self._unfinished = last_game if last_game and not last_game["over"] else None
        if last_game is not None:
            stage.evening.last_players = [name for name in last_game["players"] if name != common.ROBOT]
        self.match: Match[Any] | None = None

    def open(self, game: str | None = None, players: Sequence[str] = ()) -> None:
        """Ask only for what is not given."""
        self._stage.say("" if game and players else common.HELLO, self._evening.invitation)
        if game and players:
            self.play(GAMES[game], players, self._evening.options)
        elif game:
            self._ask_who_plays(GAMES[game])
        elif self._unfinished:
            self._offer_resume(self._unfinished)
        else:
            self.ask_what_next()

    def play(self, kind: Kind, players: Sequence[str], rules: Options, last: object = None) -> None:
        strength = rules.robot
        if len(players) == 1 and strength is Strength.OFF:
            strength = Strength.FAIR
        elif len(players) == kind.player_counts[-1]:
            strength = Strength.OFF  # there is no seat for it
        self._evening.last_players = players
        seated = players if strength is Strength.OFF else (*players, common.ROBOT)
        self._host(kind.new(self._stage, self, rules, seated, last), strength).begin()

    def play_again(self) -> None:
        """By the same rules, and with the same people unless the names have been changed since."""
        assert self.match is not None
        match, named = self.match, self._evening.options.players
        players = named if named and named != match.rules.players else match.people
        if len(players) > match.player_counts[-1]:
            self._ask_who_plays(type(match))
        else:
            self.play(type(match), players, replace(match.rules, players=named), match.game)

    def ask_what_next(self, more: Sequence[Action] = ()) -> None:
        stage = self._stage
        games = self._games(lambda kind: stage.say(kind.how_to_play))
        choices = [
            *self._games(self._ask_who_plays),
            Action(common.RULES, partial(ask, stage, common.WHICH_RULES, games), matters=False),
            Action(common.HOUSE_RULES, partial(ask_which_rule, stage), matters=False),
            *invitation_actions(stage),
            *more,
            Action(common.SWITCH_OFF, self._switch_off),
        ]
        if self.match is not None:
            self._evening.last_players = self.match.people
            choices.append(Action(common.PLAY_AGAIN, self.play_again, in_menu=False))
        elif self._unfinished:
            choices.append(Action(common.LAST_GAME, partial(self._offer_resume, self._unfinished)))
        self._ask(partial(Choice, stage, common.which_game([kind.command.label for kind in GAMES.values()]), choices))

    def _host(self, match: Match[Any], robot: Strength) -> Match[Any]:
        self.match = self._evening.match = match
        match.robot = robot
        return match

    def _ask(self, question: Callable[[], Scene], kind: Kind | None = None) -> None:
        """A question about who plays a game starts over if the names change."""
        self._stage.go(Asking(self._stage, question, kind and partial(self._ask_who_plays, kind)))

    @staticmethod
    def _games(chosen: Callable[[Kind], object]) -> list[Action]:
        return [Action(kind.command, partial(chosen, kind)) for kind in GAMES.values()]

    def _offer_resume(self, record: Json) -> None:
        kind, robot = GAMES[record["game"]], Strength(record["robot"])

        def resume() -> None:
            rules = replace(self._evening.options, robot=Strength(record.get("rematch", record)["robot"]))
            self._host(kind.restore(self._stage, self, rules, record), robot).resume()

        question = partial(yes_or_no, self._stage, common.offer_resume(kind.command.label), resume, self.ask_what_next)
        self._ask(partial(question, also_yes=common.CARRY_ON.phrasings, also_no=common.NEW_GAME))

    def _ask_who_plays(self, kind: Kind) -> None:
        named, last = self._evening.options.players, self._evening.last_players
        ask_how_many = partial(self._ask_how_many, kind)
        most = kind.player_counts[-1]
        is_same_circle = any([*last[n:], *last[:n]] == list(named) for n in range(len(last)))
        if 0 < len(named) <= most and not is_same_circle:
            text, then = common.these_players(named), partial(self._ask_youngest, kind, named)
        elif 0 < len(last) <= most:
            text, then = common.same_players(last), partial(self._set_up, kind, last)
        else:
            ask_how_many()
            return
        question, back = partial(yes_or_no, self._stage, text, then, ask_how_many), [never_mind(self.ask_what_next)]
        self._ask(partial(question, also_yes=common.SAME_PLAYERS, also_no=common.NEW_PLAYERS, more=back), kind)

    def _ask_how_many(self, kind: Kind) -> None:
        def seat(count: int) -> None:
            seats = kind.seats(self._evening.options, max(count, kind.player_counts[0]))[:count]
            self._stage.say(common.seats(seats))
            self._ask_youngest(kind, seats)

        # One plays against the robot.
        counts = [Action(common.players(count), partial(seat, count)) for count in (*kind.player_counts, 1)]
        self._ask(partial(Choice, self._stage, common.HOW_MANY, [*counts, never_mind(self.ask_what_next)]), kind)

    def _ask_youngest(self, kind: Kind, seats: Sequence[str]) -> None:
        def start_with(youngest: str) -> None:
            first = seats.index(youngest)
            self._set_up(kind, (*seats[first:], *seats[:first]))

        if len(seats) == 1:
            self._set_up(kind, seats)
            return
        choices = [*naming(seats, start_with), never_mind(partial(self._ask_how_many, kind))]
        self._ask(partial(Choice, self._stage, common.WHO_IS_YOUNGEST, choices), kind)

    def _set_up(self, kind: Kind, players: Sequence[str]) -> None:
        kind.set_up(self._stage, partial(self.play, kind, players))

    def _switch_off(self) -> None:
        stage = self._stage
        stage.say(common.GOODBYE)
        if stage.rules.stay_on:
            self.ask_what_next()
            stage.push(Asleep(stage))
        else:
            stage.go(Leaving(stage))


class Leaving(Scene):
    listens = False

    def advance(self) -> None:
        if not self.stage.speech.is_speaking:
            self.stage.do(Quit())
