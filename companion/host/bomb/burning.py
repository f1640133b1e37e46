"""A round of Pass the Bomb: the answers, the challenges and the bang.

The fuse burns only while the table can be heard. It is held while the card is being read, while a menu
is open, and while a device is missing.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.games.bomb import Bomb, Phase, Round
from companion.host import phrases
from companion.host.bomb.fuse import Fuse
from companion.host.bomb.reckoning import Reckoning
from companion.host.bomb.robot_turn import RobotTurn
from companion.host.bomb.umpire import Umpire
from companion.host.bomb.voting import Voting
from companion.host.effects import Cue, Ticking
from companion.host.inputs import Chosen, Device, DeviceChanged, Heard, Hold, Press
from companion.host.interruptions import EAR, device_changed
from companion.host.lines import bomb as lines
from companion.host.lines import common
from companion.host.match import MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.stage import Action
from companion.host.understanding import understand
from companion.host.view import View
from companion.words.referee import Ruling
from companion.words.spelling import letters
from companion.words.verdicts import USED_UP, Reason

if TYPE_CHECKING:
    from companion.host.bomb.match import BombMatch

# All in seconds.
LONGEST_WAIT = 1.5  # of the bang, for a word that was finished in time
SILENT_EAR = 3.0  # a working ear reports many times a second, and a slow one between words
SAME_PASS = 0.8  # a press this soon after a verdict was meant for the same word
SAME_BREATH = 0.7  # "brick! brick!" is one answer, and earns no refusal
DOUBLE_PRESS = 1.0  # a press this soon after the deal is a slip, and must not cut off the card
LATE_PRESS = 1.0  # a press this soon after the bang was meant as a pass

CHILD_PACE = 0.5  # of the fuse, in the hands of the child with the handicap


class Burning(MatchScene):
    takes_answers = True

    def __init__(self, match: BombMatch, fuse: float) -> None:
        super().__init__(match)
        self._match, self._fuse, self._umpire = match, Fuse(fuse), Umpire(match.stage)
        self._robot: RobotTurn | None = None
        self._undo: list[Bomb] = []
        self._dealt_at = match.stage.now
        self._pressed_at = self._accepted_at = -math.inf
        self._late: Heard | None = None
        self._ran_out_at: float | None = None  # known once the bang has sounded
        self._hushes = 0  # the stage's count when the card was last read, or when a press waived that
        self._turn_began = 0.0  # in seconds of burning
        self._new_holder()
        self._fuse.last_at_least(self.stage.options.shortest_turn, self.stage.now)

    @property
    def _round(self) -> Round:
        assert self._match.game.round is not None
        return self._match.game.round

    def enter(self) -> None:
        self._hold_fuse()
        if (late := self._late) and (ruling := self._rule_on(late)) and ruling.accepted and not self._robot:
            self._pass(ruling.word, by="word")
        now, self._late, self._hushes = self._round, None, self.stage.hushes
        # The card comes last, since the quickest players answer as it ends.
        holder = lines.has_the_bomb(now.holder) if self._fuse.was_lit else ""
        self.stage.say(holder, lines.die(now.face), lines.spelled(now.card, self.stage.lexicon))

    def leave(self) -> None:
        self._hold_fuse()

    @property
    def wake_at(self) -> float:
        ends_at = self._fuse.ends_at
        if self.stage.now >= ends_at:
            return ends_at + LONGEST_WAIT
        return min(ends_at, self._robot.wake_at(self._fuse) if self._robot else math.inf)

    def advance(self) -> None:
        stage, ends_at = self.stage, self._fuse.ends_at
        if not self._fuse.is_burning:
            if not stage.is_speaking:
                self._light() if stage.hushes == self._hushes else self.enter()
        elif stage.now >= ends_at:
            decoding = stage.may_yet_hear(ends_at)
            pressing = stage.button_down_at is not None and stage.button_down_at <= ends_at
            if not (decoding or pressing) or stage.now >= ends_at + LONGEST_WAIT:
                self._stall() if decoding and self._ear_is_silent else self._bang()
        elif self._robot and (word := self._robot.advance(self._fuse)):
            stage.moment = stage.now
            self._pass(word, by="robot")

    def heeds(self, happening: Press | Hold | Heard | Chosen) -> bool:
        if isinstance(happening, Press):
            earliest = self._fuse.lit_at if self._fuse.is_burning else self._dealt_at + DOUBLE_PRESS
            if happening.at < max(earliest, self._accepted_at + SAME_PASS):
                return False
        return happening.at <= self._fuse.ends_at

    def press(self) -> None:
        if not self._fuse.is_burning:
            self._hushes = self.stage.hushes  # it cut the reading short, and so lights the fuse
            return
        self._pressed_at = self.stage.moment
        if self._round.challenged:
            self._vote(stands=True)
        else:
            self._pass(self._umpire.unknown_word, by="button")

    def hold(self) -> None:
        open_menu(self)

    def hear(self, heard: Heard) -> None:
        if not (self._fuse.is_burning or heard.typed):
            return
        if (ruling := self._rule_on(heard)) is None:
            super().hear(heard)
        elif not heard.typed and heard.began <= self._pressed_at:
            # The table has already passed the bomb for this word.
            if ruling.accepted or ruling.reason is Reason.UNKNOWN_WORD:
                self._match.game = self._match.game.name_the_pass(ruling.word)
                self.stage.report("noted", word=self.stage.lexicon.for_display(ruling.word))
        elif self._robot:
            return  # nobody answers for it
        elif ruling.accepted:
            if not self._fuse.is_burning:
                self._light()
            self._pass(ruling.word, by="word")
            self._accepted_at = self.stage.now
        elif heard.typed or ruling.reason not in USED_UP or heard.began > self._accepted_at + SAME_BREATH:
            self._refuse(heard, ruling)

    def hear_late(self, heard: Heard) -> None:
        if not self._fuse.was_lit or heard.began <= max(self._fuse.lit_at, self._pressed_at):
            return
        if self._ran_out_at is None:
            self._late = heard
        elif heard.at <= self._ran_out_at and self._would_have_counted(heard):
            # Passing the bomb now would be as unfair to the next player, who never got a turn.
            self._call_off(lines.CALLED_OFF)

    def actions(self) -> list[Action]:
        score = self._match.score_action()

        def tell_score() -> None:
            score.do()
            self._hold_fuse()

        challenge = [Action(lines.PASS_IT_BACK, phrases.PASS_IT_BACK, self._pass_back)]
        if self._round.challenged:
            challenge = [
                Action(lines.WORD_FAILS, phrases.WORD_FAILS, partial(self._vote, stands=False)),
                Action(lines.WORD_STANDS, phrases.WORD_STANDS, partial(self._vote, stands=True)),
            ]
        return [
            Action(common.UNDO, phrases.UNDO, self._undo_move),
            *challenge,
            replace(score, do=tell_score),
            Action(lines.THE_CARD, phrases.THE_CARD, self.enter, in_menu=False),
            pause_action(self),
            self._match.quit_action(),
        ]

    def show(self, view: View) -> View:
        return replace(super().show(view), ticking=self._fuse.is_burning)

    def _light(self) -> None:
        stage, now = self.stage, self._round
        event = "fuse_relit" if self._fuse.was_lit else "fuse_lit"
        self._fuse.light(stage.now)
        stage.sound(Cue.LIT)
        stage.do(Ticking(on=True))
        stage.report(event, card=now.card, die=now.face.value, holder=now.holder)

    def _hold_fuse(self) -> None:
        if self._fuse.is_burning:
            self._fuse.hold(self.stage.moment)
            self._hushes = self.stage.hushes
            self.stage.do(Ticking(on=False))

    @property
    def _ear_is_silent(self) -> bool:
        return self.stage.now > self.stage.ear_seen_at + SILENT_EAR and not self.stage.faults & EAR

    def _stall(self) -> None:
        """The holder may have been answering a deaf box, so the fuse gets that time back."""
        self.stage.moment = self.stage.ear_seen_at
        device_changed(self.stage, DeviceChanged(self.stage.moment, Device.RECOGNISER, working=False))

    def _rule_on(self, heard: Heard) -> Ruling | None:
        return self._umpire.rule_on(heard, self._match.puzzle(), self._round.holder)

    def _would_have_counted(self, heard: Heard) -> bool:
        meant = understand(heard.candidates, self.actions(), self.stage.lexicon, among_answers=True)
        if meant is not None and (meant.is_sure or meant.is_likeliest):
            return meant.is_sure
        if self._robot or (ruling := self._rule_on(heard)) is None:
            return False
        self._umpire.remember(heard, ruling)  # a second saying may be on its way
        return ruling.accepted

    def _refuse(self, heard: Heard, ruling: Ruling) -> None:
        self._umpire.remember(heard, ruling)
        if ruling.reason is None or ruling.reason is Reason.UNKNOWN_WORD:
            self.stage.sound(Cue.NOT_HEARD)
        else:
            self.stage.sound(Cue.REPEATED if ruling.reason in USED_UP else Cue.WRONG)
        reason = ruling.reason.value if ruling.reason else "not-heard"
        word = self.stage.lexicon.for_display(ruling.word)
        self.stage.report("refused", word=word, reason=reason, holder=self._round.holder)

    def _pass(self, word: str | None, by: str) -> None:
        stage = self.stage
        seconds = self._fuse.burnt(stage.moment) - self._turn_began
        stage.hush()
        stage.sound(Cue.PASS)
        self._play(self._match.game.pass_on(word, seconds))
        self._fuse.last_at_least(stage.options.shortest_turn, stage.now)
        stage.report("accepted", word=word and stage.lexicon.for_display(word), holder=self._round.holder, by=by)
        stage.say(lines.holder(self._round.holder))

    def _pass_back(self) -> None:
        if self._play(self._match.game.pass_back()):
            self.stage.report("passed_back", holder=self._round.holder)
            self.stage.say(lines.back_to(self._round.holder))
        else:
            self.stage.sound(Cue.WRONG)

    def _vote(self, *, stands: bool) -> None:
        self._play(self._match.game.vote(stands=stands))
        self.stage.sound(Cue.PASS if stands else Cue.WRONG)
        self.stage.report("voted", stands=stands, holder=self._round.holder)
        self.stage.say(lines.voted(stands=stands), lines.holder(self._round.holder))

    def _undo_move(self) -> None:
        if self._undo:
            self._match.game = self._undo.pop()
            while self._undo and self._match.is_robot(self._round.holder):  # it would only answer again
                self._match.game = self._undo.pop()
            self._new_holder()
            self.stage.report("undone", holder=self._round.holder)
            self.stage.say(lines.back_to(self._round.holder))
        else:
            self.stage.sound(Cue.WRONG)

    def _play(self, game: Bomb) -> bool:
        """Make a move that can be undone. Returns whether the rules allowed it."""
        if game is self._match.game:
            return False
        self._undo.append(self._match.game)
        self._match.game = game
        self._new_holder()
        return True

    def _new_holder(self) -> None:
        stage, match, holder = self.stage, self._match, self._round.holder
        self._umpire.forget()
        self._late = None
        self._accepted_at, self._turn_began = -math.inf, self._fuse.burnt(stage.moment)
        self._fuse.set_pace(CHILD_PACE if letters(holder) == letters(stage.options.child) else 1, stage.moment)
        is_robot = match.is_robot(holder)
        self._robot = RobotTurn(stage, match.robot, match.puzzle(), self._turn_began) if is_robot else None

    def _bang(self) -> None:
        stage = self.stage
        stage.moment = self._ran_out_at = self._fuse.ends_at
        self._hold_fuse()
        stage.hush()
        stage.sound(Cue.BANG)
        stage.say(lines.BOOM)
        if stage.may_yet_hear(self._ran_out_at) or stage.may_have_missed(self._ran_out_at):
            call_off = partial(self._call_off, common.COULD_NOT_HEAR)
            stage.push(Reckoning(stage, self._ran_out_at, self._name_the_loser, call_off))
        else:
            self._name_the_loser()

    def _call_off(self, why: str) -> None:
        self.stage.ignore_button_until = self.stage.now + LATE_PRESS
        self._match.call_off_round(why)

    def _name_the_loser(self) -> None:
        self.stage.ignore_button_until = self.stage.now + LATE_PRESS
        if (banged := self._match.game.bang()).phase is Phase.VOTING:
            self._match.game = banged
            self.stage.go(Voting(self._match))
        else:
            self._match.end_round(banged)
