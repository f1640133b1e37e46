"""Blocks of sound go in, and timed candidates come out. It has no threads and reads no clock.

While a round wants answers, the network looks at the last two seconds whenever somebody speaks, and each answer that
it finds is read once. Any other speech is read whole when it is over, since it may be a command.
What the candidates are worth is for the referee to say.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from companion.english.grammar import is_an_opening
from companion.english.talk import core, is_an_answer_of_several_words, is_led_in, sole_word
from companion.hearing.conversation import Conversation
from companion.hearing.delay import DelayFinder
from companion.hearing.echo import OwnVoice
from companion.hearing.encoder import WINDOW, Stretch, Window, load_encoder
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS, CLEAR_OF_ROOM, Endpointer, Span, level, peak_level
from companion.hearing.engine import Engine
from companion.hearing.own_words import OwnWords, SpeechNews
from companion.hearing.tape import Tape
from companion.messages.effects import Listen
from companion.messages.inputs import Heard, HeardUpTo
from companion.messages.sound import Played
from companion.support.audio import RATE, Samples, silence
from companion.words.lexicon import load_lexicon

# In chunks of 32 ms.
PAUSE = 2  # of quiet, after which the network looks
END = {True: 7, False: 14}  # of quiet that ends speech, by whether a round is on; "ready, no wait" has a pause in it
HOP, SECOND_LOOK = 7, 3  # between looks: in unbroken talk, and at something that may be an answer
LEAD = 12  # what the network hears before a long sentence
WIDEST = {True: 140, False: 185}  # and the most that it hears, by whether a round is on
TAPE = max(WIDEST.values())
REPORT_EVERY = {True: 4, False: 16}  # by whether a bang may be waiting

# In seconds.
SHORTEST, LONGEST_IN_A_ROUND, LONGEST = 0.09, 2.4, 5.0  # of a command; anything longer is talk
RIPE = 0.4  # after an answer, by when what follows it has shown whether it was one
RINGING = 0.15  # for which a room seems to prolong a word
IN_CONVERSATION = 3.0  # speech so soon after other speech may not be meant for the box
BUSY = 0.2  # behind the microphone; a look then waits one hop for newer sound, so a slow machine takes fewer
LATE = 1.0  # likewise; the ear must then catch up, so as to be in time for the bang

# The network's chance that something is an answer.
SURE = 0.93  # it is reported as soon as it is over, before what follows has been heard
CLEAR = 0.7  # it is not doubted
LIKELY = 0.5  # outside a round, it is read as a lone word
POSSIBLE = 0.25  # it is reported

DOUBT = 0.4  # of speech in a conversation, or of a word that the network did not mark


class Ear:
    def __init__(self, engine: Engine) -> None:
        load_encoder()  # now, so that the first word does not wait for it
        self._engine = engine
        self._endpointer, self._cleaned_endpointer = Endpointer(), Endpointer()
        self._conversation = Conversation()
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
        self._conversation.forget()
        self._tape, self._spare = Tape(self.own_voice, TAPE), silence(0)
        self._now = 0.0  # the end of the latest chunk
        self._next_look = self._second_look = math.inf  # chunks' numbers
        self._examined_to = self._reported_to = -math.inf

    def listen(self, listen: Listen) -> None:
        if listen.is_off:
            self.reset()
        else:
            self._engine.expect(listen)
        self._listen = listen

    def played(self, block: Played) -> None:
        self.own_voice.add(block)
        self._conversation.forget()  # the box has answered it, so what comes next is a new turn

    def note_speech(self, news: SpeechNews) -> None:
        """Tells the ear what the box is saying, so that none of it is reported as an answer."""
        self._own_words.note(news, self._now)

    def feed(self, block: Samples, ends_at: float, behind: float = 0) -> Iterator[Heard | HeardUpTo]:
        """`behind` is how long the block has waited. A late ear reads only what may pass the bomb."""
        if self._listen.is_off:
            return
        self._spare = np.concatenate([self._spare, block])
        while len(self._spare) >= CHUNK:
            chunk, self._spare = self._spare[:CHUNK], self._spare[CHUNK:]
            self._now = ends_at - len(self._spare) / RATE
            yield from (heard := list(self._step(chunk, behind)))
            if heard or self._endpointer.chunks % REPORT_EVERY[self._listen.answers] == 0:
                yield self._progress()

    def _step(self, chunk: Samples, behind: float) -> Iterator[Heard]:
        endpointer = self._endpointer
        self.delay.feed(chunk, self._now)
        endpointer.feed(chunk)
        self._tape.add(chunk)
        is_speech = endpointer.in_speech and endpointer.quiet_chunks == 0
        if is_speech and not self.own_voice.could_be_heard(self._now, self._now):
            self._conversation.note(self._now, level(chunk))
        if endpointer.in_speech and endpointer.quiet_chunks >= END[self._listen.answers]:
            span = endpointer.span()
            endpointer.close()
            yield from self._at_the_end(span, is_late=behind > LATE)
        elif self._is_time_to_look(is_busy=behind > BUSY) and behind <= LATE:
            yield from self._answers_in(self._tape.window(WINDOW // CHUNK, self._now))

    def _is_time_to_look(self, *, is_busy: bool) -> bool:
        endpointer = self._endpointer
        if not self._listen.answers:
            self._next_look = self._second_look = math.inf
        elif endpointer.in_speech and endpointer.span().stands_out:
            wait = 0 if endpointer.quiet_chunks == PAUSE else HOP
            self._next_look = min(self._next_look, endpointer.chunks + wait)
        reached = endpointer.chunks - (HOP if is_busy else 0)
        if reached >= self._second_look:
            return True
        # Taking out the box's voice is dear, so new speech waits until it has finished.
        return reached >= self._next_look and not self.own_voice.could_be_heard(self._now, self._now)

    def _at_the_end(self, span: Span, *, is_late: bool) -> Iterator[Heard]:
        self._next_look = math.inf
        if not span.stands_out or (is_late and not self.fuse_is_burning):
            return
        wanted = max(WINDOW // CHUNK, self._endpointer.chunks - span.start + LEAD)
        window = self._tape.window(min(wanted, WIDEST[self._listen.answers]), self._now)
        speech = self._without_own_voice(Stretch(self._time_of(span.start), self._time_of(span.end)), window)
        if speech is None or self._is_reported(speech):
            return
        if self._listen.answers:
            yield from self._answers_in(window.up_to(speech.ended + RIPE), can_look_again=not is_late)
        longest = LONGEST_IN_A_ROUND if self._listen.answers else LONGEST
        if SHORTEST < speech.ended - speech.began < longest and not self._is_reported(speech):
            yield from self._read_whole(speech, window)

    def _is_reported(self, speech: Stretch) -> bool:
        return speech.ended < self._reported_to + RINGING

    def _answers_in(self, window: Window, *, can_look_again: bool = True) -> Iterator[Heard]:
        """One that the network is not yet sure of gets another look, once more has been heard."""
        examined_to, self._examined_to = self._examined_to, self._now - RIPE
        self._next_look = self._second_look = math.inf
        for answer in window.answers():
            is_new = answer.ended > examined_to - RINGING and answer.began + SHORTEST > self._reported_to
            if not is_new or answer.chance < POSSIBLE or self._noise(answer, window) > 1 / CLEAR_OF_ROOM:
                continue
            chance = self._chance_in_context(answer, window)
            is_settled = chance >= SURE and self._is_over(answer)
            if can_look_again and not is_settled and answer.ended > self._examined_to:
                self._second_look = self._endpointer.chunks + SECOND_LOOK
            elif heard := self._read(answer, window, is_an_answer=True):
                self._reported_to = answer.ended
                yield replace(heard, doubt=0 if chance >= CLEAR else 1 - chance)

    def _is_over(self, answer: Stretch) -> bool:
        """The network can be sure of "correct" when the rest of "correctly" is yet to come."""
        is_quiet = not self._endpointer.in_speech or self._endpointer.quiet_chunks >= PAUSE
        return is_quiet or answer.ended < self._now - RINGING

    def _chance_in_context(self, answer: Stretch, window: Window) -> float:
        return self._conversation.chance_in_context(answer.chance, answer.began, peak_level(window.sound_of(answer)))

    def _read_whole(self, speech: Stretch, window: Window) -> Iterator[Heard]:
        chance = max((answer.chance for answer in window.answers() if speech.overlap(answer) > 0.5), default=0)
        if self._listen.answers and chance >= POSSIBLE:
            return  # it will be reported as an answer, if it is one
        heard = self._read(speech, window, is_an_answer=chance > LIKELY)
        if heard is None or not (heard.candidates or heard.transcript):
            return
        is_partly_reported = self._reported_to > speech.began + SHORTEST
        if is_partly_reported and not is_led_in(heard.transcript):  # "I've got it" may have passed for the answer
            return
        if self._follows_talk(speech):
            heard = replace(heard, doubt=DOUBT)
        if self._listen.answers:
            yield self._as_unmarked(heard, speech, window)  # an answer within it may still await its second look
        else:
            self._reported_to = speech.ended
            yield heard

    def _follows_talk(self, speech: Stretch) -> bool:
        return self._conversation.seconds_of_talk(speech.began - IN_CONVERSATION, speech.began - RINGING) > SHORTEST

    def _as_unmarked(self, heard: Heard, speech: Stretch, window: Window) -> Heard:
        """Talk or a laugh may read like a word, so the network decides what is an answer. But it may miss one."""
        if is_an_answer_of_several_words(heard.transcript, load_lexicon()):
            return heard
        if sole_word(core(heard.transcript), load_lexicon()):  # in a voice unlike any it has met
            return replace(heard, doubt=1 - self._chance_in_context(replace(speech, chance=1 - DOUBT), window))
        kept = {text for text in heard.candidates if " " in text or text in self._listen.phrases}
        return replace(heard, candidates={text: heard.candidates[text] for text in sorted(kept)})

    def _read(self, stretch: Stretch, window: Window, *, is_an_answer: bool) -> Heard | None:
        guess = self._engine.hear(window.speech(stretch, is_an_answer=is_an_answer))
        # By its middle, so that a player may repeat a clue as soon as the box has finished it.
        if self._listen.answers and self._own_words.explain(guess.shares, (stretch.began + stretch.ended) / 2):
            return None
        if is_an_opening(guess.transcript) and not self._follows_talk(stretch):  # "um" starts no conversation
            self._conversation.overlook(stretch.began - RINGING)
        return Heard(
            stretch.ended,
            stretch.began,
            guess.shares,
            transcript=guess.transcript,
            over_own_voice=self.own_voice.could_be_heard(stretch.began, stretch.ended),
            noise=self._noise(stretch, window),
            is_garbled=guess.is_garbled,
        )

    def _without_own_voice(self, speech: Stretch, window: Window) -> Stretch | None:
        """What is left of it, if the box was speaking too."""
        if not self.own_voice.could_be_heard(speech.began, speech.ended):
            return speech
        began = max(window.began, speech.began - LEAD * CHUNK_SECONDS)
        rest = self._cleaned_endpointer.find(window.sound_of(Stretch(began, self._now)), self._endpointer.room)
        if rest is None:
            return None
        return Stretch(began + rest.start * CHUNK_SECONDS, began + rest.end * CHUNK_SECONDS)

    def _noise(self, stretch: Stretch, window: Window) -> float:
        """The room's level, as a share of the speaker's."""
        return self._endpointer.room / peak_level(window.sound_of(stretch))

    def _progress(self) -> HeardUpTo:
        """The bang waits for a word that may be over. It does not wait for one that talk may be hiding."""
        endpointer = self._endpointer
        if not endpointer.in_speech:
            return HeardUpTo(self._now if self._second_look == math.inf else self._examined_to)
        span = endpointer.span()
        began, ended = self._time_of(span.start), self._time_of(span.end)
        settled = began if self.own_voice.could_be_heard(ended, ended) else ended - RINGING  # it may hide a word's end
        return HeardUpTo(settled, max(began, self._examined_to - RINGING) if self._listen.answers else None)

    def _time_of(self, chunk: int) -> float:
        return self._now - (self._endpointer.chunks - chunk) * CHUNK_SECONDS
