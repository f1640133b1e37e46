"""What hosting any game involves: saving, undoing, coming and going, and the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from companion.english import common
from companion.english.commands import Command
from companion.host.house_rules import be_brief, rule_actions
from companion.host.questions import Menu, invitation_actions, yes_or_no
from companion.host.roster import Roster
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json, events
from companion.messages.effects import Cue, Save, Sound
from companion.messages.inputs import Device
from companion.messages.views import GameView, Place, View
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
    def ask_to_play_again(self, more: Sequence[Action]) -> None: ...
    def ask_what_next(self, more: Sequence[Action] = ()) -> None: ...
    def ways_onward(self) -> Mapping[Command, Callable[[], object]]: ...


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

    @abstractmethod
    def whose_turn(self) -> str:
        """In words."""

    @abstractmethod
    def is_far_behind(self, player: str, game: State) -> bool: ...

    def highlights(self) -> str:
        return ""

    def once(self, lesson: str, text: str) -> str:
        """The text, if this family has never had that lesson."""
        return text if self.stage.evening.memory.is_first(self.id, lesson) else ""

    def welcome_beginners(self) -> None:
        if offer := self.once("introduction", common.HEAR_THE_RULES):
            stage, moves = self.stage, self.stage.scenes[-1].actions(self.stage.clock.now)  # the eager just play
            explain = partial(stage.say, self.how_to_play)
            stage.push(yes_or_no(stage, offer, explain, also_no=common.WE_KNOW, more=moves))

    def is_robot(self, player: str) -> bool:
        return player == common.ROBOT and self.robot is not Strength.OFF

    @property
    def people(self) -> list[str]:
        return [player for player in self.game.players if not self.is_robot(player)]

    def opening(self) -> str:
        """How to set the table."""
        return ""

    def corrections(self) -> list[Action]:
        """Ways to put the box right, which stay open even after a win."""
        return [Action(common.UNDO, self.undo)]

    def begin(self, *, roll_call: bool = True) -> None:
        self.save(is_new=True)
        names = common.opening(self.command.label, self.game.players) if roll_call else ""
        self.carry_on(events.Started(self.id, list(self.game.players)), names, self.opening())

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
        stage.speech.say(stage.vary(common.WINS).format(winner), must_be_heard=True)
        stage.say(*self._congratulations(winner))
        stage.go(Finished(self))

    def move(self, *steps: Callable[[State], State]) -> None:
        """Make a result final. It is saved before anything that is said after this call."""
        for step in steps:
            self._history = [*self._history[-MOST_UNDOS:], Move(self.game, step)]
            self.game = step(self.game)
        self.save()

    def save(self, *, is_new: bool = False, abandoned: bool = False) -> None:
        evening = self.stage.evening
        winner = evening.winners[self] = self.game.winner
        evening.memory.meet(self.people)
        heading: dict[str, object] = {"game": self.id, "players": list(self.game.players), "winner": winner}
        heading |= {"over": abandoned or winner is not None, "robot": self.robot.value}
        heading |= {"rematch": {"robot": self.rules.robot.value, "cards": self.rules.cards}}
        self.stage.do(Save({**heading, **self.record(), **evening.memory.record()}, is_new))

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
        self.tell(self.standing())

    def tell(self, *sentences: str) -> None:
        self.stage.scenes[-1].tell(*sentences)

    def ways_to_quit(self) -> list[Action]:
        """A table that has said what it wants instead is not asked that again."""
        onward = (self._abandoning(each, common.REALLY_QUIT, then) for each, then in self.lobby.ways_onward().items())
        plainly = self._abandoning(common.QUIT, common.REALLY_QUIT, self.lobby.ask_what_next)
        return [plainly, *(replace(action, in_menu=False) for action in onward)]

    def asides(self) -> list[Action]:
        answers: dict[Command, Callable[[], object]] = {
            common.WHOSE_TURN: lambda: self.stage.say(self.standing() if self.game.winner else self.whose_turn()),
            common.SCORE: self.tell_score,
            common.RULES: partial(self.tell, self.how_to_play),
        }
        return [Action(command, answer, matters=False) for command, answer in answers.items()]

    def ways_to_stop(self) -> list[Action]:
        """They are understood under any question or menu, but the ear favours that one's own answers."""
        ways = () if self.game.winner else (*self.ways_to_quit(), Action(common.SAVE, self._put_by, matters=False))
        return [each.unexpected for each in ways]

    def between_turns(self) -> list[Action]:
        """What can be done in any game while nothing is under way."""
        return [
            *self.corrections(),
            Action(common.SCORE, self.tell_score, matters=False),
            Action(common.RULES, partial(self.stage.say, self.how_to_play), matters=False),
            *self.roster().actions(),
            *rule_actions(self.stage),
            Action(common.BE_BRIEF, partial(be_brief, self.stage), in_menu=False, matters=False),
            replace(self._abandoning(common.RESTART, common.REALLY_RESTART, self.lobby.play_again), in_menu=False),
            *invitation_actions(self.stage),
            *self.own_requests(),
            *self.ways_to_quit(),
        ]

    def own_requests(self) -> list[Action]:
        """What else this game allows between turns."""
        return []

    def newcomers(self) -> Sequence[str]:
        """Names for someone who joins, best first."""
        return common.SEAT_COLOURS

    def welcome(self, player: str) -> str:
        return common.joined(player, self.game.players[self.game.players.index(player) - 1])

    def roster(self) -> Roster:
        def join(joiners: Sequence[str]) -> None:
            for player in joiners:
                if self.joined(player, self.game) is self.game:
                    self.stage.say(common.CANNOT_JOIN)
                    return
                self.move(partial(self.joined, player))
                self.carry_on(events.Joined(player), self.welcome(player))

        def leave(leavers: Sequence[str]) -> None:
            self.move(partial(reduce, lambda game, player: game.leave(player), leavers))
            left = [player for player in leavers if player not in self.game.players]  # a win may come first
            self.stage.do(*map(events.Left, left))
            self.carry_on(None, common.left(left) if left else "")

        cannot_join = common.CANNOT_JOIN if self.joined("", self.game) is self.game else ""
        spare = len(self.game.players) - self.player_counts.start
        gone = [name for move in self._history for name in move.before.players if name not in self.game.players]
        return Roster(self.stage, self.people, gone, self.newcomers(), join, leave, cannot_join, spare, common.TOO_FEW)

    def _put_by(self) -> None:
        """Each move is saved already, but a family cannot know that."""
        stage = self.stage
        stage.say(common.DEVICE_FAULTS[Device.STORAGE] if Device.STORAGE in stage.health.faults else common.SAVED)
        if isinstance(scene := stage.scenes[-1], MatchScene):
            scene.hold()  # or a fuse would burn on, and the robot roll

    def _abandoning(self, command: Command, question: str, then: Callable[[], object]) -> Action:
        def stop() -> None:
            self.save(abandoned=True)
            self.stage.do(events.Quit())
            then()

        def confirm() -> None:
            ask = partial(yes_or_no, also_yes=command.ways, also_no=common.CARRY_ON.ways)
            self.stage.push(ask(self.stage, question, stop, more=self.ways_to_stop()))  # so that none stacks on it

        return Action(command, confirm, matters=False)

    def _congratulations(self, winner: str) -> list[str]:
        if self.rules.brief:
            return []
        wins = Counter(filter(None, self.stage.evening.winners.values()))
        is_comeback = any(self.is_far_behind(winner, move.before) for move in self._history)
        comeback = self.stage.vary(common.COMEBACK) if is_comeback else ""
        return [comeback, self.highlights(), common.tally(dict(wins.most_common())) if wins.total() > 1 else ""]


Hosted = TypeVar("Hosted", bound=Match[Any])


class MatchScene(Scene, Generic[Hosted]):
    """A scene with a game in view. A hold opens the menu."""

    def __init__(self, match: Hosted) -> None:
        super().__init__(match.stage)
        self.match = match
        self.pause = Action(common.PAUSE, self.hold, in_menu=False, matters=False, place=Place.HAND)

    @property
    def rules(self) -> Options:
        return self.match.rules

    def asides(self) -> list[Action]:
        return [*self.match.asides(), *self.match.ways_to_stop()]

    def hold(self) -> None:
        self.stage.push(Menu(self, self.match.between_turns(), self.interpret))

    def show(self, view: View) -> View:
        return replace(view, kind=self.match.id, game=self.match.view(), winner=self.match.game.winner)


class Finished(MatchScene[Match[Any]]):
    def enter(self) -> None:
        self.match.lobby.ask_to_play_again(self.match.corrections())
