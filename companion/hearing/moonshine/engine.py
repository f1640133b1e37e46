"""Moonshine as an engine: one or two readings of each clip.

The model learnt from running speech, so it takes a lone word for the start of a sentence: "okay", "well", a name.
An answer is therefore read after a recording of "The word is", which makes it expect any one word. A command
is read as it stands. If the first reading leaves a doubt, the clip is read the other way too.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from companion.english.talk import core, is_lead_in, may_be_led_in
from companion.hearing.guess import Guess
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.network import Decoder, Network, embedded_folder
from companion.hearing.moonshine.search import Effort, Reading, Rows, Search
from companion.hearing.moonshine.weighing import MURMURS, Scales
from companion.messages.effects import Listen
from companion.support.audio import Samples, read_sound, silence
from companion.words.lexicon import Lexicon

PREAMBLE, PREAMBLE_FILE = "The word is", Path(__file__).with_name("preamble.flac")
CLOSING_SILENCE = 0.1  # seconds; without it the model expects the sentence to go on
UNPROMISING = 0.15  # if no first token is likelier than this, the second reading starts at once, on another core

FOR_AN_ANSWER = Effort(width=24, depth=4.2)
FOR_A_SECOND_OPINION = Effort(width=12, depth=4.2)
FOR_A_COMMAND = Effort(width=16, depth=9, places_for_phrases=16)  # deep, as a phrase may come from far behind


class MoonshineEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        self._lexicon, self._preamble = lexicon, read_sound(PREAMBLE_FILE)
        self._network = Network(folder or embedded_folder())
        self._preamble_tokens = [self._network.tokens.index(f" {word}") for word in PREAMBLE.split()]
        self._search, self._words = Search(self._network.tokens), vocabulary.of_words(lexicon)
        self._other_core = ThreadPoolExecutor(1)
        self.expect(Listen(answers=True))

    def expect(self, listen: Listen) -> None:
        self._wants_answers, self._lead_ins = listen.answers, listen.lead_ins
        self._scales = Scales(self._lexicon, self._words, listen)
        self._topical = vocabulary.Vocabulary(() if listen.answers else listen.topical, {})

    def hear(self, clip: Samples) -> Guess:
        sound = np.concatenate([clip / np.float32(2 * np.abs(clip).max() + 1e-9), silence(CLOSING_SILENCE)])

        def read_the_other_way() -> Reading:
            return self._begin(sound, as_a_word=not self._wants_answers)[1]()

        promise, finish = self._begin(sound, as_a_word=self._wants_answers)
        head_start = self._other_core.submit(read_the_other_way) if promise < UNPROMISING else None
        readings = [finish()]
        if head_start or not (readings[0].is_announced or self._scales.is_clear(readings[0])):
            readings.append(head_start.result() if head_start else read_the_other_way())
        plain = (
            readings[-1].transcript if self._wants_answers else readings[0].lead_in + readings[0].transcript
        ).strip()
        readings = [reading for reading in readings if reading.is_announced] or readings
        leads_in = any(is_lead_in(reading.transcript) for reading in readings)
        return Guess(self._scales.shares(*readings), "" if core(plain) in MURMURS else plain, leads_in)

    def _begin(self, sound: Samples, *, as_a_word: bool) -> tuple[float, Callable[[], Reading]]:
        """The probability of the likeliest first token, and how to read the rest."""
        known = self._preamble_tokens if as_a_word else []
        effort = FOR_A_COMMAND if not self._wants_answers else FOR_AN_ANSWER if as_a_word else FOR_A_SECOND_OPINION
        decoder = self._network.listen(np.concatenate([self._preamble, sound]) if as_a_word else sound)
        rows = decoder.begin(known)
        return float(np.exp(rows.max())), partial(self._read, decoder, rows, known, effort)

    def _read(self, decoder: Decoder, rows: Rows, known: list[int], effort: Effort) -> Reading:
        """A transcript such as "Oh, I know, trick" is read again from after its lead-in."""
        vocabularies = [self._scales.phrases, self._words]
        reading = self._search.read(decoder, rows, vocabularies, effort, self._topical)
        pieces = [self._network.tokens[token] for token in reading.tokens]
        for cut in reversed(range(len(pieces))):
            if pieces[cut].startswith(" ") and self._leads_in(lead_in := "".join(pieces[:cut])):
                if not may_be_led_in("".join(pieces[cut:])):
                    break
                rows = decoder.begin(known + reading.tokens[:cut])
                rest = self._search.read(decoder, rows, vocabularies, effort, self._topical)
                for text, probability in reading.found.items():  # "oh, pen" may have been "open"
                    rest.found[text] += 0 if is_lead_in(text) else probability
                rest.lead_in, rest.is_announced = lead_in, " " in core(lead_in)
                return rest
        return reading

    def _leads_in(self, text: str) -> bool:
        return is_lead_in(text) if self._wants_answers else core(text) in self._lead_ins
