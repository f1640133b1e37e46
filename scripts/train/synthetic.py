"""Any word, in synthetic voices. flite and espeak are left out, so that the benchmarks can use them as strangers."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

import numpy as np
from piper_tts import PiperVoice, SynthesisConfig
from piper_tts.phonemize_espeak import EspeakPhonemizer

from companion.english import intents
from companion.english.talk import LEAD_INS, TABLE_TALK
from companion.support.audio import RATE, Samples, resample
from companion.support.networks import open_session
from companion.understanding.templates import phrases_of
from companion.words.categories import load_categories
from companion.words.lexicon import load_lexicon
from scripts.train.clips import Clip, Kind, packed, trimmed
from scripts.train.sources import CORI, JOHN, KOKORO, KOKORO_VOICES, LJSPEECH, downloaded

AMERICAN = ("en-us", "en-us", "en-us-nyc")
BRITISH = ("en-gb-x-rp", "en-gb-x-rp", "en", "en", "en-gb-scotland", "en-gb-x-gbclan", "en-gb-x-gbcwmd")
LAUGHS = ("ha", "heh", "hee", "ho", "huh")
KOKORO_RATE = 24_000
KOKORO_HELD_OUT = ("bf_alice", "bm_lewis", "af_sarah", "am_eric", "hf_beta", "if_sara")

Say = Callable[[str], Samples]


@cache
def _vocabularies() -> tuple[list[str], list[str], list[str]]:
    """Everyday words, rarer ones, and the categories' answers."""
    entries = [entry for entry in load_lexicon() if not entry.is_rude and len(entry.word) > 2]
    everyday = [entry.written[0] for entry in entries if 3.3 <= entry.zipf < 5.5 and not entry.is_name]
    rarer = [entry.written[0] for entry in entries if 2.4 <= entry.zipf < 3.3 and not entry.is_name]
    answers = sorted({answer.lower() for category in load_categories().values() for answer in category.answers})
    return everyday, rarer, [answer for answer in answers if answer.count(" ") < 2]


@cache
def _commands() -> list[list[str]]:
    """The phrases of each intent."""
    return [phrases for key in intents.BOOK if (phrases := list(phrases_of(intents.phrasings(key))))]


def _line(kind: Kind, rng: Random) -> str:
    if kind is Kind.WORD:
        return rng.choice(rng.choices(_vocabularies(), (5, 3, 2))[0])
    if kind is Kind.LEAD_IN:
        return rng.choice(sorted(LEAD_INS))
    if kind is Kind.OUTBURST:
        return " ".join([rng.choice(LAUGHS)] * rng.randint(3, 6))
    return rng.choice(sorted(TABLE_TALK) if rng.random() < 0.4 else rng.choice(_commands()))


def _clips(speaker: str, say: Say, counts: dict[Kind, int]) -> Iterator[Clip]:
    rng = Random(speaker)
    for kind, count in counts.items():
        for _ in range(count):
            text = _line(kind, rng)
            sound = trimmed(say(text + ("," if kind is Kind.LEAD_IN else rng.choice("..!!?"))))
            yield Clip(kind, packed(sound), text, speaker, is_held_out=speaker in KOKORO_HELD_OUT)


def kokoro() -> Iterator[Clip]:
    """54 voices. Those made for other languages speak English with an accent."""
    session, phonemizer, rng = open_session(downloaded(KOKORO) / "model_quantized.onnx"), EspeakPhonemizer(), Random(0)
    ids = json.loads((downloaded(KOKORO) / "tokenizer.json").read_text())["model"]["vocab"]

    def say(styles: Samples, accents: tuple[str, ...], text: str) -> Samples:
        sentences = phonemizer.phonemize(rng.choice(accents), text)
        tokens = [ids[phoneme] for sentence in sentences for phoneme in sentence if phoneme in ids]
        speed = np.array([rng.uniform(0.95, 1.3)], np.float32)
        (sound,) = session.run(None, {"input_ids": [[0, *tokens, 0]], "style": styles[len(tokens)], "speed": speed})
        return resample(sound[0], KOKORO_RATE, RATE)

    for path in sorted((KOKORO_VOICES.folder() / "kokoro.js" / "voices").glob("*.bin")):
        styles = np.fromfile(path, np.float32).reshape(-1, 1, 256)
        words, accents = {"a": (25, AMERICAN), "b": (150, BRITISH)}.get(path.name[0], (12, AMERICAN + BRITISH))
        counts = {Kind.WORD: words, Kind.SENTENCE: 2 + words // 8, Kind.LEAD_IN: 1 + words // 12, Kind.OUTBURST: 1}
        yield from _clips(path.stem, partial(say, styles, accents), counts)


def piper() -> Iterator[Clip]:
    rng = Random(0)

    def say(voice: PiperVoice, accents: tuple[str, ...], text: str) -> Samples:
        voice.config.espeak_voice = rng.choice(accents)
        manner = SynthesisConfig(length_scale=rng.uniform(0.9, 1.35))
        sound = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, manner)])
        return resample(sound, voice.config.sample_rate, RATE)

    for model, accents, words in (
        (JOHN, AMERICAN + BRITISH, 1200),
        (LJSPEECH, AMERICAN + BRITISH, 1200),
        (CORI, BRITISH, 250),
    ):
        voice = PiperVoice.load(path := downloaded(model) / f"{model.name}.onnx")
        voice.session = open_session(path)
        counts = {Kind.WORD: words, Kind.SENTENCE: words // 4, Kind.LEAD_IN: words // 12}
        yield from _clips(model.name.split("-")[1], partial(say, voice, accents), counts)
