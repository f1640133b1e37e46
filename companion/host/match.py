"""What hosting any game involves: saving, undoing, coming and going, and the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from companion.host import phrases, robot
from companion.host.effects import Cue, Json, Save
from companion.host.lines import common as lines
from companion.host.menu import invitation_actions
from companion.host.options import Game, Strength
from companion.host.questions import Choice, ask_who, naming, never_mind, yes_or_no
from companion.host.records import Answer
from companion.host.stage import Action, Scene, Stage
from companion.host.view import BombView, DynamiteView, View

MOST_UNDOS = 200


class Rules(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def winner(self) -> str | None: ...
    def leave(self, player: str) -> Self: ...


class Evening(Protocol):
    """Where a game hands the table back."""

    def play(self, game: Game, players: Sequence[str]) -> None: ...
    def ask_what_next(self, more: Sequence[Action] = ()) -> None: ...


State = TypeVar("State", bound=Rules)


class Match(ABC, Generic[State]):
    """One game in progress. A new game supplies the abstract parts."""

    kind: ClassVar[Game]
    name: ClassVar[str]
    ways_to_ask: ClassVar[Sequence[str]]
    rules: ClassVar[str]
    player_counts: ClassVar[range]

    def __init__(self, stage: Stage, evening: Evening, game: State) -> None:
        self.stage, self.evening, self.game = stage, evening, game
        self.robot = Strength.OFF
        self._history: list[State] = []

    @classmethod
    def seats(cls, stage: Stage, count: int) -> Sequence[str]:
        """What players are called when they have no names."""
        return lines.SEAT_COLOURS[:count]

    @classmethod
    def set_up(cls, stage: Stage, then: Callable[[], object]) -> None:
        """Ask the lobby's last questions, if this game has any."""
        then()

    @classmethod
    @abstractmethod
    def new(cls, stage: Stage, evening: Evening, players: Sequence[str]) -> Self: ...

    @classmethod
    @abstractmethod
    def restore(cls, stage: Stage, evening: Evening, record: Json) -> Self: ...

    @abstractmethod
    def record(self) -> Json:
        """Everything that `restore` needs."""

    @abstractmethod
    def summary(self) -> Json:
        """The state of play, as `replay` prints it."""

    @abstractmethod
    def standing(self) -> str:
        """The score, in words."""

    @abstractmethod
    def view(self) -> BombView | DynamiteView: ...

    @abstractmethod
    def next_turn(self) -> Scene: ...

    @abstractmethod
    def joined(self, player: str) -> State:
        """The game with this player in it, or unchanged if there is no room."""

    def answers(self) -> list[Answer]:
        return []

    def highlights(self) -> str:
        return ""

    def is_robot(self, player: str) -> bool:
        return player == robot.NAME and self.robot is not Strength.OFF

    @property
    def people(self) -> list[str]:
        return [player for player in self.game.players if not self.is_robot(player)]

    def opening(self) -> str:
        return lines.opening(self.name, self.game.players)

    def corrections(self) -> list[Action]:
        """Ways to put the box right, which stay open even after a win."""
        return [Action(lines.UNDO, phrases.UNDO, self.undo)]

    def begin(self) -> None:
        self.save(is_new=True)
        self.stage.report("started", game=self.kind.value, players=list(self.game.players))
        self.stage.say(self.opening())
        self.carry_on()

    def resume(self) -> None:
        self.stage.report("resumed", **self.summary())
        self.stage.say(self.standing())
        self.carry_on()

    def carry_on(self) -> None:
        if (winner := self.game.winner) is None:
            self.stage.go(self.next_turn())
        else:
            self._finish(winner)

    def move(self, game: State, undo_to: State | None = None) -> None:
        """Make a result final. It is saved before anything that is said after this call."""
        self._history = [*self._history[-MOST_UNDOS:], undo_to or self.game]
        self.game = game
        self.save()

    def save(self, *, is_new: bool = False, abandoned: bool = False) -> None:
        winner = self.game.winner
        heading: dict[str, object] = {"game": self.kind.value, "players": list(self.game.players), "winner": winner}
        heading |= {"over": abandoned or winner is not None, "robot": self.robot.value}
        self.stage.do(Save({**heading, **self.record()}, is_new))

    def undo(self) -> None:
        if not self._history:
            self.stage.say(lines.NOTHING_TO_UNDO)
            return
        undone, self.game = self.game, self._history.pop()
        self.save()
        self.stage.report("undone", **self.summary())
        self.stage.say(self.undoing(undone))
        self.carry_on()

    def undoing(self, undone: State) -> str:
        return f"{lines.UNDONE} {self.standing()}"

    def score_action(self) -> Action:
        def tell() -> None:
            self.stage.report("score", **self.summary())
            self.stage.say(self.standing())

        return Action(lines.THE_SCORE, phrases.SCORE, tell, matters=False)

    def quit_action(self) -> Action:
        def stop() -> None:
            self.save(abandoned=True)
            self.stage.report("quit")
            self.evening.ask_what_next()

        def confirm() -> None:
            self.stage.push(yes_or_no(self.stage, lines.REALLY_QUIT, stop, also_no=phrases.CARRY_ON))

        return Action(lines.QUIT, phrases.QUIT, confirm, matters=False)

    def between_turns(self) -> list[Action]:
        """What can be done in any game while nothing is under way."""
        return [
            *self.corrections(),
            self.score_action(),
            Action(lines.THE_RULES, phrases.RULES, partial(self.stage.say, self.rules), matters=False),
            Action(lines.SOMEONE_JOINS, phrases.JOIN, self._ask_who_joins),
            Action(lines.SOMEONE_LEAVES, phrases.LEAVE, self._ask_who_leaves),
            *invitation_actions(self.stage),
            self.quit_action(),
        ]

    def newcomers(self) -> Sequence[str]:
        """Names for someone who joins, best first."""
        return lines.SEAT_COLOURS

    def welcome(self, player: str) -> str:
        return lines.joined(player, after=self.game.players[-2])

    def _ask_who_joins(self) -> None:
        taken = {player.casefold() for player in self.game.players}
        before = (player for game in self._history for player in game.players)
        known = [name for name in dict.fromkeys((*before, *self.stage.options.players)) if name.casefold() not in taken]
        taken |= {name.casefold() for name in known}
        join_anew = partial(self._join, next((name for name in self.newcomers() if name.casefold() not in taken), None))
        if known:
            choices = [*naming(known, self._join), Action(lines.SOMEONE_NEW, phrases.SOMEONE_NEW, join_anew)]
            self.stage.push(Choice(self.stage, lines.who_is_joining(known), [*choices, never_mind()]))
        else:
            join_anew()

    def _join(self, player: str | None) -> None:
        if player is None or (game := self.joined(player)) is self.game:
            self.stage.say(lines.CANNOT_JOIN)
            return
        self.move(game)
        self.stage.report("joined", player=player)
        self.stage.say(self.welcome(player))
        self.carry_on()

    def _ask_who_leaves(self) -> None:
        def leave(player: str) -> None:
            self.move(self.game.leave(player))
            self.stage.report("left", player=player)
            self.stage.say(lines.left(player))
            self.carry_on()

        if len(self.game.players) == self.player_counts.start:
            self.stage.say(lines.CANNOT_LEAVE)
        else:
            ask_who(self.stage, lines.WHO_IS_LEAVING, self.people, leave)

    def _finish(self, winner: str) -> None:
        stage = self.stage
        stage.report("won", winner=winner)
        stage.sound(Cue.WIN)
        stage.say(lines.wins(winner), self.highlights())
        stage.go(Finished(self))


class MatchScene(Scene):
    """A scene with a game in view."""

    def __init__(self, match: Match[State]) -> None:
        super().__init__(match.stage)
        self._shown = match

    def show(self, view: View) -> View:
        return replace(view, game=self._shown.view(), winner=self._shown.game.winner)


class Finished(MatchScene):
    def enter(self) -> None:
        match, stage = self._shown, self.stage
        again = partial(match.evening.play, match.kind, match.people)
        more = [*match.corrections(), match.score_action()]
        no = partial(match.evening.ask_what_next, match.corrections())
        stage.push(yes_or_no(stage, lines.PLAY_AGAIN, again, no, also_yes=phrases.PLAY_AGAIN, more=more))
