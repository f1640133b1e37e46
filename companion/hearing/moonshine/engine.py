"""Turns Moonshine's readings of a clip into fair shares for each word and phrase."""

from pathlib import Path

import numpy as np

from companion.audio import RATE, Samples, resample, silence
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.network import Network, embedded_folder
from companion.hearing.moonshine.search import Reading, Search
from companion.hearing.noise import quietened
from companion.host.effects import Listen
from companion.words.lexicon import Lexicon
from companion.words.referee import Candidates
from companion.words.spelling import letters
from companion.words.talk import TABLE_TALK, core

CLOSING_SILENCE = 0.2  # seconds; without it the model expects the sentence to go on
CLEAR = 0.7  # unless one candidate has this share, the clip gets a second, different reading
SLOWER = 0.9  # the speed of that reading
# The model learnt from running speech, where frequent words are far likelier than they are as answers.
FREQUENCY_DISCOUNT, TYPICAL_ZIPF, RAREST_ZIPF = 0.3, 4.0, 2.0
PHRASE_BONUS = 3.0  # for what makes sense now
# It also likes to write one word as several, so its own transcript counts for less than it claims.
TALK_WEIGHT = {1: 0.02, 2: 0.1}  # by number of words; longer ones count in full
OPENING_WORD_WEIGHT = 0.02  # of "today", when the transcript is "today we go"
NOTHING = 1e-7  # the probability that any reading must beat
SMALLEST_SHARE = 1e-4


class MoonshineEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._search = Search(Network(folder or embedded_folder()))
        self._words = vocabulary.of_words(lexicon)
        self.expect(Listen())

    def expect(self, listen: Listen) -> None:
        self._expected = phrases = listen.phrases
        self._phrases = vocabulary.of_phrases(phrases | TABLE_TALK, self._lexicon)

    def hear(self, clip: Samples) -> Candidates:
        shares = self._shares(self._read(clip))
        is_talk = sum(shares.values()) < 1 - CLEAR
        if max(shares.values(), default=0) < CLEAR and not is_talk:
            second = self._shares(self._read(resample(quietened(clip), RATE * SLOWER, RATE)))
            shares = {text: (shares.get(text, 0) + second.get(text, 0)) / 2 for text in shares | second}
        return {text: share for text, share in shares.items() if share >= SMALLEST_SHARE}

    def _read(self, clip: Samples) -> Reading:
        levelled = clip / np.float32(2 * np.abs(clip).max() + 1e-9)
        return self._search.read(np.concatenate([levelled, silence(CLOSING_SILENCE)]), [self._phrases, self._words])

    def _shares(self, reading: Reading) -> dict[str, float]:
        found, talk = dict(reading.found), NOTHING
        said = core(reading.transcript)
        if known := self._phrases.meaning(said) or self._words.meaning(said):
            # This catches "brick! brick!" and "yes please", which the vocabularies do not spell out.
            found[known] = max(found.get(known, 0), reading.transcript_probability)
        else:
            talk += reading.transcript_probability * TALK_WEIGHT.get(len(said.split()), 1)
        if " " in said and (opening := said.split()[0]) in found:
            found[opening] *= OPENING_WORD_WEIGHT
        weighted = {text: probability * self._prior(text) for text, probability in found.items()}
        total = talk + sum(weighted.values())
        return {text: weight / total for text, weight in weighted.items() if not self._is_talk(text)}

    def _is_talk(self, text: str) -> bool:
        return text in TABLE_TALK and text not in self._expected

    def _prior(self, text: str) -> float:
        if text in self._expected:
            return PHRASE_BONUS
        if text in TABLE_TALK:
            return 1.0
        zipf = max(self._lexicon.entry(letters(text)).zipf, RAREST_ZIPF)
        return float(10 ** (FREQUENCY_DISCOUNT * (TYPICAL_ZIPF - zipf)))
