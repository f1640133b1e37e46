"""Whether a burst is in a voice of its own, by pyannote's model of who speaks when. The ear can do without it."""

import numpy as np
import onnxruntime

from companion.hearing.bursts import AFTER, BEFORE, Burst
from companion.hearing.endpoints import CHUNK
from companion.hearing.tape import Tape
from companion.support.audio import silence
from companion.support.errors import UserError
from companion.support.models import SPEAKERS_MODEL
from companion.support.paths import models_folder

NO_COMPANY = {"company": 0.0, "new voice": 0.0, "two voices": 0.0}

# The model gives each frame one of seven classes: nobody, one of three voices, or two of them.
VOICES = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]])
FIRST_FRAME, FRAME_STEP = 495, 270  # samples
EDGE = 5  # chunks beside the burst, which may hold its own echo
PRESENT = 12  # frames in which a voice must be heard to be in the company


class Speakers:
    def __init__(self) -> None:
        self._session: onnxruntime.InferenceSession | None = None
        if (model := models_folder() / SPEAKERS_MODEL.name / "model.onnx").is_file():
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads, options.log_severity_level, options.enable_mem_pattern = 1, 4, False
            try:
                self._session = onnxruntime.InferenceSession(model, options)
            except Exception as error:  # onnxruntime's errors share no narrower base
                raise UserError(f"{model.parent} is damaged; delete it, and run `companion fetch speakers`") from error

    @property
    def is_installed(self) -> bool:
        return self._session is not None

    def measure(self, tape: Tape, burst: Burst) -> dict[str, float]:
        first, last = min(burst.start, max(burst.start - BEFORE, tape.turn_began)), burst.end + AFTER
        if self._session is None:
            return {}
        if not (tape.voices(first, burst.start).any() or tape.voices(burst.end, last).any()):
            return NO_COMPANY
        sound = np.concatenate([tape.sound(first, last), silence(0.25)])
        classes = np.exp(self._session.run(None, {"input_values": sound[None, None]})[0][0])
        chunks = first + (FIRST_FRAME + FRAME_STEP * np.arange(len(classes))) / CHUNK
        within = classes[(chunks >= burst.start) & (chunks < burst.end)].mean(axis=0)
        around = classes[(chunks < burst.start - EDGE) | (chunks >= burst.end + EDGE)] @ VOICES
        in_company = np.sort(around, axis=0)[-PRESENT:].mean(axis=0)
        return {
            "company": 1.0,
            "new voice": float((within @ VOICES * (1 - in_company)).max()),
            "two voices": float(within[VOICES.sum(axis=1) == 2].sum()),
        }
