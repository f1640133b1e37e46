"""Piper's process."""

import contextlib
import json
import os
import threading
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from typing import Any

import numpy as np
import soundfile
from onnxruntime import RunOptions
from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

from companion.support.memory import give_back_memory
from companion.support.networks import open_session, tidying
from companion.support.workers import parent
from companion.voice.jobs import DROP, DROPPED, Job
from companion.voice.vowels import without_stray_rs

NATURAL_SPEED = 165  # words a minute
PEAK = 0.9
LULL = 2.0  # seconds

Jobs = SimpleQueue[tuple[Job, RunOptions] | None]  # None when the parent has gone


class Piper:
    def __init__(self, model: str) -> None:
        """Piper's own loader would take every core, and keep the memory of the longest phrase ever said."""
        config = json.loads(Path(f"{model}.json").read_bytes())
        self._session = open_session(Path(model), keeps_memory=True)
        self._voice = PiperVoice(self._session, PiperConfig.from_dict(config))
        self._adds_an_r = config.get("dataset") == "ljspeech"

    def save(self, job: Job, run: RunOptions) -> None:
        # After a space, the first consonant is clearer.
        sound = self._sound_of(f" {self.phonemes(job.text)}", job.speed, run)
        soundfile.write(job.path, PEAK * sound / np.abs(sound).max(), self._voice.config.sample_rate, format="WAV")

    def rest(self) -> None:
        """Give back the memory that a run of phrases has needed."""
        self._sound_of(" ", NATURAL_SPEED, tidying())
        give_back_memory()

    def phonemes(self, text: str) -> str:
        return without_stray_rs(text, self._as_espeak_has_it) if self._adds_an_r else self._as_espeak_has_it(text)

    def _sound_of(self, phonemes: str, speed: int, run: RunOptions) -> np.ndarray:
        self._voice.session = SimpleNamespace(run=partial(self._session.run, run_options=run))  # Piper passes none
        # With no randomness, a line that passed the clarity check always sounds that way.
        how = SynthesisConfig(length_scale=NATURAL_SPEED / speed, noise_scale=0, noise_w_scale=0)
        return np.asarray(self._voice.phoneme_ids_to_audio(self._voice.phonemes_to_ids(list(phonemes)), how))

    def _as_espeak_has_it(self, text: str) -> str:
        return " ".join(map("".join, self._voice.phonemize(text)))


load = lru_cache(1)(Piper)


def receive(connection: "Connection[Any, Any]", jobs: Jobs) -> None:
    """On a thread of its own, so that it can stop a network that is running."""
    run = RunOptions()
    with contextlib.suppress(EOFError, OSError):
        while True:
            if (message := connection.recv()) == DROP:
                run.terminate = True
            else:
                run = RunOptions()
                jobs.put((message, run))
    jobs.put(None)


def next_of(jobs: Jobs, piper: Piper | None) -> tuple[Job, RunOptions] | None:
    try:
        return jobs.get(timeout=LULL)
    except Empty:
        if piper:
            piper.rest()  # only now, since taking the memory again for each phrase would slow a run of them
        return jobs.get()


def main() -> None:
    os.nice(10)  # the ear comes first
    jobs, piper = Jobs(), None
    with parent() as connection:
        threading.Thread(target=receive, args=(connection, jobs), daemon=True).start()
        while work := next_of(jobs, piper):
            job, run = work
            try:
                piper = load(job.voice)
                piper.save(job, run)
            except Exception as error:  # onnxruntime's errors share no narrower base
                connection.send(DROPPED if run.terminate else f"Piper could not use that model: {error}")
            else:
                connection.send(None)


if __name__ == "__main__":
    main()
