"""Blocks of sound go in, and timed candidates come out. It has no threads and reads no clock.

The ear decides what was said to the box, and reports the engine's shares as they are, with the noise and its doubt.
What they are worth is for the host to say.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.hearing import bursts
from companion.hearing.bursts import Burst, Shape
from companion.hearing.delay import DelayFinder
from companion.hearing.echo import OwnVoice
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS, Endpointer, Span, level
from companion.hearing.engine import Engine
from companion.hearing.gate import Features, Gate
from companion.hearing.guess import Guess
from companion.hearing.own_words import OwnWords, SpeechNews
from companion.hearing.speakers import Speakers
from companion.hearing.tape import Tape
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.messages.sound import Played
from companion.support.audio import RATE, Samples, silence

# In chunks of 32 ms.
PAUSE, END = 3, 7  # of quiet: after which speech is decoded, and after which it is over
SHORTEST, LONGEST_ANSWER, LONGEST_COMMAND = 3, 75, 110  # anything longer is talk
ONE_WORD = 32  # speech that lasts longer may hold a word in company. The parts of anything shorter are "hurry" and "up"
GRUNT = 12  # a lone sound no longer than this may be an "um", whatever the engine makes of it
REPORT_EVERY = {True: 4, False: 16}  # by whether a bang may be waiting
LATE = 1.0  # seconds behind the microphone at which the ear must catch up, so as to be in time for the bang

# Chances, by the gate.
WORTH_DECODING, WORTH_REPORTING, WORTH_HURRYING = 0.3, 0.4, 0.7

IN_CONVERSATION, CONVERSATION_DOUBT = 3.0, 0.4  # a command within so many seconds of other speech is doubted so much


@dataclass(frozen=True)
class Take:
    """A stretch of speech on a tape without the box's own voice, and what the engine made of it."""

    tape: Tape
    burst: Burst
    guess: Guess
    over_own_voice: bool


class Ear:
    def __init__(self, engine: Engine, gate: Gate | None = None) -> None:
        self._engine, self._gate = engine, gate or Gate()
        self._speakers = Speakers()
        self._endpointer, self._second_look = Endpointer(), Endpointer()
        self.own_voice = OwnVoice()
        self._own_words = OwnWords(self.own_voice)
        self.delay = DelayFinder(self.own_voice)
        self._listen = Listen()
        self.fuse_is_burning = False
        self.reset()

    def reset(self) -> None:
        """Forget all sound so far."""
        self._endpointer.reset()
        self.own_voice.forget()
        self._tape, self._spare = Tape(), silence(0)
        self._now = 0.0  # the end of the latest chunk
        self._decoded: dict[int, Take | None] = {}  # the latest speech, by its end
        self._examined_to = self._reported_to = 0  # the ends of the last bursts that were looked at, and reported
        self._last_speech = -math.inf

    def listen(self, listen: Listen) -> None:
        if listen.is_off:
            self.reset()
        else:
            self._engine.expect(listen)
        self._listen = listen

    def played(self, block: Played) -> None:
        self.own_voice.add(block)
        self._last_speech = -math.inf  # the box has answered it, so what comes next is a new turn

    def note_speech(self, news: SpeechNews) -> None:
        """Tells the ear what the box is saying, so that none of it is reported as an answer."""
        self._own_words.note(news, self._now)

    def feed(self, block: Samples, ends_at: float, behind: float = 0) -> Iterator[Heard | HeardUpTo]:
        """`behind` is how long the block has waited. A late ear decodes only what may pass the bomb."""
        if self._listen.is_off:
            return
        self._spare = np.concatenate([self._spare, block])
        while len(self._spare) >= CHUNK:
            chunk, self._spare = self._spare[:CHUNK], self._spare[CHUNK:]
            self._now = ends_at - len(self._spare) / RATE
            yield from (heard := list(self._step(chunk, is_late=behind > LATE)))
            if heard or self._tape.end % REPORT_EVERY[self._listen.answers] == 0:
                yield HeardUpTo(self._settled(), self._unexamined())

    def _step(self, chunk: Samples, *, is_late: bool) -> Iterator[Heard]:
        endpointer, tape = self._endpointer, self._tape
        self.delay.feed(chunk, self._now)
        endpointer.feed(chunk)
        tape.add(chunk, level(chunk) if endpointer.in_speech and not endpointer.quiet_chunks else 0)
        if not endpointer.in_speech:
            return
        if self.own_voice.could_be_heard(self._now, self._now):
            tape.turn_began = tape.end
        span, quiet = endpointer.span(), endpointer.quiet_chunks
        if quiet == PAUSE and not (is_late or self.own_voice.goes_on_after(self._time_of(span.end))):
            # Decoding early gains nothing if the sound is already waiting, or the box is only between two words.
            yield from self._at_a_pause(self._take_of(span))
        elif quiet == END:
            endpointer.close()
            if self.fuse_is_burning or not is_late:
                yield from self._at_the_end(self._take_of(span))
            self._last_speech = self._time_of(span.end) if span.end > tape.turn_began else -math.inf
        if self._listen.answers and span.stands_out and span.end - span.start > ONE_WORD:
            yield from self._within_talk(span, tape.end if quiet == END else tape.end - bursts.AFTER, is_late=is_late)

    def _at_a_pause(self, take: Take | None) -> Iterator[Heard]:
        """A plain answer need not wait for the silence to last, unless it could be the start of a command."""
        if not (take and take.guess.shares and self._listen.answers) or take.guess.is_lead_in:
            return
        likeliest = max(take.guess.shares, key=take.guess.shares.__getitem__)
        if not any(phrase.startswith(f"{likeliest} ") for phrase in self._listen.phrases):
            paused = replace(take, burst=replace(take.burst, shape=Shape.PAUSED))
            if (chance := self._chance(paused)) > WORTH_HURRYING:
                yield replace(self._report(paused, chance), may_go_on=True)

    def _at_the_end(self, take: Take | None) -> Iterator[Heard]:
        if take is None:
            return
        is_alone = bursts.is_alone(take.tape, take.burst)
        chance = 1 if is_alone else self._chance(take)
        if not self._listen.answers and self._time_of(take.burst.start) < self._last_speech + IN_CONVERSATION:
            chance = min(chance, 1 - CONVERSATION_DOUBT)
        if take.guess.is_lead_in or (is_alone and self._listen.answers and take.burst.end - take.burst.start <= GRUNT):
            # The same player's answer may follow. Moving back would let `_within_talk` read the box's own voice.
            self._tape.turn_began = max(self._tape.turn_began, take.burst.end)
        has_news = take.guess.shares or take.guess.transcript
        if chance > WORTH_REPORTING and has_news and take.burst.start >= self._reported_to:
            if take.guess.is_lead_in or chance * sum(take.guess.shares.values()) > WORTH_REPORTING:
                self._reported_to = take.burst.end  # or else it was talk, which may hold a word
            yield replace(self._report(take, chance), transcript=take.guess.transcript)

    def _within_talk(self, span: Span, ended_by: int, *, is_late: bool) -> Iterator[Heard]:
        """Answers in company. A late ear has no time for them."""
        tape, room, examined_to = self._tape, self._endpointer.room, self._examined_to
        self._examined_to = ended_by
        ready = [burst for burst in bursts.within_talk(tape, span.start) if examined_to < burst.end <= ended_by]
        for burst in () if is_late else ready:
            if burst.start < self._reported_to:
                continue
            if self._gate.by_sound(features := self._measure(tape, burst)) > WORTH_DECODING:
                take = Take(tape, burst, self._engine.hear(bursts.clip(tape, burst, room)), over_own_voice=False)
                if (chance := self._chance(take, features)) > WORTH_REPORTING:
                    self._reported_to = burst.end
                    yield self._report(take, chance)

    def _take_of(self, span: Span) -> Take | None:
        if span.end not in self._decoded:
            self._decoded = {span.end: self._decode(span)}
        return self._decoded[span.end]

    def _decode(self, span: Span) -> Take | None:
        tape, burst, room = self._tape, Burst(span.start, span.end, Shape.WHOLE), self._endpointer.room
        if not span.stands_out:
            return None
        if overlapped := self.own_voice.could_be_heard(self._time_of(span.start), self._time_of(span.end)):
            first = max(span.start - bursts.LEAD, tape.start)
            sound = self.own_voice.remove(tape.sound(first, tape.end), self._time_of(first))
            if (other_voice := self._second_look.find(sound, room)) is None:
                return None
            tape, burst = Tape.of(sound, first), Burst(first + other_voice.start, first + other_voice.end, Shape.WHOLE)
        if not SHORTEST <= burst.end - burst.start <= (LONGEST_ANSWER if self._listen.answers else LONGEST_COMMAND):
            return None
        guess = self._engine.hear(bursts.clip(tape, burst, room))
        # By its middle, so that a player may repeat a clue as soon as the box has finished it.
        middle = self._time_of((burst.start + burst.end) // 2)
        if self._listen.answers and self._own_words.explain(guess.shares, middle):
            return None
        return Take(tape, burst, guess, overlapped)

    def _measure(self, tape: Tape, burst: Burst) -> Features:
        return bursts.measure(tape, burst, self._endpointer.room) | self._speakers.measure(tape, burst)

    def _chance(self, take: Take, features: Features | None = None) -> float:
        return self._gate.by_words_too(features or self._measure(take.tape, take.burst), take.guess.shares)

    def _report(self, take: Take, chance: float) -> Heard:
        ended, began = self._time_of(take.burst.end), self._time_of(take.burst.start)
        noise = bursts.noise(take.tape, take.burst, self._endpointer.room)
        return Heard(ended, began, take.guess.shares, over_own_voice=take.over_own_voice, noise=noise, doubt=1 - chance)

    def _unexamined(self) -> float | None:
        """An answer within the talk in progress may have ended as early as this."""
        if not (self._endpointer.in_speech and self._listen.answers):
            return None
        return self._time_of(max(self._endpointer.span().start + bursts.SHORTEST, self._examined_to))

    def _settled(self) -> float:
        """No speech that is still to be reported can have finished before this."""
        if not self._endpointer.in_speech:
            return self._now
        span = self._endpointer.span()
        began, ended = self._time_of(span.start), self._time_of(span.end)
        return began if self.own_voice.could_be_heard(ended, ended) else ended  # it may hide a word's end

    def _time_of(self, chunk: int) -> float:
        return self._now - (self._tape.end - chunk) * CHUNK_SECONDS
