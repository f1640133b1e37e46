"""Moonshine as an engine: one or two readings of each clip.

The model learnt from running speech, so it takes a lone word for the start of a sentence: "okay", "well", a name.
An answer is therefore read after a recording of "The word is", which makes it expect any one word. A command
is read as it stands. If the first reading leaves a doubt, the clip is read the other way too.
"""

from pathlib import Path

import numpy as np

from companion.audio import Samples, read_sound, silence
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.network import Network, embedded_folder
from companion.hearing.moonshine.search import Search
from companion.hearing.moonshine.weighing import Evidence, Scales
from companion.host.effects import Listen
from companion.words.lexicon import Lexicon
from companion.words.referee import Candidates

PREAMBLE, PREAMBLE_FILE = "The word is", Path(__file__).with_name("preamble.flac")
PLACES_FOR_COMMANDS = 8
CLOSING_SILENCE = 0.2  # seconds; without it the model expects the sentence to go on


class MoonshineEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        self._lexicon, self._preamble = lexicon, read_sound(PREAMBLE_FILE)
        self._search = Search(Network(folder or embedded_folder()))
        self._words = vocabulary.of_words(lexicon)
        self.expect(Listen(answers=True))

    def expect(self, listen: Listen) -> None:
        self._wants_answers = listen.answers
        self._search.places_for_phrases = 0 if listen.answers else PLACES_FOR_COMMANDS
        self._scales = Scales(self._lexicon, self._words, listen)

    def hear(self, clip: Samples) -> Candidates:
        sound = np.concatenate([clip / np.float32(2 * np.abs(clip).max() + 1e-9), silence(CLOSING_SILENCE)])
        first = self._read(sound, as_a_word=self._wants_answers)
        if self._scales.is_clear(first):
            return self._scales.shares(first)
        return self._scales.shares(first, self._read(sound, as_a_word=not self._wants_answers))

    def _read(self, sound: Samples, *, as_a_word: bool) -> Evidence:
        vocabularies = [self._scales.phrases, self._words]
        if as_a_word:
            reading = self._search.read(np.concatenate([self._preamble, sound]), vocabularies, PREAMBLE)
        else:
            reading = self._search.read(sound, vocabularies)
        return self._scales.evidence(reading)
