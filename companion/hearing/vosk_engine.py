"""Vosk, with a grammar of everyday words so that a wrong word has somewhere to go."""

import json
import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import vosk

from companion.audio import RATE, Samples
from companion.english.talk import FILLERS, TABLE_TALK, core, sole_word
from companion.errors import UserError
from companion.messages.effects import Listen
from companion.messages.inputs import Candidates
from companion.models import VOSK_MODEL
from companion.paths import models_folder
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

RAREST_ZIPF = 2.8  # about 25,000 words; a grammar's cost grows with its size
REPEATS = 30
ALTERNATIVES = 20
# A grammar makes every word as likely as any other. Answers lean to familiar words, though less than text does.
FREQUENCY_WEIGHT, PHRASE_ZIPF = 0.5, 6.0
TALK_PRIOR = 10 ** (FREQUENCY_WEIGHT * PHRASE_ZIPF)
UNKNOWN = "[unk]"


class VoskEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        folder = folder or models_folder() / VOSK_MODEL.name
        if not folder.is_dir():
            raise UserError(f"Vosk's model is not in {folder.parent}; run `companion fetch`, or give --model")
        if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
            raise UserError(f"{folder} is not a Vosk model: it has no am/final.mdl")
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # vosk raises nothing narrower
            raise UserError(f"{folder} holds a damaged Vosk model") from error
        self._lexicon = lexicon
        forms = (form for entry in lexicon if entry.zipf >= RAREST_ZIPF for form in entry.written)
        self._words = [text for text in (*forms, *sorted(FILLERS)) if self._can_say(text)]
        if not any(map(self._can_say, TABLE_TALK)):
            raise UserError(f"{folder} is not an English Vosk model")
        self._expected: frozenset[str] | None = None
        self.expect(Listen())

    def expect(self, listen: Listen) -> None:
        if (phrases := listen.phrases | listen.own_words) == self._expected:
            return
        # Always a new recogniser: SetGrammar leaks, and can abort the process.
        sayable = [*filter(self._can_say, sorted(phrases | TABLE_TALK))]
        # A grammar is counted into bigrams. Listed once, a phrase's later words would be as unlikely as any decoy.
        grammar = [*self._words, *sayable * max(1, min(REPEATS, len(self._words) // len(sayable))), UNKNOWN]
        self._recogniser = vosk.KaldiRecognizer(self._model, RATE, json.dumps(grammar))
        self._recogniser.SetMaxAlternatives(ALTERNATIVES)
        self._expected = phrases

    def hear(self, clip: Samples) -> Candidates:
        levelled = clip * (16_000 / (np.abs(clip).max() + 1e-9))
        self._recogniser.AcceptWaveform(levelled.astype("<i2").tobytes())
        alternatives = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        best = max((alternative["confidence"] for alternative in alternatives), default=0)
        weights: dict[str, float] = defaultdict(float)
        for alternative in alternatives:
            # The "confidence" is a log likelihood.
            text = self._meaning(alternative["text"])
            prior = TALK_PRIOR if alternative["text"] in TABLE_TALK else self._prior(text)
            weights[text] += math.exp(alternative["confidence"] - best) * prior
        total = sum(weights.values())
        return {text: weight / total for text, weight in weights.items() if text}

    def _meaning(self, heard: str) -> str:
        """The word or expected phrase that was heard, or nothing for other talk."""
        text, expected = core(heard.replace(UNKNOWN, "xxx")), self._expected or ()
        if heard in expected or text in expected:
            return heard if heard in expected else text
        return sole_word(text, self._lexicon) or ""

    def _prior(self, text: str) -> float:
        is_phrase = text in (self._expected or ())
        zipf = PHRASE_ZIPF if is_phrase else self._lexicon.entry(letters(text)).zipf or RAREST_ZIPF
        return float(10 ** (FREQUENCY_WEIGHT * zipf))

    def _can_say(self, text: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in text.split())
