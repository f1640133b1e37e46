"""Runs Moonshine's encoder and decoder. Knows tensors and tokens, but no words."""

import importlib.util
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.support.audio import Samples
from companion.support.errors import UserError

START, END = 1, 2
FILES = ("encoder_model.ort", "decoder_model_merged.ort", "tokenizer.bin")

Tensors = dict[str, NDArray[np.generic]]


def embedded_folder() -> Path:
    # Found without importing the package, which would load a native library that we do not use.
    spec = importlib.util.find_spec("moonshine_voice")
    if spec is None or spec.origin is None:
        raise UserError("the moonshine-voice package is missing; run ./setup.sh")
    return Path(spec.origin).parent / "assets" / "tiny-en"


def _read_tokens(data: bytes) -> Iterator[str]:
    """Each token is its length, in one byte or two, and then its UTF-8."""
    at = 0
    while at < len(data):
        high, low = divmod(data[at], 128)
        length = low + (128 * data[at + 1] if high else 0)
        start = at + 1 + high
        at = start + length
        yield data[start:at].decode(errors="replace").replace("\N{LOWER ONE EIGHTH BLOCK}", " ")


class Network:
    def __init__(self, folder: Path) -> None:
        for name in FILES:
            if not (folder / name).is_file():
                raise UserError(f"{folder} is not a Moonshine model: it has no {name}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it would keep a plan for every shape ever seen
        options.enable_cpu_mem_arena = False  # it would keep the memory of the longest clip ever heard
        try:
            self._encoder, self._decoder = (onnxruntime.InferenceSession(folder / f, options) for f in FILES[:2])
            self.tokens = list(_read_tokens((folder / FILES[2]).read_bytes()))
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise UserError(f"{folder} holds a damaged Moonshine model") from error
        self._empty_cache: Tensors = {
            cache.name: np.zeros((1, cache.shape[1], 0, cache.shape[3]), np.float32)
            for cache in self._decoder.get_inputs()
            if cache.name.startswith("past_key_values")
        }

    def listen(self, sound: Samples) -> "Decoder":
        mask = np.ones((1, len(sound)), np.int64)
        (encoded,) = self._encoder.run(None, {"input_values": sound[None], "attention_mask": mask})
        return Decoder(
            self._decoder, {"encoder_hidden_states": encoded, "encoder_attention_mask": mask}, self._empty_cache
        )


class Decoder:
    """For one clip. Those of two clips may run on two threads."""

    def __init__(self, session: onnxruntime.InferenceSession, clip: Tensors, empty_cache: Tensors) -> None:
        self._session, self._feed, self._empty_cache = session, clip, empty_cache
        self._outputs = ["logits", *(name.replace("past_key_values", "present") for name in empty_cache)]

    def begin(self, known: Sequence[int]) -> NDArray[np.float32]:
        """Start, or start again, with known tokens. Returns one row: the log probability of each next one."""
        self._feed |= self._empty_cache
        return self._step([[START, *known]], first=True)

    def extend(self, parents: Sequence[int], tokens: Sequence[int]) -> NDArray[np.float32]:
        """Follow rows of the last step with a token each. Returns a row of log probabilities for each."""
        # The caches of the sound stay one row deep and are broadcast, which is three times quicker.
        for name in self._empty_cache:
            if ".decoder." in name:
                self._feed[name] = self._feed[name][parents]
        return self._step([[token] for token in tokens], first=False)

    def _step(self, tokens: Sequence[Sequence[int]], *, first: bool) -> NDArray[np.float32]:
        step = {"input_ids": np.array(tokens, np.int64), "use_cache_branch": np.array([not first])}
        logits, *caches = self._session.run(self._outputs, self._feed | step)
        for name, cache in zip(self._empty_cache, caches, strict=True):
            if first or ".decoder." in name:
                self._feed[name] = cache
        rows: NDArray[np.float32] = logits[:, -1]
        rows -= rows.max(axis=1, keepdims=True)
        rows -= np.log(np.exp(rows).sum(axis=1, keepdims=True))
        return rows
