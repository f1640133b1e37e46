from contextlib import closing

import numpy as np
import pytest

from companion.devices.soundcard.mixer import Mixer
from companion.devices.soundcard.sounds import FIZZ_SECONDS, notes, sound_of, tick
from companion.hearing.conditioning import Conditioner
from companion.messages.effects import Cue, Sound, Ticking
from companion.support.loudness import USUAL, loudness
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import SPEECH_RATE, Voice


def decibels(ratio):
    return 20 * np.log10(ratio)


def test_a_kilohertz_tone_is_as_loud_as_its_rms_and_a_hum_much_quieter():
    tone, hum = (notes([(pitch, 1)], 48_000) for pitch in (1000, 100))
    assert loudness(tone, 48_000) == pytest.approx(tone.std(), rel=0.02)
    assert decibels(loudness(hum, 48_000) / hum.std()) == pytest.approx(-19.1, abs=0.3)


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
@pytest.mark.parametrize("cue", Cue)
def test_every_sound_is_about_as_loud_as_the_others_and_none_clips(cue, rate):
    sound = sound_of(cue, rate)
    assert abs(decibels(loudness(sound, rate) / USUAL)) < 2.5
    assert np.abs(sound).max() < 1


@pytest.mark.parametrize("name", ["en-us", "piper"])
def test_speech_is_as_loud_as_the_sounds(name, request):
    if name == "piper":
        request.getfixturevalue("piper")
    with closing(SpeechCache(Voice(name))) as voice:
        for phrase in ("Ann.", "Not at the start.", "Whoever holds the bomb takes the card."):
            assert abs(decibels(loudness(voice.sound_of(phrase), SPEECH_RATE) / USUAL)) < 2.5


def fizz_from_the_speaker(rate):
    """All that it plays for a burning fuse but the ticks, over three loops."""
    mixer = Mixer(rate)
    mixer.obey(Ticking(on=True))
    sound, _ = mixer.render(3 * FIZZ_SECONDS * rate, now=0)
    return sound - np.resize(tick(rate), len(sound))


@pytest.mark.parametrize("rate", [22_050, 32_000, 44_100, 48_000])
def test_the_fuse_fizzes_where_the_ear_cannot_hear_it(rate):
    fizz = fizz_from_the_speaker(rate)
    as_the_ear_has_it, _ = Conditioner().feed(np.pad(fizz, (rate, 0))[:, np.newaxis], rate, 0)
    assert -18 < decibels(loudness(fizz, rate) / USUAL) < -6
    assert np.abs(as_the_ear_has_it).max() < 1e-5  # a third of the least step of 16-bit sound


@pytest.mark.parametrize("rate", [8000, 16_000])
def test_a_speakerphone_that_cannot_play_the_fizz_plays_only_the_ticks(rate):
    assert not fizz_from_the_speaker(rate).any()


def test_the_ear_is_not_asked_to_subtract_the_fizz():
    mixer = Mixer(48_000)
    mixer.obey(Ticking(on=True))
    mixer.obey(Sound(Cue.PASS))
    _, (played,) = mixer.render(24_000, now=0)
    assert not played.sound[len(sound_of(Cue.PASS, 48_000)) :].any()


def test_the_fuse_sounds_the_same_late_as_early():
    mixer = Mixer(48_000)
    mixer.obey(Ticking(on=True))
    first, *_, last = (mixer.render(4 * 48_000, now)[0] for now in range(0, 60, 4))
    assert first.any()
    assert np.array_equal(first, last)
