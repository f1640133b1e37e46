"""Piper's process. It speaks the same protocol as espeak.py, with a model's path for the voice."""

import os
import wave
from functools import lru_cache
from typing import Any

from companion.support.workers import parent

NATURAL_SPEED = 165  # words a minute


@lru_cache(1)
def load(model: str) -> Any:
    import piper

    return piper.PiperVoice.load(model)


def render(text: str, model: str, speed: int, path: str) -> None:
    import piper

    # With no randomness, a line that passed the clarity check always sounds that way.
    how = piper.SynthesisConfig(length_scale=NATURAL_SPEED / speed, noise_scale=0, noise_w_scale=0)
    voice = load(model)
    with wave.open(path, "wb") as file:
        voice.synthesize_wav(text, file, how)


def main() -> None:
    os.nice(10)  # the ear comes first
    with parent() as connection:
        while True:
            job = connection.recv()
            try:
                render(*job)
            except ImportError:
                connection.send("Piper is not installed; run ./setup.sh piper")
            except Exception as error:  # onnxruntime's errors share no narrower base
                connection.send(f"Piper could not use that model: {error}")
            else:
                connection.send(None)


if __name__ == "__main__":
    main()
