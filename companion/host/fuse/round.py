"""One round against the fuse: the answers, the challenges and the bang.

Invariants:
- The fuse burns only in BURNING, and so only while the table can be heard.
- A word counts by when it was finished, whichever phase its verdict arrives in. `hear` judges them all, in order.
- Once the bang has sounded the bomb never moves: a word that proves to have been in time calls the round off.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from companion.english import common
from companion.english import fuse as lines
from companion.english.talk import core
from companion.games.bomb import Bomb
from companion.host.fuse.between import Voting
from companion.host.fuse.clues import Clues
from companion.host.fuse.fuse import Fuse
from companion.host.fuse.mid_round import FusePause
from companion.host.fuse.referee import Referee, Ruling
from companion.host.fuse.robot import RobotTurn
from companion.host.fuse.table import FuseTable
from companion.host.health import EAR
from companion.host.interruptions import device_changed
from companion.host.match import MatchScene
from companion.host.speech import Line
from companion.host.stage import Action
from companion.messages import events
from companion.messages.effects import Cue, Sound, Ticking
from companion.messages.inputs import Device, DeviceChanged, Heard
from companion.messages.views import Place, View
from companion.words.puzzle import FOR_THE_TABLE, MISPLACED, USED_UP, Reason

# All in seconds.
LONGEST_WAIT = 1.5  # of the bang, for a word that was finished in time
LONGEST_DOUBT = 5.0  # after the bang, before the loser is named anyway
SILENT_EAR = 3.0  # a working ear reports many times a second, and a slow one between words
SAME_BREATH = 0.7  # "brick! brick!" is one answer, and earns no refusal
HEAD_START = 1.5  # a word counts if it ends this long before the fuse is lit, by when the last letter is out
DOUBLE_PRESS = 1.0  # a press this soon after the deal is a slip, and must not cut off the prompt
LATE_PRESS = 1.8  # a press this soon after the bang was meant as a pass
STRAIGHT_AFTER = 3.0  # the card; "what?" is then no answer
QUICKEST = 0.1  # that an answer can be recorded as
AFTER_A_LESSON = 7.0  # the fuse lasts this long from when a lesson begins

CHILD_PACE = 0.5  # of the fuse, in the hands of a player with a helping hand


class Phase(Enum):
    READING = auto()  # the box says the prompt or the score; then the fuse is lit
    BURNING = auto()  # and for a moment after the fuse has run out, if a verdict is on its way
    HELD = auto()  # under a menu or a fault
    BANGED = auto()  # the loser is not named while the ear owes a verdict, or may prove to have been muted


class TimedRound(MatchScene[FuseTable]):
    takes_answers = True

    def __init__(self, match: FuseTable, fuse: float) -> None:
        super().__init__(match)
        self.phase, self._fuse = Phase.READING, Fuse(fuse)
        self._reading: Line | None = None  # which must be heard out before the fuse is lit
        self._moved_at = self._counts_from = self._stopped_at = self._gives_up_at = now = match.stage.clock.now
        self._undo: list[Bomb] = []
        self._put_off: list[Callable[[], object]] = []  # what was reported under a menu, or during the prompt
        self._passed_for = -math.inf  # speech that had begun by then has had its pass
        self._answered_at: float | None = None  # if a spoken word began this turn
        self._new_turn(now)
        self._fuse.last_at_least(self.rules.shortest_turn, now)
        self.stage.floor.new_turn(DOUBLE_PRESS)

    @property
    def needs_devices(self) -> bool:
        return self.phase is not Phase.BANGED

    @property
    def press_label(self) -> str:
        if self.phase is Phase.BANGED or self.match.round.challenged:
            return ""
        if self.phase is Phase.READING:
            return lines.LIGHT_THE_FUSE
        return "" if self._robot else lines.PASS_THE_BOMB

    @property
    def wake_at(self) -> float:
        if self.phase is Phase.BANGED:
            return self._gives_up_at
        if self.phase is Phase.READING:
            return math.inf if self.stage.speech.is_speaking else self.stage.floor.free_at
        if self.stage.clock.now >= (ends_at := self._fuse.ends_at):
            return ends_at + LONGEST_WAIT
        return min(ends_at, self._robot.wake_at(self._fuse)) if self._robot else ends_at

    def enter(self) -> None:
        if self.phase is Phase.BANGED:
            return
        self._stop(self.stage.clock.now, Phase.READING)
        self._catch_up()
        # The prompt comes last, since the quickest players answer as it ends.
        holder = lines.has_the_bomb(self.match.round.holder) if self._fuse.was_lit else ""
        self.stage.say(holder, self.match.lessons(), self._prompt())
        self._reading = self.stage.speech.latest

    def leave(self, at: float) -> None:
        self._stop(at, Phase.HELD)

    def advance(self) -> None:
        stage, now, health = self.stage, self.stage.clock.now, self.stage.health
        if self.phase is Phase.READING and not stage.speech.is_speaking:
            if self._reading and self._reading.was_cut:
                self.enter()
            elif now >= stage.floor.free_at:  # so that a press made as it is lit counts
                self._light()
                self._catch_up()
        elif self.phase is Phase.BURNING and now >= self._fuse.ends_at:
            self._run_out(self._fuse.ends_at)
        elif self.phase is Phase.BURNING and self._robot and (word := self._robot.advance(self._fuse)):
            self._pass(word, now, by="robot")
        elif self.phase is Phase.BANGED:
            if health.faults & EAR:
                self._call_off(lines.COULD_NOT_HEAR)
            elif now >= self._gives_up_at or not self._is_in_doubt:
                self._name_the_loser()

    def heeds(self, at: float) -> bool:
        return at <= (self._stopped_at if self.phase is Phase.BANGED else self._fuse.ends_at)

    def press(self, at: float) -> None:
        if self.phase is Phase.READING:
            self._reading = None  # the table has heard enough
            self.stage.floor.new_turn()
            return
        if self.match.round.challenged:
            self._passed_for = at
            self._vote(at, stands=True)
        elif not self._robot:
            self._passed_for = at
            self._pass(self._referee.unknown_word, at, by="button")

    def pause(self, *, by_button: bool = False) -> None:
        self.stage.push(FusePause(self, by_button=by_button))

    def hear(self, heard: Heard) -> bool:
        match = self.match
        counts_until = math.inf if self.phase is Phase.BURNING else self._stopped_at
        if not (heard.typed or self._counts_from < heard.at <= counts_until):
            if self.phase is Phase.READING:  # it may prove to have been said as the prompt ended
                self._put_off.append(partial(self.hear, heard))
        elif self.phase is Phase.HELD:
            self._put_off.append(partial(self.hear, heard))  # the menu was made for the round as it stands
        elif (ruling := self._rule_on(heard)) is None:
            return False
        elif not heard.typed and heard.began <= self._passed_for:
            # The bomb has already been passed for this word: by the table, or at a pause in it.
            if ruling.accepted or ruling.reason in FOR_THE_TABLE:
                match.game = match.game.name_the_pass(ruling.word)
                self.stage.do(events.Noted(self.stage.lexicon.for_display(ruling.word)))
        elif not self._robot and heard.at >= self._moved_at:  # nobody answers for it, or for an earlier holder
            (self._accept if ruling.accepted else self._refuse)(heard, ruling)
        return True

    def miss(self, action: Action) -> None:
        if self.phase is Phase.BANGED:
            self._call_off(lines.TOO_SLOW)
        elif self.phase is Phase.HELD and action.in_menu and action.matters:  # a move, and not a request
            self._put_off.append(action.do)

    def claims(self, heard: Heard) -> bool:
        is_first_word = self.phase is Phase.READING or heard.began < self._counts_from + HEAD_START + STRAIGHT_AFTER
        if is_first_word and core(heard.transcript) in lines.ASKING_AGAIN:
            return False
        ruling = self._rule_on(heard)
        return ruling is not None and ruling.reason in (Reason.OK, *MISPLACED, *USED_UP)

    def actions(self, at: float) -> list[Action]:
        def read_again() -> None:
            self._stop(at, Phase.READING)
            self.enter()

        def skip() -> None:
            self.match.prompt, self._undo = self.match.draw(), []
            self.stage.do(events.Skipped())
            read_again()

        fails, stands = (partial(self._vote, at, stands=stands) for stands in (False, True))
        votes = [Action(lines.FAILS, fails), Action(lines.STANDS, stands)]
        has_a_word = self.match.round.latest is not None
        doubts = [
            Action(lines.PASS_IT_BACK, partial(self._pass_back, at), place=Place.HAND, is_possible=has_a_word),
            Action(lines.CHALLENGE, self._challenge, False),
        ]
        moves = [
            Action(lines.UNDO_PASS, partial(self._undo_move, at), is_possible=bool(self._undo)),
            *(votes if self.match.round.challenged else doubts),
        ]
        return [
            *(moves if at >= self._moved_at else []),
            Action(common.SCORE, self.match.tell_score, matters=False),
            Action(lines.CLUE, self._clues.give, matters=False, place=Place.HAND, is_possible=not self._robot),
            Action(lines.SKIP, skip),
            Action(lines.THE_CARD, read_again, in_menu=False),
            self.pausing,
            *self.match.ways_to_quit(),
            Action(common.SAY_AGAIN, read_again, in_menu=False),
        ]

    def asides(self) -> list[Action]:
        read_out = partial(self.stage.say, self.match.read_out())
        return [*super().asides(), Action(lines.THE_CARD, read_out, matters=False)]

    def also_expects(self) -> frozenset[str]:
        return frozenset(answer for _, answers in self.rules.own_categories for answer in answers if " " in answer)

    def help(self) -> None:
        self.tell(lines.HOW_TO_VOTE if self.match.round.challenged else lines.ROUND_HELP)

    def tell(self, *sentences: str) -> None:
        self.stage.say(*sentences)
        if self.phase is Phase.BURNING:
            self._stop(min(self.stage.clock.now, self._fuse.ends_at), Phase.READING)
            self._reading = self.stage.speech.latest

    def show(self, view: View) -> View:
        game = replace(self.match.view(), banged=self.phase is Phase.BANGED)
        return replace(super().show(view), game=game, ticking=self.phase is Phase.BURNING)

    def _prompt(self) -> str:
        return self.match.read_out()

    def _rule_on(self, heard: Heard) -> Ruling | None:
        return self._referee.rule_on(heard, self.match.asked.task(self.stage.lexicon, self.match.round.said))

    def _teach(self, lesson: str, text: str) -> None:
        if self.phase is Phase.BURNING and self.match.once(lesson, text):
            self.stage.say(text)
            self._fuse.last_at_least(AFTER_A_LESSON, self.stage.clock.now)

    def _catch_up(self) -> None:
        put_off, self._put_off = self._put_off, []
        for move in put_off:
            move()

    def _light(self) -> None:
        event = events.FuseRelit if self._fuse.was_lit else events.FuseLit
        self.phase = Phase.BURNING
        self._fuse.light(self.stage.clock.now)
        self._counts_from = max(self.stage.floor.scene_began, self.stage.clock.now - HEAD_START)
        self.stage.floor.new_turn(slip=0)
        self.stage.do(Sound(Cue.LIT), Ticking(on=True), event(self.match.round.holder, self.match.prompt.details()))

    def _stop(self, at: float, phase: Phase) -> None:
        if self.phase is Phase.BURNING:
            self._fuse.hold(at)
            self._stopped_at = at if phase is Phase.BANGED else self.stage.clock.now
            self.stage.floor.new_turn()
            self.stage.do(Ticking(on=False))
        self.phase = phase

    def _accept(self, heard: Heard, ruling: Ruling) -> None:
        if self.phase is Phase.BANGED:  # passing it now would be as unfair to the next player, who never got a turn
            self._call_off(lines.TOO_SLOW)
            return
        if self.phase is Phase.READING and heard.typed:
            self._light()
        self._pass(ruling.word, heard.at, by="word", at_least=heard.at - heard.began)
        self._answered_at = self.stage.clock.now
        self._passed_for = heard.at if heard.may_go_on else self._passed_for

    def _refuse(self, heard: Heard, ruling: Ruling) -> None:
        is_same_breath = self._answered_at is not None and heard.began <= self._answered_at + SAME_BREATH
        if heard.may_go_on or (is_same_breath and ruling.reason in USED_UP and not heard.typed):
            return
        self._referee.remember(heard, ruling)
        if self.phase is not Phase.BANGED:
            is_unsure = ruling.reason in (None, *FOR_THE_TABLE)
            cue = Cue.NOT_HEARD if is_unsure else Cue.REPEATED if ruling.reason in USED_UP else Cue.WRONG
            word, reason = self.stage.lexicon.for_display(ruling.word), ruling.reason and ruling.reason.value
            self.stage.do(Sound(cue), events.Refused(word, reason or "not-heard", self.match.round.holder))
            self._teach(cue.name.lower(), lines.TONES[cue])

    def _pass(self, word: str | None, at: float, by: str, at_least: float = 0) -> None:
        """A word that came before the fuse was lit still took as long as it took to say."""
        stage, seconds = self.stage, max(self._fuse.burnt(at) - self._turn_began, at_least, QUICKEST)
        stage.speech.hush()
        stage.do(Sound(Cue.PASS))
        self._hand_on(self.match.game.pass_on(word, seconds), at)
        stage.do(events.Accepted(word and stage.lexicon.for_display(word), self.match.round.holder, by))
        stage.say(self.match.call())

    def _vote(self, at: float, *, stands: bool) -> None:
        self._hand_on(self.match.game.vote(stands=stands), at)
        self.stage.do(Sound(Cue.PASS if stands else Cue.WRONG), events.Voted(stands, self.match.round.holder))
        self.stage.say(lines.voted(stands), self.match.call())

    def _challenge(self) -> None:
        """It moves nothing, since the box cannot tell who spoke."""
        self.stage.say(lines.CHALLENGED if self.match.round.latest else lines.NO_WORD_YET)
        if self.match.round.latest:
            self._teach("challenge", lines.HOW_TO_CHALLENGE)

    def _pass_back(self, at: float) -> None:
        if (game := self.match.game.pass_back()) is self.match.game:
            self.stage.do(Sound(Cue.WRONG))
            return
        self._play(game, at)
        self.stage.do(events.PassedBack(self.match.round.holder))
        self.stage.say(lines.back_to(self.match.round.holder))
        self._teach("vote", lines.HOW_TO_VOTE)

    def _undo_move(self, at: float) -> None:
        if not self._undo:
            self.stage.do(Sound(Cue.WRONG))
            return
        self.match.game = self._undo.pop()
        while self._undo and self.match.is_robot(self.match.round.holder):  # it would only answer again
            self.match.game = self._undo.pop()
        self._new_turn(at)
        self.stage.do(events.Undone({"holder": self.match.round.holder}))
        self.stage.say(lines.back_to(self.match.round.holder))

    def _hand_on(self, game: Bomb, at: float) -> None:
        """A move that leaves its holder needing a word."""
        self._play(game, at)
        self._fuse.last_at_least(self.rules.shortest_turn, self.stage.clock.now)

    def _play(self, game: Bomb, at: float) -> None:
        self._undo.append(self.match.game)
        self.match.game = game
        self._new_turn(at)

    def _new_turn(self, at: float) -> None:
        holder = self.match.round.holder
        self._referee, self._turn_began = Referee(holder, self.rules.strictness), self._fuse.burnt(at)
        self._answered_at, self._put_off, self._moved_at = None, [], at
        self._clues = Clues(self.match)
        self._fuse.set_pace(CHILD_PACE if self.rules.helps(holder) else 1, at)
        self._robot = RobotTurn(self.match, self._turn_began) if self.match.is_robot(holder) else None
        self.stage.floor.new_turn()

    def _run_out(self, ended_at: float) -> None:
        stage, now, health = self.stage, self.stage.clock.now, self.stage.health
        is_pressing = stage.floor.button_down_at <= ended_at
        is_decoding = health.may_yet_hear(ended_at)
        if (is_decoding or is_pressing) and now < ended_at + LONGEST_WAIT:
            return
        if is_decoding and now > health.ear_seen_at + SILENT_EAR and not health.faults & EAR:
            # The holder may have been answering a deaf box, so the fuse gets that time back.
            device_changed(stage, DeviceChanged(health.ear_seen_at, Device.RECOGNISER, working=False))
            self._stop(health.ear_seen_at, Phase.HELD)
            return
        self._stop(ended_at, Phase.BANGED)
        self._gives_up_at = now + LONGEST_DOUBT
        stage.floor.new_scene()
        stage.speech.hush()
        stage.do(Sound(Cue.BANG))
        if self._is_in_doubt:
            stage.say(stage.vary(lines.BOOM))  # which also shows whether the microphone is muted
        else:
            self._name_the_loser()

    @property
    def _is_in_doubt(self) -> bool:
        return self.stage.health.may_yet_hear(self._stopped_at) or self.stage.health.may_have_missed(self._stopped_at)

    def _call_off(self, why: str) -> None:
        self.stage.floor.new_scene(LATE_PRESS)
        self.match.call_off_round(why)

    def _name_the_loser(self) -> None:
        self.stage.floor.new_scene(LATE_PRESS)
        if self.match.round.challenged:
            self.match.game = self.match.game.bang()
            self.stage.go(Voting(self.match))
        else:
            self.match.end_round(self.match.round.holder, self._fuse.burnt(self._stopped_at) - self._turn_began)
