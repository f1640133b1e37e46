"""A round of Pass the Bomb: the fuse, the answers and the challenges.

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
from companion.host.effects import Cue, Ticking
from companion.host.inputs import Heard, Hold, Press
from companion.host.lines import bomb as lines
from companion.host.lines import common
from companion.host.match import MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.questions import Either
from companion.host.stage import Action
from companion.host.view import View
from companion.words.referee import Ruling, rule, said_twice
from companion.words.spelling import letters
from companion.words.verdicts import USED_UP, Puzzle, Reason

if TYPE_CHECKING:
    from companion.host.bomb.match import BombMatch

# All in seconds.
LONGEST_WAIT = 1.5  # of the bang, for a word that was finished in time
SAME_PASS = 0.8  # a press this soon after a verdict was meant for the same word
SAME_BREATH = 0.7  # "brick! brick!" is one answer, and earns no refusal
SECOND_SAYING = 5.0  # a word this soon after an unclear one is weighed with it
DOUBLE_PRESS = 1.0  # a press this soon after the deal is a slip, and must not cut off the card
LATE_PRESS = 1.0  # a press this soon after the bang was meant as a pass

ECHO_SHARE = 0.05


class Burning(MatchScene):
    takes_answers = True

    def __init__(self, match: BombMatch, fuse: float) -> None:
        super().__init__(match)
        self._match = match
        self._fuse_left = fuse
        self._ends_at = math.inf  # while the fuse is held
        self._dealt_at, self._lit_at = match.stage.now, -math.inf
        self._undo: list[Bomb] = []
        self._pressed_at = self._accepted_at = -math.inf
        self._refused: tuple[Heard, Ruling] | None = None

    @property
    def _round(self) -> Round:
        assert self._match.game.round is not None
        return self._match.game.round

    @property
    def _is_burning(self) -> bool:
        return self._ends_at < math.inf

    @property
    def _was_lit(self) -> bool:
        return self._lit_at > -math.inf

    def enter(self) -> None:
        now = self._round
        self._hold_fuse()
        # The card comes last, since the quickest players answer as it ends.
        holder = lines.has_the_bomb(now.holder) if self._was_lit else ""
        self.stage.say(holder, lines.die(now.face), lines.spelled(now.card, self.stage.lexicon))

    def leave(self) -> None:
        self._hold_fuse()

    @property
    def wake_at(self) -> float:
        return self._ends_at if self.stage.now < self._ends_at else self._ends_at + LONGEST_WAIT

    def advance(self) -> None:
        stage = self.stage
        if not self._is_burning and not stage.is_speaking:
            self._light()
        elif stage.now >= self._ends_at:
            decoding = stage.heard_up_to is not None and stage.heard_up_to < self._ends_at
            pressing = stage.button_down_at is not None and stage.button_down_at <= self._ends_at
            if not (decoding or pressing) or stage.now >= self._ends_at + LONGEST_WAIT:
                self._bang()

    def heeds(self, happening: Press | Hold | Heard) -> bool:
        if isinstance(happening, Press):
            earliest = self._lit_at if self._is_burning else self._dealt_at + DOUBLE_PRESS
            if happening.at < max(earliest, self._accepted_at + SAME_PASS):
                return False
        return happening.at <= self._ends_at

    def press(self) -> None:
        if not self._is_burning:
            return  # it cut the reading short, and so lights the fuse
        self._pressed_at = self.stage.moment
        if self._round.challenged:
            self._vote(stands=True)
        else:
            allowed = self._refused is not None and self._refused[1].reason is Reason.UNKNOWN_WORD
            self._pass(self._refused[1].word if self._refused and allowed else None, by="button")

    def hold(self) -> None:
        open_menu(self)

    def hear(self, heard: Heard) -> None:
        if not (self._is_burning or heard.typed) or self._is_own_echo(heard):
            return
        if (ruling := self._rule_on(heard)) is None:
            return
        if not heard.typed and heard.began <= self._pressed_at:
            # The table has already passed the bomb for this word.
            self._match.game = self._match.game.use_up(ruling.word if ruling.accepted else None)
            self.stage.report("noted", word=self.stage.lexicon.for_display(ruling.word))
        elif ruling.accepted:
            if not self._is_burning:
                self._light()
            self._pass(ruling.word, by="word")
            self._accepted_at = self.stage.now
        elif heard.typed or ruling.reason not in USED_UP or heard.began > self._accepted_at + SAME_BREATH:
            self._refuse(heard, ruling)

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
            Action(common.UNDO, phrases.UNDO, self._take_back),
            *challenge,
            replace(score, do=tell_score),
            Action(lines.THE_CARD, phrases.THE_CARD, self.enter, in_menu=False),
            pause_action(self),
            self._match.quit_action(),
        ]

    def show(self, view: View) -> View:
        return replace(super().show(view), ticking=self._is_burning)

    def _light(self) -> None:
        stage, now = self.stage, self._round
        self._ends_at = stage.now + self._fuse_left
        stage.sound(Cue.LIT)
        stage.do(Ticking(on=True))
        stage.report(
            "fuse_relit" if self._was_lit else "fuse_lit", card=now.card, die=now.face.value, holder=now.holder
        )
        self._lit_at = stage.now

    def _hold_fuse(self) -> None:
        if self._is_burning:
            self._fuse_left = min(self._fuse_left, max(0.0, self._ends_at - self.stage.moment))
            self._ends_at = math.inf
            self.stage.do(Ticking(on=False))

    def _is_own_echo(self, heard: Heard) -> bool:
        """The ear removes the box's voice. Should any get through, it will be the holder's name."""
        name = self.stage.lexicon.spellings(letters(self._round.holder))
        return heard.over_own_voice and sum(heard.candidates.get(spelling, 0) for spelling in name) > ECHO_SHARE

    def _rule_on(self, heard: Heard) -> Ruling | None:
        stage, now = self.stage, self._round
        puzzle = Puzzle(stage.lexicon, now.card, now.face, now.said, no_derivatives=self._match.no_derivatives)
        ruling = rule(heard.candidates, puzzle, stage.options.strictness)
        if ruling is not None and ruling.reason is None and self._refused is not None:
            earlier, earlier_ruling = self._refused
            if earlier_ruling.reason is None and heard.began < earlier.at + SECOND_SAYING:
                both = said_twice(earlier.candidates, heard.candidates)
                return rule(both, puzzle, stage.options.strictness) or ruling
        return ruling

    def _refuse(self, heard: Heard, ruling: Ruling) -> None:
        self._refused = heard, ruling
        if ruling.reason is None or ruling.reason is Reason.UNKNOWN_WORD:
            self.stage.sound(Cue.NOT_HEARD)
        else:
            self.stage.sound(Cue.REPEATED if ruling.reason in USED_UP else Cue.WRONG)
        reason = ruling.reason.value if ruling.reason else "not-heard"
        word = self.stage.lexicon.for_display(ruling.word)
        self.stage.report("refused", word=word, reason=reason, holder=self._round.holder)

    def _pass(self, word: str | None, by: str) -> None:
        self._play(self._match.game.pass_on(word))
        self.stage.hush()
        self.stage.sound(Cue.PASS)
        shown = word and self.stage.lexicon.for_display(word)
        self.stage.report("accepted", word=shown, holder=self._round.holder, by=by)
        self.stage.say(lines.holder(self._round.holder))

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
        self.stage.say(lines.holder(self._round.holder))

    def _take_back(self) -> None:
        if self._undo:
            self._match.game, self._refused, self._accepted_at = self._undo.pop(), None, -math.inf
            self.stage.report("undone", holder=self._round.holder)
            self.stage.say(lines.back_to(self._round.holder))
        else:
            self.stage.sound(Cue.WRONG)

    def _play(self, game: Bomb) -> bool:
        """Make a move that can be undone. Returns whether the rules allowed it."""
        if game is self._match.game:
            return False
        self._undo.append(self._match.game)
        self._match.game, self._refused, self._accepted_at = game, None, -math.inf
        return True

    def _bang(self) -> None:
        stage, banged = self.stage, self._match.game.bang()
        self._hold_fuse()
        stage.hush()
        stage.sound(Cue.BANG)
        stage.ignore_button_until = stage.now + LATE_PRESS
        if banged.phase is Phase.VOTING:
            self._match.game = banged
            stage.go(Voting(self._match))
        else:
            self._match.end_round(banged)


class Voting(MatchScene):
    """The bang came with a challenge open, so the vote decides who loses."""

    def __init__(self, match: BombMatch) -> None:
        super().__init__(match)
        self._match = match

    def enter(self) -> None:
        answers = [
            Action(lines.WORD_STANDS, (*phrases.WORD_STANDS, "stands", "stand"), partial(self._settle, True)),
            Action(lines.WORD_FAILS, (*phrases.WORD_FAILS, "fails", "fail"), partial(self._settle, False)),
        ]
        self.stage.push(Either(self.stage, lines.VOTE, answers))

    def _settle(self, stands: bool) -> None:
        self.stage.report("voted", stands=stands)
        self._match.end_round(self._match.game.vote(stands=stands))
