"""Synthetic players."""

import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import numpy as np

from companion.support.audio import read_sound
from companion.voice.synthesiser import Voice

FLITE = ("rms", "slt", "awb", "kal16")
ESPEAK = ("en-us", "en-gb-x-rp")
PIPER = "piper"  # needs its model


@lru_cache(500)
def spoken(text, voice="rms"):
    """The text at 16 kHz, with no silence round it."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        if voice in FLITE:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", wav.name], check=True)
        elif voice == PIPER:
            command = [sys.executable, "-m", "piper_tts", "-m", Voice(PIPER).piper_model, "-f", wav.name]
            subprocess.run(command, input=text.encode(), check=True, capture_output=True)
        else:
            subprocess.run(["espeak-ng", "-v", voice, "-s", "150", "-w", wav.name, text], check=True)
        return trimmed(read_sound(Path(wav.name)))


def trimmed(sound):
    audible = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 100)
    return sound[max(0, audible[0] - 160) : audible[-1] + 160] * np.float32(0.4 / np.abs(sound).max())


def in_a_room(sound, seed=0):
    """With a second of faint hiss on each side."""
    padded = np.pad(sound, 16_000)
    return (padded + np.random.default_rng(seed).normal(0, 3e-4, len(padded))).astype(np.float32)
