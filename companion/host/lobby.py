"""From power-on to the start of a game, and back again."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.host import phrases
from companion.host.bomb.match import BombMatch
from companion.host.dynamite.match import DynamiteMatch
from companion.host.effects import Json, Quit
from companion.host.interruptions import Asleep
from companion.host.lines import common as lines
from companion.host.match import Match
from companion.host.options import Game
from companion.host.questions import Choice, naming, never_mind, yes_or_no
from companion.host.stage import Action, Scene, Stage

Kind = type[Match[Any]]
GAMES: dict[Game, Kind] = {kind.kind: kind for kind in (BombMatch, DynamiteMatch)}


class Asking(Scene):
    """Puts its question again whenever a digression, such as the rules, is over."""

    def __init__(self, stage: Stage, question: Callable[[], Scene]) -> None:
        super().__init__(stage)
        self._question = question

    def enter(self) -> None:
        self.stage.push(self._question())


class Lobby:
    def __init__(self, stage: Stage, last_game: Json | None = None) -> None:
        self._stage = stage
        self._last_game = last_game
        self._last_players: Sequence[str] = tuple(last_game["players"]) if last_game else ()
        self.match: Match[Any] | None = None

    def open(self, game: Game | None = None, players: Sequence[str] = ()) -> None:
        """Ask only for what is not given."""
        if game is not None and players:
            self.play(game, players)
            return
        self._stage.say(lines.HELLO)
        if game is not None:
            self._ask_who_plays(GAMES[game])
        elif self._last_game is not None and not self._last_game["over"]:
            self._offer_resume(self._last_game)
        else:
            self.ask_what_next()

    def play(self, game: Game, players: Sequence[str]) -> None:
        self.match = GAMES[game].new(self._stage, self, players)
        self.match.begin()

    def ask_what_next(self, more: Sequence[Action] = ()) -> None:
        stage = self._stage
        if self.match is not None:
            self._last_players = self.match.game.players

        def ask_which_rules() -> None:
            games = self._games(lambda kind: stage.say(kind.rules))
            stage.push(Choice(stage, lines.WHICH_RULES, [*games, never_mind()]))

        choices = [
            *self._games(self._ask_who_plays),
            Action(lines.THE_RULES, phrases.RULES, ask_which_rules, matters=False),
            *more,
            Action(lines.SWITCH_OFF, phrases.SWITCH_OFF, self._switch_off),
        ]
        if (match := self.match) is not None:
            again = partial(self.play, match.kind, match.game.players)
            choices.append(Action(lines.PLAY_AGAIN, phrases.PLAY_AGAIN, again, in_menu=False))
        self._ask(partial(Choice, stage, lines.which_game([kind.name for kind in GAMES.values()]), choices))

    def _ask(self, question: Callable[[], Scene]) -> None:
        self._stage.go(Asking(self._stage, question))

    @staticmethod
    def _games(chosen: Callable[[Kind], object]) -> list[Action]:
        return [Action(kind.name, kind.ways_to_ask, partial(chosen, kind)) for kind in GAMES.values()]

    def _offer_resume(self, record: Json) -> None:
        kind = GAMES[Game(record["game"])]

        def resume() -> None:
            self.match = kind.restore(self._stage, self, record)
            self.match.resume()

        question = partial(yes_or_no, self._stage, lines.offer_resume(kind.name), resume, self.ask_what_next)
        self._ask(partial(question, also_yes=phrases.CARRY_ON, also_no=phrases.NEW_GAME))

    def _ask_who_plays(self, kind: Kind) -> None:
        named, last = self._stage.options.players, self._last_players
        ask_how_many = partial(self._ask_how_many, kind)
        if len(named) in kind.player_counts and set(named) != set(last):
            text, then = lines.these_players(named), partial(self._ask_youngest, kind, named)
        elif len(last) in kind.player_counts:
            text, then = lines.same_players(last), partial(self._set_up, kind, last)
        else:
            ask_how_many()
            return
        question = partial(yes_or_no, self._stage, text, then, ask_how_many)
        self._ask(partial(question, also_yes=phrases.SAME_PLAYERS, also_no=phrases.NEW_PLAYERS))

    def _ask_how_many(self, kind: Kind) -> None:
        def seat(count: int) -> None:
            seats = kind.seats(self._stage, count)
            self._stage.say(lines.seats(seats))
            self._ask_youngest(kind, seats)

        counts = [Action(lines.counted(n, "player"), phrases.players(n), partial(seat, n)) for n in kind.player_counts]
        self._ask(partial(Choice, self._stage, lines.HOW_MANY, [*counts, never_mind(self.ask_what_next)]))

    def _ask_youngest(self, kind: Kind, seats: Sequence[str]) -> None:
        def start_with(youngest: str) -> None:
            first = seats.index(youngest)
            self._set_up(kind, (*seats[first:], *seats[:first]))

        choices = [*naming(seats, start_with), never_mind(partial(self._ask_how_many, kind))]
        self._ask(partial(Choice, self._stage, lines.WHO_IS_YOUNGEST, choices))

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
