"""What hosting any game involves: saving, undoing, coming and going, and the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from companion.english import common
from companion.english.patterns import Command
from companion.host.questions import Menu, ask, invitation_actions, naming, yes_or_no
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json, events
from companion.messages.effects import Cue, Save, Sound
from companion.messages.views import GameView, View
from companion.options import Options, Strength

MOST_UNDOS = 200


class Game(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def winner(self) -> str | None: ...
    def leave(self, player: str) -> Self: ...


class Lobby(Protocol):
    def play_again(self) -> None: ...
    def ask_what_next(self, more: Sequence[Action] = ()) -> None: ...


State = TypeVar("State", bound=Game)


@dataclass(frozen=True)
class Move(Generic[State]):
    before: State
    step: Callable[[State], State]


class Match(ABC, Generic[State]):
    """One game in progress, with the rules that it is played by. A new game supplies the abstract parts."""

    id: ClassVar[str]
    command: ClassVar[Command]  # its name, and the ways to ask for it
    how_to_play: ClassVar[str]
    player_counts: ClassVar[range]

    def __init__(self, stage: Stage, lobby: Lobby, rules: Options, game: State) -> None:
        self.stage, self.lobby, self.rules, self.game = stage, lobby, rules, game
        self.robot = Strength.OFF
        self._history: list[Move[State]] = []

    @classmethod
    def seats(cls, rules: Options, count: int) -> Sequence[str]:
        """What players are called when they have no names."""
        return common.SEAT_COLOURS[:count]

    @classmethod
    def set_up(cls, stage: Stage, then: Callable[[Options], object]) -> None:
        """Ask the lobby's last questions, if this game has any, and go on with its rules."""
        then(stage.evening.options)

    @classmethod
    @abstractmethod
    def new(cls, stage: Stage, lobby: Lobby, rules: Options, players: Sequence[str], last: State | None = None) -> Self:
        """`last` is the game of which this is a rematch."""

    @classmethod
    @abstractmethod
    def restore(cls, stage: Stage, lobby: Lobby, rules: Options, record: Json) -> Self: ...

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
    def view(self) -> GameView: ...

    @abstractmethod
    def next_turn(self) -> Scene: ...

    @abstractmethod
    def joined(self, player: str, game: State) -> State:
        """The game with this player in it, or unchanged if there is no room."""

    def highlights(self) -> str:
        return ""

    def is_robot(self, player: str) -> bool:
        return player == common.ROBOT and self.robot is not Strength.OFF

    @property
    def people(self) -> list[str]:
        return [player for player in self.game.players if not self.is_robot(player)]

    def opening(self) -> str:
        return common.opening(self.command.label, self.game.players)

    def corrections(self) -> list[Action]:
        """Ways to put the box right, which stay open even after a win."""
        return [Action(common.UNDO, self.undo)]

    def begin(self) -> None:
        self.save(is_new=True)
        self.carry_on(events.Started(self.id, list(self.game.players)), self.opening())

    def resume(self) -> None:
        self.carry_on(events.Resumed(self.summary()), self.standing())

    def carry_on(self, event: events.Event | None = None, *news: str) -> None:
        """Tell what has happened, and go on to the next turn or to the end."""
        stage = self.stage
        stage.do(*filter(None, [event]))
        stage.say(*news)
        if (winner := self.game.winner) is None:
            stage.go(self.next_turn())
            return
        stage.do(events.Won(winner), Sound(Cue.WIN))
        stage.speech.say(common.wins(winner), must_be_heard=True)
        stage.say(self.highlights())
        stage.go(Finished(self))

    def move(self, *steps: Callable[[State], State]) -> None:
        """Make a result final. It is saved before anything that is said after this call."""
        for step in steps:
            self._history = [*self._history[-MOST_UNDOS:], Move(self.game, step)]
            self.game = step(self.game)
        self.save()

    def save(self, *, is_new: bool = False, abandoned: bool = False) -> None:
        winner = self.game.winner
        heading: dict[str, object] = {"game": self.id, "players": list(self.game.players), "winner": winner}
        heading |= {"over": abandoned or winner is not None, "robot": self.robot.value}
        heading |= {"rematch": {"robot": self.rules.robot.value, "cards": self.rules.cards}}
        self.stage.do(Save({**heading, **self.record()}, is_new))

    def undo(self) -> None:
        if not self._history:
            self.stage.say(common.NOTHING_TO_UNDO)
            return
        undone, self.game = self.game, self._history.pop().before
        self.save()
        self.carry_on(events.Undone(self.summary()), self.undoing(undone))

    def undoing(self, undone: State) -> str:
        return f"{common.UNDONE} {self.standing()}"

    def tell_score(self) -> None:
        self.stage.do(events.Score(self.summary()))
        self.stage.say(self.standing())

    def quit_action(self) -> Action:
        def stop() -> None:
            self.save(abandoned=True)
            self.stage.do(events.Quit())
            self.lobby.ask_what_next()

        def confirm() -> None:
            self.stage.push(yes_or_no(self.stage, common.REALLY_QUIT, stop, also_no=common.CARRY_ON.phrasings))

        return Action(common.QUIT, confirm, matters=False)

    def between_turns(self) -> list[Action]:
        """What can be done in any game while nothing is under way."""
        return [
            *self.corrections(),
            Action(common.SCORE, self.tell_score, matters=False),
            Action(common.RULES, partial(self.stage.say, self.how_to_play), matters=False),
            Action(common.JOIN, self._ask_who_joins),
            Action(common.LEAVE, self._ask_who_leaves),
            *invitation_actions(self.stage),
            self.quit_action(),
        ]

    def newcomers(self) -> Sequence[str]:
        """Names for someone who joins, best first."""
        return common.SEAT_COLOURS

    def welcome(self, player: str) -> str:
        return common.joined(player, self.game.players[self.game.players.index(player) - 1])

    def _ask_who_joins(self) -> None:
        taken = {player.casefold() for player in self.game.players}
        before = (player for move in self._history for player in move.before.players)
        known = [n for n in dict.fromkeys((*before, *self.stage.evening.options.players)) if n.casefold() not in taken]
        taken |= {name.casefold() for name in known}
        join_anew = partial(self._join, next((name for name in self.newcomers() if name.casefold() not in taken), None))
        if known:
            choices = [*naming(known, self._join), Action(common.SOMEONE_NEW, join_anew)]
            ask(self.stage, common.who_is_joining(known), choices)
        else:
            join_anew()

    def _join(self, player: str | None) -> None:
        if player is None or self.joined(player, self.game) is self.game:
            self.stage.say(common.CANNOT_JOIN)
            return
        self.move(partial(self.joined, player))
        self.carry_on(events.Joined(player), self.welcome(player))

    def _ask_who_leaves(self) -> None:
        def leave(player: str) -> None:
            self.move(lambda game: game.leave(player))
            self.carry_on(events.Left(player), common.left(player))

        if len(self.game.players) == self.player_counts.start:
            self.stage.say(common.CANNOT_LEAVE)
        else:
            ask(self.stage, common.WHO_IS_LEAVING, naming(self.people, leave))


Hosted = TypeVar("Hosted", bound=Match[Any])


class MatchScene(Scene, Generic[Hosted]):
    """A scene with a game in view. A hold opens the menu."""

    def __init__(self, match: Hosted) -> None:
        super().__init__(match.stage)
        self.match = match
        self.pause = Action(common.PAUSE, self.hold, in_menu=False, matters=False)

    @property
    def rules(self) -> Options:
        return self.match.rules

    def hold(self) -> None:
        self.stage.push(Menu(self))

    def show(self, view: View) -> View:
        return replace(view, kind=self.match.id, game=self.match.view(), winner=self.match.game.winner)


class Finished(MatchScene[Match[Any]]):
    def enter(self) -> None:
        match, again, yes = self.match, common.PLAY_AGAIN, self.match.lobby.play_again
        more = [*match.corrections(), Action(common.SCORE, match.tell_score, matters=False)]
        no = partial(match.lobby.ask_what_next, match.corrections())
        self.stage.push(yes_or_no(self.stage, again.label, yes, no, also_yes=again.phrasings, more=more))
