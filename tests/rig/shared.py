"""Recordings and a test model that are not ours to commit. They live beside the checkout."""

from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
SHARED = PROJECT.parent / "shared"


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs ../shared/{name}")
    return SHARED / name


def vosk_model():
    return shared("vosk-model-standin-en")


def engine_flags(name):
    return ["--engine", name, *(["--model", str(vosk_model())] if name == "vosk" else [])]
