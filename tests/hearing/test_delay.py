from random import Random

import numpy as np
import pytest

from companion.devices.soundcard.sounds import tick
from companion.hearing.delay import USUAL, DelayFinder
from companion.hearing.echo import OwnVoice
from companion.hearing.endpoints import CHUNK
from companion.messages.sound import Played
from companion.support.audio import RATE, silence
from tests.rig.voices import spoken

LINES = ["Green", "Queen", "We have had coffee"]
PLAYERS = ["coffee", "weekend", "My sister is coming for lunch on Sunday"]


def lags_learnt(seed, delays):
    """The fuse ticks throughout. The box says a line, which is heard so much later, and then somebody speaks."""
    rng, own_voice, lags = Random(seed), OwnVoice(), []
    finder, now = DelayFinder(own_voice), 0
    for delay in delays:
        line, reply = spoken(rng.choice(LINES) if now else "Here is your card", "slt"), spoken(rng.choice(PLAYERS))
        pause = silence(rng.uniform(1, 4))
        players = np.concatenate([np.zeros_like(line), silence(delay + rng.uniform(0.3, 1.5)), reply, pause])
        players = players[: len(players) // CHUNK * CHUNK]
        played = np.resize(tick(RATE), now + len(players))[now:] + np.pad(line, (0, len(players) - len(line)))
        heard = players + np.roll(played, round(delay * RATE))
        for start in range(0, len(heard), CHUNK):
            if start < len(line):
                own_voice.add(Played(now / RATE, played[start : start + CHUNK], RATE))
            now += CHUNK
            finder.feed(heard[start : start + CHUNK], now / RATE)
            lags.append(own_voice.lag)
    return list(dict.fromkeys(lags))


@pytest.mark.parametrize("seed", range(8))
def test_ticks_and_talk_never_make_a_prompt_speaker_seem_late(seed):
    assert lags_learnt(seed, [0.1] * 12) == [0]


@pytest.mark.parametrize("seed", range(4))
def test_nor_a_late_one_seem_later_or_sooner(seed):
    assert lags_learnt(seed, [2 + USUAL] * 8) == [0, 2]


def test_a_speaker_whose_delay_changes_is_followed():
    assert lags_learnt(0, [1 + USUAL] * 2 + [2.5 + USUAL] * 2 + [0.5 + USUAL] * 2) == [0, 1, 2.5, 0.5]
