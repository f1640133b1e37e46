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
from companion.hearing.moonshine.search import Effort, Search
from companion.hearing.moonshine.weighing import Evidence, Scales
from companion.messages.effects import Listen
from companion.messages.inputs import Candidates
from companion.words.lexicon import Lexicon

PREAMBLE, PREAMBLE_FILE = "The word is", Path(__file__).with_name("preamble.flac")
CLOSING_SILENCE = 0.2  # seconds; without it the model expects the sentence to go on

FOR_AN_ANSWER = Effort(width=16, depth=6.5)
FOR_A_SECOND_OPINION = Effort(width=8, depth=6.5)
FOR_A_COMMAND = Effort(width=16, depth=9, places_for_phrases=8)  # deep, as an expected phrase may come from far behind


class MoonshineEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        self._lexicon, self._preamble = lexicon, read_sound(PREAMBLE_FILE)
        self._search = Search(Network(folder or embedded_folder()))
        self._words = vocabulary.of_words(lexicon)
        self.expect(Listen(answers=True))

    def expect(self, listen: Listen) -> None:
        self._wants_answers = listen.answers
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
            effort = FOR_AN_ANSWER if self._wants_answers else FOR_A_COMMAND
            reading = self._search.read(np.concatenate([self._preamble, sound]), vocabularies, effort, PREAMBLE)
        else:
            effort = FOR_A_SECOND_OPINION if self._wants_answers else FOR_A_COMMAND
            reading = self._search.read(sound, vocabularies, effort)
        return self._scales.evidence(reading)
