"""Blocks of sound go in, and timed candidates come out. It has no threads and reads no clock."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from companion.audio import RATE, Samples, silence
from companion.hearing.delay import DelayFinder
from companion.hearing.echo import OwnVoice
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS, Endpointer, Span
from companion.hearing.engine import Engine
from companion.hearing.ticks import without_ticks
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.messages.sound import Played

# In chunks of 32 ms. Decoding starts at the pause, so the verdict is ready by the time that it proves to be the end.
PAUSE, END = 3, 7
LEAD = 12  # of room sound before the speech
LONGEST_ANSWER, LONGEST_COMMAND = 62, 85  # anything longer is talk, and is not decoded
SHORTEST = 3
MEMORY = LONGEST_COMMAND + LEAD + PAUSE + 20
REPORT_EVERY = {True: 4, False: 16}  # by whether a bang may be waiting
LATE = 1.0  # seconds behind the microphone at which the ear must catch up, so as to be in time for the bang

# In seconds. People pause within sentences, so speech soon after other speech is suspect.
SAME_SENTENCE = 0.45  # after talk: it is more talk
HARD_ON_ITS_HEELS = 0.9  # after anything: it counts only for what it most plainly is
PLAIN = 0.3  # the share that takes
IN_CONVERSATION, DOUBT = 3.0, 2  # a command this soon after anything has its share raised to this power
ANOTHER_SPEAKER = 3.0  # what was this many times quieter was at another table
FAINT = 0.2  # so may a voice be, if the room reaches this share of its level; it must be plain
MOSTLY_TALK = 0.3  # the most that words hold in talk


class Ear:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._endpointer, self._second_look = Endpointer(), Endpointer()
        self.own_voice = OwnVoice()
        self.delay = DelayFinder(self.own_voice)
        self._listen = Listen()
        self.fuse_is_burning = False
        self.reset()

    def reset(self) -> None:
        """Forget all sound so far."""
        self._endpointer.reset()
        self.own_voice.forget()
        self._chunks: deque[Samples] = deque(maxlen=MEMORY)
        self._spare = silence(0)
        self._now = 0.0  # the end of the latest chunk
        self._pending: Heard | None = None
        self._is_put_off = False  # the speech in progress was not decoded at its pause
        self._last_speech = self._last_talk = -math.inf
        self._last_peak = 0.0

    def listen(self, listen: Listen) -> None:
        if listen.is_off:
            self.reset()
        else:
            self._engine.expect(listen)
        self._listen = listen

    def played(self, block: Played) -> None:
        self.own_voice.add(block)
        self._last_speech = -math.inf  # the box has answered it, so what comes next is a new turn

    def feed(self, block: Samples, ends_at: float, behind: float = 0) -> Iterator[Heard | HeardUpTo]:
        """`behind` is how long the block has waited. A late ear decodes only what may pass the bomb."""
        if self._listen.is_off:
            return
        self._spare = np.concatenate([self._spare, block])
        while len(self._spare) >= CHUNK:
            chunk, self._spare = self._spare[:CHUNK], self._spare[CHUNK:]
            self._now = ends_at - len(self._spare) / RATE
            if heard := self._step(chunk, is_late=behind > LATE):
                yield heard
            if heard or self._endpointer.chunks % REPORT_EVERY[self._listen.answers] == 0:
                yield HeardUpTo(self._settled())

    def _step(self, chunk: Samples, *, is_late: bool) -> Heard | None:
        endpointer = self._endpointer
        self._chunks.append(chunk)
        self.delay.feed(chunk, self._now)
        endpointer.feed(chunk)
        if not endpointer.in_speech:
            return None
        if endpointer.quiet_chunks == PAUSE:
            # Decoding early gains nothing if the sound is already waiting, or the box is only between two words.
            self._is_put_off = is_late or self.own_voice.goes_on_after(self._now - PAUSE * CHUNK_SECONDS)
            self._pending = None if self._is_put_off else self._decode(endpointer.span())
        if endpointer.quiet_chunks < END:
            return None
        span = endpointer.span()
        if self._is_put_off:
            self._pending = self._skip(span) if is_late and not self.fuse_is_burning else self._decode(span)
        endpointer.close()
        heard, self._pending = self._pending, None
        return heard and self._in_context(heard, span.peak)

    def _settled(self) -> float:
        """No speech that is still to be reported can have finished before this."""
        if not self._endpointer.in_speech:
            return self._now
        span = self._endpointer.span()
        began, ended = self._time_of(span.start), self._time_of(span.end)
        return began if self.own_voice.could_be_heard(ended, ended) else ended  # it may hide a word's end

    def _skip(self, span: Span) -> Heard | None:
        """Unless it was the box, it counts as talk, so that the rest of its sentence is no command."""
        began, ended = self._time_of(span.start), self._time_of(span.end)
        return None if self.own_voice.could_be_heard(began, ended) else Heard(ended, began, {})

    def _decode(self, span: Span) -> Heard | None:
        if not span.stands_out:
            return None
        first = max(span.start - LEAD, self._endpointer.chunks - len(self._chunks))
        sound = np.concatenate(list(self._chunks)[first - self._endpointer.chunks :])
        origin, start, end = self._time_of(first), span.start - first, span.end - first
        overlapped = self.own_voice.could_be_heard(self._time_of(span.start), self._time_of(span.end))
        if overlapped:
            sound = self.own_voice.remove(sound, origin)
            if (other_voice := self._second_look.find(sound, self._endpointer.room)) is None:
                return None
            start, end = other_voice.start, other_voice.end
        if end - start < SHORTEST:
            return None
        heard = Heard(origin + end * CHUNK_SECONDS, origin + start * CHUNK_SECONDS, {}, over_own_voice=overlapped)
        if end - start > (LONGEST_ANSWER if self._listen.answers else LONGEST_COMMAND):
            return heard
        clip = sound[max(0, start - LEAD) * CHUNK : (end + PAUSE) * CHUNK]
        return replace(heard, candidates=self._engine.hear(without_ticks(clip)))

    def _in_context(self, heard: Heard, peak: float) -> Heard | None:
        candidates, noise = heard.candidates, self._endpointer.room / peak
        if peak > ANOTHER_SPEAKER * self._last_peak:
            self._last_speech = self._last_talk = -math.inf
        self._last_peak = peak
        if heard.began < self._last_talk + SAME_SENTENCE:
            candidates = {}
        is_talk = sum(candidates.values()) < MOSTLY_TALK
        if heard.began < self._last_speech + HARD_ON_ITS_HEELS or noise > FAINT:
            candidates = {text: share for text, share in candidates.items() if share >= PLAIN}
        if heard.began < self._last_speech + IN_CONVERSATION and not self._listen.answers:
            candidates = {text: share**DOUBT for text, share in candidates.items()}
        self._last_speech = heard.at
        if is_talk and heard.at - heard.began > SAME_SENTENCE:
            self._last_talk = heard.at
        return replace(heard, candidates=candidates, noise=noise) if candidates else None

    def _time_of(self, chunk: int) -> float:
        return self._now - (self._endpointer.chunks - chunk) * CHUNK_SECONDS
