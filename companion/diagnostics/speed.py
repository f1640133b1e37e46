"""How long the box keeps a table waiting, and what it asks of the machine."""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path

import numpy as np

from companion.devices.soundcard.device import SoundDevice
from companion.diagnostics.doctor import try_voice
from companion.diagnostics.speaking import Speaking
from companion.diagnostics.timed_round import MICROPHONE_RATE, TimedRound
from companion.diagnostics.usage import LoadMeter, megabytes
from companion.messages.inputs import Device
from companion.rehearsal.demo import VOICES
from companion.settings.keys import Settings
from companion.support.audio import Samples, resample
from companion.support.errors import UserError
from companion.support.memory import give_back_memory
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import SPEECH_RATE, Synthesiser, Voice

# Each answers the round's card, and is clear in the robotic voice that it falls to.
WORDS = (
    "window", "dinner", "morning", "finger", "insect", "winter", "mountain", "princess",
    "rainbow", "dinosaur", "minute", "engine", "inside", "dolphin", "painting", "pineapple",
)  # fmt: skip
TALK = (
    "We went to the park after lunch, but it was far too cold to stay for long.",
    "Somebody has left the back door open, and now the cat is out on the wall.",
    "Your uncle told me that story last summer, when we were all at the coast.",
    "There are some more apples on the shelf, if anybody would care for one.",
)
PHRASES = (
    "It's your turn.",
    "That word has been said.",
    "Here is the next card.",
    "Shall we play again?",
    "Well done!",
)
QUIET_SECONDS, BETWEEN_WORDS = 15, 1.5
LOUDNESS = 0.6  # of a player, as a share of full scale

Row = tuple[str, str]


def measure_speed(settings: Settings) -> Iterator[Row]:
    """Every process of a real box is running meanwhile, though the microphone's sound is thrown away."""
    with ExitStack() as running:
        # An empty cache, so that each phrase is really made.
        folder = running.enter_context(tempfile.TemporaryDirectory())
        speech_cache = running.enter_context(closing(SpeechCache(_usable_voice(settings), Path(folder))))
        running.enter_context(Speaking(speech_cache, settings.speaker, settings.options.volume))
        microphone = SoundDevice(Device.MICROPHONE, settings.microphone, lambda _: None, lambda _: None)
        running.callback(microphone.stop)
        microphone.start()
        microphone.known.wait()
        # An error's own words may hold a path.
        try:
            yield _time_the_voice(speech_cache)
        except UserError:
            yield "phrase", "not measured, since the voice failed"
        try:
            yield from _time_a_round(settings)
        except UserError:
            yield "wait", "not measured, since the recogniser or the players' voice failed"


def _usable_voice(settings: Settings) -> Voice:
    speech_cache, _ = try_voice(settings.voice)
    speech_cache.close()
    return speech_cache.voice


def _time_the_voice(speech_cache: SpeechCache) -> Row:
    speech_cache.check_voice()  # which loads it
    seconds = []
    for phrase in PHRASES:
        began = time.monotonic()
        speech_cache.prepare(phrase)
        seconds.append(time.monotonic() - began)
    engine = "Piper" if speech_cache.voice.piper_model else "espeak-ng"
    return "phrase", f"{_spread(seconds)}, for {engine} to make a new one"


def _time_a_round(settings: Settings) -> Iterator[Row]:
    words, talk = _spoken(WORDS), np.concatenate(_spoken(TALK))
    with TimedRound(settings) as game:
        give_back_memory()
        meter = LoadMeter()
        game.keep_quiet(QUIET_SECONDS)
        in_silence, meter = meter.cores(), LoadMeter()
        waits = _play_words(game, words)
        in_play, meter = meter.cores(), LoadMeter()
        game.play(talk)
        in_talk = meter.cores()
        spread = f"{_spread(waits)}, from the end of a word to its verdict; " if waits else ""
        yield "wait", f"{spread}{len(waits)} of {len(WORDS)} words passed"
        yield "load", f"{in_silence:.0%} of a core in silence, {in_play:.0%} in a round, {in_talk:.0%} in unbroken talk"
        yield "memory used", f"{megabytes():.0f} MB"


def _play_words(game: TimedRound, sounds: Sequence[Samples]) -> list[float]:
    waits = []
    for word, sound in zip(WORDS, sounds, strict=True):
        if (wait := game.answer(word, sound)) is not None:
            waits.append(wait)
        game.keep_quiet(BETWEEN_WORDS)
    return waits


def _spoken(texts: Sequence[str]) -> list[Samples]:
    with closing(Synthesiser()) as players:
        sounds = map(players.render, texts, cycle(VOICES.values()))
        return [LOUDNESS * resample(sound, SPEECH_RATE, MICROPHONE_RATE) for sound in sounds]


def _spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
