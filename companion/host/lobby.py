"""From power-on to the start of a game, and back again."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.host import phrases, robot
from companion.host.bomb.match import BombMatch
from companion.host.dynamite.match import DynamiteMatch
from companion.host.effects import Json, Quit
from companion.host.house_rules import ask_which_rule
from companion.host.interruptions import Asleep
from companion.host.lines import common as lines
from companion.host.match import Match
from companion.host.menu import invitation_actions
from companion.host.options import Game, Strength
from companion.host.questions import Choice, naming, never_mind, yes_or_no
from companion.host.stage import Action, Scene, Stage

Kind = type[Match[Any]]
GAMES: dict[Game, Kind] = {kind.kind: kind for kind in (BombMatch, DynamiteMatch)}


class Asking(Scene):
    """Puts its question again whenever a digression, such as the rules, is over."""

    def __init__(self, stage: Stage, question: Callable[[], Scene], start_over: Callable[[], object] | None) -> None:
        super().__init__(stage)
        self._question, self._start_over = question, start_over

    def reseat(self) -> None:
        if self._start_over is not None:
            self.stage.hush()
            self._start_over()

    def enter(self) -> None:
        self.stage.push(self._question())


class Lobby:
    def __init__(self, stage: Stage, last_game: Json | None = None) -> None:
        self._stage = stage
        self._last_game = last_game
        if last_game is not None:
            stage.last_players = [name for name in last_game["players"] if name != robot.NAME]
        self.match: Match[Any] | None = None

    def open(self, game: Game | None = None, players: Sequence[str] = ()) -> None:
        """Ask only for what is not given."""
        if game is not None and players:
            self._stage.say(self._stage.invitation)
            self.play(game, players)
            return
        self._stage.say(lines.HELLO, self._stage.invitation)
        if game is not None:
            self._ask_who_plays(GAMES[game])
        elif self._last_game is not None and not self._last_game["over"]:
            self._offer_resume(self._last_game)
        else:
            self.ask_what_next()

    def play(self, game: Game, players: Sequence[str]) -> None:
        stage, kind, strength = self._stage, GAMES[game], self._stage.options.robot
        if len(players) == 1 and strength is Strength.OFF:
            strength = Strength.FAIR
        elif len(players) == kind.player_counts[-1]:
            strength = Strength.OFF  # there is no seat for it
        stage.last_players = players
        stage.earlier_answers += self.match.answers() if self.match else []
        seated = players if strength is Strength.OFF else (*players, robot.NAME)
        self.match = kind.new(stage, self, seated)
        self.match.robot = strength
        self.match.begin()

    def ask_what_next(self, more: Sequence[Action] = ()) -> None:
        stage = self._stage
        if self.match is not None:
            stage.last_players = self.match.people

        def ask_which_rules() -> None:
            games = self._games(lambda kind: stage.say(kind.rules))
            stage.push(Choice(stage, lines.WHICH_RULES, [*games, never_mind()]))

        choices = [
            *self._games(self._ask_who_plays),
            Action(lines.THE_RULES, phrases.RULES, ask_which_rules, matters=False),
            Action(lines.HOUSE_RULES, phrases.HOUSE_RULES, partial(ask_which_rule, stage), matters=False),
            *invitation_actions(stage),
            *more,
            Action(lines.SWITCH_OFF, phrases.SWITCH_OFF, self._switch_off),
        ]
        if self.match is None and self._last_game is not None and not self._last_game["over"]:
            choices.append(Action(lines.LAST_GAME, phrases.CARRY_ON, partial(self._offer_resume, self._last_game)))
        if (match := self.match) is not None:
            again = partial(self.play, match.kind, match.people)
            choices.append(Action(lines.PLAY_AGAIN, phrases.PLAY_AGAIN, again, in_menu=False))
        self._ask(partial(Choice, stage, lines.which_game([kind.name for kind in GAMES.values()]), choices))

    def _ask(self, question: Callable[[], Scene], kind: Kind | None = None) -> None:
        """A question about who plays a game starts over if the names change."""
        self._stage.go(Asking(self._stage, question, kind and partial(self._ask_who_plays, kind)))

    @staticmethod
    def _games(chosen: Callable[[Kind], object]) -> list[Action]:
        return [Action(kind.name, kind.ways_to_ask, partial(chosen, kind)) for kind in GAMES.values()]

    def _offer_resume(self, record: Json) -> None:
        kind = GAMES[Game(record["game"])]

        def resume() -> None:
            self.match = kind.restore(self._stage, self, record)
            self.match.robot = Strength(record["robot"])
            self.match.resume()

        question = partial(yes_or_no, self._stage, lines.offer_resume(kind.name), resume, self.ask_what_next)
        self._ask(partial(question, also_yes=phrases.CARRY_ON, also_no=phrases.NEW_GAME))

    def _ask_who_plays(self, kind: Kind) -> None:
        named, last = self._stage.options.players, self._stage.last_players
        ask_how_many = partial(self._ask_how_many, kind)
        most = kind.player_counts[-1]
        is_same_circle = any([*last[n:], *last[:n]] == list(named) for n in range(len(last)))
        if 0 < len(named) <= most and not is_same_circle:
            text, then = lines.these_players(named), partial(self._ask_youngest, kind, named)
        elif 0 < len(last) <= most:
            text, then = lines.same_players(last), partial(self._set_up, kind, last)
        else:
            ask_how_many()
            return
        question, back = partial(yes_or_no, self._stage, text, then, ask_how_many), [never_mind(self.ask_what_next)]
        self._ask(partial(question, also_yes=phrases.SAME_PLAYERS, also_no=phrases.NEW_PLAYERS, more=back), kind)

    def _ask_how_many(self, kind: Kind) -> None:
        def seat(count: int) -> None:
            seats = kind.seats(self._stage, max(count, kind.player_counts[0]))[:count]
            self._stage.say(lines.seats(seats))
            self._ask_youngest(kind, seats)

        counts = [
            Action(lines.counted(count, "player"), phrases.players(count), partial(seat, count))
            for count in (*kind.player_counts, 1)  # one plays against the robot
        ]
        self._ask(partial(Choice, self._stage, lines.HOW_MANY, [*counts, never_mind(self.ask_what_next)]), kind)

    def _ask_youngest(self, kind: Kind, seats: Sequence[str]) -> None:
        def start_with(youngest: str) -> None:
            first = seats.index(youngest)
            self._set_up(kind, (*seats[first:], *seats[:first]))

        if len(seats) == 1:
            self._set_up(kind, seats)
            return
        choices = [*naming(seats, start_with), never_mind(partial(self._ask_how_many, kind))]
        self._ask(partial(Choice, self._stage, lines.WHO_IS_YOUNGEST, choices), kind)

    def _set_up(self, kind: Kind, players: Sequence[str]) -> None:
        kind.set_up(self._stage, partial(self.play, kind.kind, players))

    def _switch_off(self) -> None:
        stage = self._stage
        stage.say(lines.GOODBYE)
        if stage.options.stay_on:
            self.ask_what_next()
            stage.push(Asleep(stage))
        else:
            stage.go(Leaving(stage))


class Leaving(Scene):
    listens = False

    def advance(self) -> None:
        if not self.stage.is_speaking:
            self.stage.do(Quit())
