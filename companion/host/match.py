"""What hosting any game involves: saving, undoing, coming and going, and the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from companion.english import common
from companion.english.commands import Command
from companion.host.house_rules import be_brief, rule_actions, rule_ids
from companion.host.questions import Confirmation, Menu, invitation_actions, yes_or_no
from companion.host.roster import Roster
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json, events
from companion.messages.effects import Cue, Save, Sound
from companion.messages.inputs import Device
from companion.messages.views import GameView, Place, View
from companion.options import Options, Strength

MOST_UNDOS = 50


class Game(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def winner(self) -> str | None: ...
    def leave(self, player: str) -> Self: ...


class Lobby(Protocol):
    def start_over(self) -> None: ...
    def bring_back(self, number: int, record: Json) -> None: ...
    def ask_to_play_again(self, more: Sequence[Action]) -> None: ...
    def ask_what_next(self, more: Sequence[Action] = ()) -> None: ...
    def ways_onward(self) -> Mapping[Command, Callable[[], object]]: ...


State = TypeVar("State", bound=Game)


class Match(ABC, Generic[State]):
    """One game in progress, with the rules that it is played by. A new game supplies the abstract parts."""

    id: ClassVar[str]
    command: ClassVar[Command]  # its name, and the ways to ask for it
    how_to_play: ClassVar[str]
    player_counts: ClassVar[range]

    def __init__(self, stage: Stage, lobby: Lobby, rules: Options, game: State) -> None:
        self.stage, self.lobby, self.rules, self.game = stage, lobby, rules, game
        self.robot = Strength.OFF
        self.number = stage.evening.shelf.next_number
        self.history: list[State] = []  # the game before each move
        self.replaced: tuple[int, Json] | None = None  # the game that was abandoned to start this one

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

    @staticmethod
    @abstractmethod
    def read_state(saved: Json) -> State: ...

    @staticmethod
    @abstractmethod
    def write_state(game: State) -> Json: ...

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
        return [Action(common.UNDO, self.undo, is_possible=bool(self.history or self.replaced))]

    def begin(self, *, roll_call: bool = True) -> None:
        self.save()
        names = common.opening(self.command.label, self.game.players) if roll_call else ""
        self.carry_on(events.Started(self.id, list(self.game.players), rule_ids(self.rules)), names, self.opening())

    def resume(self) -> None:
        self.save()
        self.carry_on(events.Resumed(rule_ids(self.rules), self.summary()), self.standing())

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

    def move(self, game: State) -> None:
        """Make a result final. It is saved before anything that is said after this call."""
        self.history = [*self.history, self.game][-MOST_UNDOS:]
        self.game = game
        self.save()

    def change_rules(self, rules: Options) -> None:
        must_save, self.rules = rule_ids(rules) != rule_ids(self.rules), rules
        if must_save:
            self.save()

    def save(self, *, abandoned: bool = False) -> None:
        evening, winner = self.stage.evening, self.game.winner
        evening.memory.meet(self.people)
        heading: dict[str, object] = {"game": self.id, "players": list(self.game.players), "winner": winner}
        heading |= {"over": abandoned or winner is not None, "robot": self.robot.value, "day": evening.shelf.today()}
        heading |= {"rematch": {"robot": self.rules.robot.value, "cards": self.rules.cards}}
        heading |= {
            "rules": rule_ids(self.rules),
            "history": [] if winner else list(map(self.write_state, self.history)),
        }
        record = {**heading, **self.record(), **evening.memory.record()}
        evening.shelf.put(self.number, record)
        self.stage.do(Save(self.number, record))

    def undo(self) -> None:
        if self.history:
            undone = self.game
            self.take_back()
            self.save()
            self.carry_on(events.Undone(self.summary()), self.undoing(undone))
        elif self.replaced:
            self.save(abandoned=True)
            self.lobby.bring_back(*self.replaced)
        else:
            self.stage.say(common.NOTHING_TO_UNDO)

    def take_back(self) -> None:
        self.game = self.history.pop()

    def undoing(self, undone: State) -> str:
        return f"{common.UNDONE} {self.standing()}"

    def tell_score(self) -> None:
        self.stage.do(events.Score(self.summary()))
        self.tell(self.standing())

    def tell(self, *sentences: str) -> None:
        self.stage.scenes[-1].tell(*sentences)

    def ways_to_quit(self) -> list[Action]:
        """Only the first ends the game. A table that has said what it wants instead is not asked that again."""
        onward = [self._stopping(command, then) for command, then in self.lobby.ways_onward().items()]
        return [
            self._confirming(common.ABANDON, common.REALLY_ABANDON, self._abandon),
            *(replace(action, in_menu=False) for action in onward),
            self._stopping(common.STOP_FOR_NOW, self.lobby.ask_what_next),
        ]

    def asides(self) -> list[Action]:
        answers: dict[Command, Callable[[], object]] = {
            common.WHOSE_TURN: lambda: self.stage.say(self.standing() if self.game.winner else self.whose_turn()),
            common.SCORE: self.tell_score,
            common.RULES: partial(self.tell, self.how_to_play),
        }
        return [Action(command, answer, matters=False) for command, answer in answers.items()]

    def ways_to_stop(self) -> list[Action]:
        """They are understood under any question or menu, but the ear favours that one's own answers."""
        ways = () if self.game.winner else (*self.ways_to_quit(), Action(common.SAVE, self._reassure, matters=False))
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
            replace(self._confirming(common.RESTART, common.REALLY_RESTART, self._start_over), in_menu=False),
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
                self.move(self.joined(player, self.game))
                self.carry_on(events.Joined(player), self.welcome(player))

        def leave(leavers: Sequence[str]) -> None:
            self.move(reduce(lambda game, player: game.leave(player), leavers, self.game))
            left = [player for player in leavers if player not in self.game.players]  # a win may come first
            self.stage.do(*map(events.Left, left))
            self.carry_on(None, common.left(left) if left else "")

        cannot_join = common.CANNOT_JOIN if self.joined("", self.game) is self.game else ""
        spare = len(self.game.players) - self.player_counts.start
        gone = [name for game in self.history for name in game.players if name not in self.game.players]
        return Roster(self.stage, self.people, gone, self.newcomers(), join, leave, cannot_join, spare, common.TOO_FEW)

    @property
    def _is_saved(self) -> bool:
        return Device.STORAGE not in self.stage.health.faults

    def _reassure(self) -> None:
        """Each move is saved already, but a family cannot know that."""
        self.stage.say(common.SAVED if self._is_saved else common.NOT_SAVED)
        self.stage.scenes[-1].pause()  # or a fuse would burn on, and the robot roll

    def _stopping(self, command: Command, then: Callable[[], object]) -> Action:
        def stop() -> None:
            self.stage.do(events.Stopped())
            self.stage.evening.match = None
            then()

        question = f"{common.KEPT if self._is_saved else common.NOT_SAVED} {common.offer(command.label)}"
        return self._confirming(command, question, stop)

    def _abandon(self) -> None:
        self.save(abandoned=True)
        self.stage.do(events.Quit())
        self.stage.evening.match = None
        self.lobby.ask_what_next()

    def _start_over(self) -> None:
        self.save(abandoned=True)
        self.stage.do(events.Quit())
        self.lobby.start_over()

    def _confirming(self, command: Command, question: str, then: Callable[[], object]) -> Action:
        def confirm() -> None:
            self.stage.push(Confirmation(self.stage, question, then, self.ways_to_stop()))  # so that none stacks on it

        return Action(command, confirm, matters=False)

    def _congratulations(self, winner: str) -> list[str]:
        if self.rules.brief:
            return []
        wins = self.stage.evening.shelf.wins_today()
        is_comeback = any(self.is_far_behind(winner, game) for game in self.history)
        comeback = self.stage.vary(common.COMEBACK) if is_comeback else ""
        return [comeback, self.highlights(), common.tally(dict(wins.most_common())) if wins.total() > 1 else ""]


Hosted = TypeVar("Hosted", bound=Match[Any])


class MatchScene(Scene, Generic[Hosted]):
    """A scene with a game in view. A hold opens the menu."""

    def __init__(self, match: Hosted) -> None:
        super().__init__(match.stage)
        self.match = match
        self.pausing = Action(common.PAUSE, self.pause, in_menu=False, matters=False, place=Place.HAND)

    @property
    def rules(self) -> Options:
        return self.match.rules

    def asides(self) -> list[Action]:
        return [*self.match.asides(), *self.match.ways_to_stop()]

    def hold(self) -> None:
        self.pause(by_button=True)

    def pause(self, *, by_button: bool = False) -> None:
        self.stage.push(Menu(self, self.match.between_turns(), self.interpret, by_button=by_button))

    def show(self, view: View) -> View:
        return replace(view, kind=self.match.id, game=self.match.view(), winner=self.match.game.winner)


class Finished(MatchScene[Match[Any]]):
    def enter(self) -> None:
        self.match.lobby.ask_to_play_again(self.match.corrections())
