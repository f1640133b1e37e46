"""One round against the fuse, from reading the prompt to naming the loser.

Invariants:
- A word counts by when it was finished, whichever phase its verdict arrives in.
- Once the bang has sounded the bomb never moves: a word that proves to have been in time calls the round off.
"""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.english import fuse as lines
from companion.host.dialogue.actions import Action, OpenAnswer, Request, Status, harmless
from companion.host.dialogue.health import EAR
from companion.host.dialogue.interruptions import device_changed
from companion.host.dialogue.speech import Line
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.passing import Passing, Turn
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.requests import mid_round
from companion.host.fuse.timer import HEAD_START, Phase, RoundTimer, Trigger
from companion.host.fuse.vote import Voting
from companion.host.table.requests import score, ways_to_stop
from companion.host.table.scene import GameScene
from companion.messages import events
from companion.messages.effects import Cue, Sound
from companion.messages.inputs import Device, DeviceChanged
from companion.messages.views import Place, View
from companion.understanding.referee import Attempt, Bang, Task, WordSlot
from companion.words.spelling import plain

# All in seconds.
PRACTICE_FUSE = (20, 25)  # time for everyone to have a go
LONGEST_WAIT = 1.5  # that the bang waits for the verdict on a word that was finished in time
LONGEST_DOUBT = 5.0  # after the bang, before the loser is named anyway
SILENT_EAR = 3.0  # a working ear reports many times a second, and a slow one between words
AFTER_THE_DEAL = 1.0  # a press this soon is a slip, and must not cut off the prompt
AFTER_THE_BANG = 1.8  # a press this soon was meant as a pass
JUST_READ = 3.0  # for this long after the prompt, "what?" is no answer


def start_round(match: FuseMatch, prompt: Prompt, *, is_practice: bool = False) -> None:
    """Nobody loses a practice round."""
    match.prompt, match.state = prompt, match.state.light()
    fuse = match.stage.luck.seconds("fuse", *(PRACTICE_FUSE if is_practice else match.options.fuse))
    match.stage.go(TimedRound(match, fuse, is_practice), match)


class TimedRound(GameScene[FuseMatch]):
    def __init__(self, match: FuseMatch, fuse: float, is_practice: bool) -> None:
        super().__init__(match)
        self._timer = RoundTimer(self.stage, fuse)
        self._is_practice = is_practice
        self._passing = Passing(match, self._timer)
        self._reading: Line | None = None  # which must be heard out before the fuse is lit
        self._gives_up_at = math.inf  # when to stop waiting for the ear, after the bang
        self.stage.guard.new_turn(AFTER_THE_DEAL)

    def status(self) -> Status:
        phase, is_challenged = self._timer.phase, self.match.round.challenged
        label = "" if self._passing.turn.robot else lines.PASS_THE_BOMB
        if phase is Phase.READING:
            label = lines.LIGHT_THE_FUSE
        return Status(
            help=lines.HOW_TO_VOTE if is_challenged else lines.ROUND_HELP,
            press_label="" if is_challenged or phase is Phase.BANGED else label,
            is_against_the_fuse=True,
            deadline=self._timer.stopped_at if phase is Phase.BANGED else self._timer.fuse.ends_at,
            has_banged=phase is Phase.BANGED,
        )

    def actions(self, at: float) -> list[Action]:
        passing = self._passing
        read_again = partial(self._read_prompt, at)
        end_practice = Action(lines.END_PRACTICE, partial(self._call_off, lines.FOR_REAL))
        return [
            *([end_practice] if self._is_practice else []),
            *passing.moves(at),
            score(self.match),
            replace(harmless(lines.CLUE, passing.give_a_clue, place=Place.HAND), is_possible=not passing.turn.robot),
            Action(lines.SKIP, partial(self._skip, at), place=Place.HAND),
            Action(lines.THE_CARD, read_again, in_menu=False),
            self._pausing,
            *ways_to_stop(self.match),
            Action(common.SAY_AGAIN, read_again, in_menu=False),
        ]

    def background_actions(self) -> list[Action]:
        return [*super().background_actions(), harmless(lines.THE_CARD, self.recap)]

    def recap(self) -> None:
        self.stage.say(self.match.holders_prompt.read_out(self.stage.lexicon))

    def open_answer(self) -> OpenAnswer[Attempt]:
        match, timer, turn, holder = self.match, self._timer, self._passing.turn, self.match.round.holder
        own_answers = (answer for _, answers in match.options.own_categories for answer in answers)
        slot = WordSlot(
            self._task(),
            match.options.strictness,
            holder,
            turn.refused,
            just_read_until=math.inf if timer.phase is Phase.READING else timer.counts_from + HEAD_START + JUST_READ,
            compounds=frozenset(plain(answer) for answer in own_answers if " " in answer),
        )
        return OpenAnswer(slot, partial(self._take, turn))

    def show(self, view: View) -> View:
        game = replace(self._passing.show(self.match.view()), banged=self._timer.phase is Phase.BANGED)
        if self._is_practice:
            game = replace(game, title=lines.PRACTICE_TITLE)
        return replace(super().show(view), game=game, ticking=self._timer.phase is Phase.BURNING)

    def enter(self) -> None:
        self._read_prompt(self.stage.clock.now)

    def leave(self, at: float) -> None:
        self._timer.fire(Trigger.COVER, at)

    def consider(self, request: Request) -> None:
        """A request made in time but reported late calls off a round that has banged, or waits for a menu to close."""
        action = request.action
        if not request.is_late:
            request.proceed()
        elif self._timer.phase is Phase.BANGED:
            self._call_off(lines.TOO_SLOW)
        elif self._timer.phase is Phase.HELD and action.in_menu and not action.is_harmless:
            self._passing.turn.deferred.append(request.proceed)

    def press(self, at: float) -> None:
        if self._timer.phase is Phase.READING:
            self._reading = None  # the table has heard enough
            self.stage.guard.new_turn()
        else:
            self._passing.press(at)

    def advance(self) -> None:
        if self._timer.phase is Phase.BURNING:
            self._burn()
        elif self._timer.phase is Phase.READING:
            self._light_when_read()
        elif self._timer.phase is Phase.BANGED:
            self._wait_for_the_ear()
        self.wake_at = self._next_due()

    def _task(self) -> Task:
        return self.match.holders_prompt.task(self.stage.lexicon, self.match.round.said)

    def _next_due(self) -> float:
        fuse, robot = self._timer.fuse, self._passing.turn.robot
        if self._timer.phase is Phase.BANGED:
            return self._gives_up_at
        if self._timer.phase is Phase.READING:
            return math.inf if self.stage.speech.is_speaking else self.stage.guard.free_at
        if self.stage.clock.now >= fuse.ends_at:
            return fuse.ends_at + LONGEST_WAIT
        return min(fuse.ends_at, robot.wake_at(fuse) if robot else self._passing.stuck_at)

    def _requests_in_a_pause(self) -> tuple[list[Action], OpenAnswer[Any]]:
        return mid_round(self.match)

    def _read_prompt(self, at: float) -> None:
        """The prompt comes last, since the quickest players answer as it ends."""
        self._timer.fire(Trigger.READ, at)
        if self._timer.phase is not Phase.READING:
            return
        self._run_deferred()
        match = self.match
        holder = lines.has_the_bomb(match.round.holder) if self._timer.fuse.was_lit else ""
        examples = match.ideas(1) if self._is_practice and not match.round.said else []
        news, match.news = match.news, ""
        self.stage.say(news, holder, *self._passing.reading(), *map(lines.for_example, examples))
        self._reading = self.stage.speech.latest

    def _skip(self, at: float) -> None:
        self.match.prompt = self.match.dealer.draw(self.match)
        self._passing.forget_the_prompt()
        self.stage.do(events.Skipped())
        self._read_prompt(at)

    def _light_when_read(self) -> None:
        if self.stage.speech.is_speaking:
            return
        if self._reading and self._reading.was_cut:
            self.enter()
        elif self.stage.clock.now >= self.stage.guard.free_at:  # so that a press made as it is lit counts
            self._light()
            self._run_deferred()

    def _light(self) -> None:
        event = events.FuseRelit if self._timer.fuse.was_lit else events.FuseLit
        self._passing.set_the_pace(self.stage.clock.now)  # the holder may have been given a helping hand
        self._timer.fire(Trigger.LIGHT, self.stage.clock.now)
        self.stage.do(event(self.match.round.holder, self.match.prompt.details()))

    def _run_deferred(self) -> None:
        turn = self._passing.turn
        deferred, turn.deferred = turn.deferred, []
        for step in deferred:
            step()

    def _take(self, turn: Turn, attempt: Attempt) -> None:
        """`turn` is the one in which the attempt was ruled on."""
        phase = self._timer.phase
        is_in_time = attempt.can_interrupt or self._timer.counts(attempt.at)
        is_under_a_menu = is_in_time and phase is Phase.HELD  # which was made for the round as it stands
        may_yet_count = not is_in_time and phase is Phase.READING  # if the prompt was just ending
        if is_under_a_menu or may_yet_count:
            turn.deferred.append(partial(self._take, turn, attempt))
        elif is_in_time and turn is self._passing.turn and self._passing.is_the_holders(attempt):
            self._judge(attempt)
        elif is_in_time:
            self._passing.note_if_passed(attempt)

    def _judge(self, attempt: Attempt) -> None:
        if not attempt.ruling.accepted:
            self._passing.refuse(attempt)
        elif self._timer.phase is Phase.BANGED:  # a pass now would be as unfair to the next player, who had no turn
            self._call_off(lines.TOO_SLOW)
        else:
            if self._timer.phase is Phase.READING and attempt.can_interrupt:
                self._light()
            self._passing.accept(attempt)

    def _burn(self) -> None:
        now, fuse, robot = self.stage.clock.now, self._timer.fuse, self._passing.turn.robot
        if self.stage.speech.is_explaining:
            self._timer.fire(Trigger.READ, min(now, fuse.ends_at))
            self._reading = self.stage.speech.latest
        elif now >= fuse.ends_at:
            self._run_out(fuse.ends_at)
        elif robot and (word := robot.advance(fuse)):
            self._passing.pass_on(word, now, by="robot")
        elif now >= self._passing.stuck_at:
            self._passing.give_a_clue()

    def _run_out(self, ended_at: float) -> None:
        stage, now, health = self.stage, self.stage.clock.now, self.stage.health
        is_pressing = stage.guard.button_down_at <= ended_at
        is_decoding = health.may_yet_hear(ended_at)
        if (is_decoding or is_pressing) and now < ended_at + LONGEST_WAIT:
            return
        if is_decoding and now > health.ear_seen_at + SILENT_EAR and not health.faults & EAR:
            # The holder may have been answering a deaf box, so the fuse gets that time back.
            device_changed(stage, DeviceChanged(health.ear_seen_at, Device.RECOGNISER, working=False))
            self._timer.fire(Trigger.COVER, health.ear_seen_at)
            return
        self._timer.fire(Trigger.BANG, ended_at)
        self._gives_up_at = now + LONGEST_DOUBT
        stage.last_bang = Bang(ended_at, self._task())
        stage.guard.new_scene()
        stage.speech.hush()
        stage.do(Sound(Cue.BANG))
        if health.is_in_doubt(ended_at):
            stage.say(stage.vary(lines.BOOM))  # if the ear misses this, the microphone is muted
        else:
            self._name_the_loser(is_late=False)

    def _wait_for_the_ear(self) -> None:
        if self.stage.health.faults & EAR:
            self._call_off(lines.COULD_NOT_HEAR)
        elif self.stage.clock.now >= self._gives_up_at or not self.stage.health.is_in_doubt(self._timer.stopped_at):
            self._name_the_loser(is_late=True)

    def _call_off(self, why: str) -> None:
        self.stage.guard.new_scene(AFTER_THE_BANG)
        self.match.call_off_round(why)

    def _name_the_loser(self, *, is_late: bool) -> None:
        match = self.match
        if self._is_practice:
            self._call_off(lines.practice_is_over(match.round.holder))
            return
        self.stage.guard.new_scene(AFTER_THE_BANG)
        if match.round.challenged:
            match.state = match.state.bang()
            self.stage.go(Voting(match), match)
        else:
            held_for = self._passing.held_for(self._timer.stopped_at)
            match.end_round(match.round.holder, held_for, self._passing.turn.clue, is_late=is_late)
