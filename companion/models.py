"""Downloads a model: checked against its pinned digests, and put in place whole or not at all."""

import hashlib
import os
import socket
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from companion.errors import UserError

PATIENCE = 15  # seconds without a byte


@dataclass(frozen=True)
class File:
    url: str  # a zip is unpacked, and must hold a folder with the model's name
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    files: tuple[File, ...]


_VOSK = "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15"
VOSK_MODEL = Model(
    "vosk-model-small-en-us-0.15",
    (File(f"{_VOSK}.zip", 41_205_931, "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"),),
)
_PIPER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/en_US-ljspeech-medium"
PIPER_VOICE = Model(
    "en_US-ljspeech-medium",
    (
        File(f"{_PIPER}.onnx", 63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        File(f"{_PIPER}.onnx.json", 4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
)
_PYANNOTE = "https://huggingface.co/onnx-community/pyannote-segmentation-3.0/resolve/main/onnx/model.onnx"
SPEAKERS_MODEL = Model(
    "pyannote-segmentation-3.0",
    (File(_PYANNOTE, 5_986_908, "057ee564753071c0b09b5b611648b50ac188d50846bff5f01e9f7bbf1591ea25"),),
)
MODELS = {"vosk": VOSK_MODEL, "piper": PIPER_VOICE, "speakers": SPEAKERS_MODEL}


def fetch(model: Model, folder: Path, progress: Callable[[float], None]) -> Path:
    """Return the model's folder, downloading it first if need be. `progress` gets the fraction done."""
    target, done = folder / model.name, 0
    if target.is_dir():
        return target
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            (staged := Path(scratch, model.name)).mkdir()
            for file in model.files:
                path = staged / file.url.rpartition("/")[2]
                for size in _download(file, path):
                    done += size
                    progress(min(1.0, done / sum(each.size for each in model.files)))
                if path.suffix == ".zip":
                    with zipfile.ZipFile(path) as contents:
                        contents.extractall(scratch)
                    path.unlink()
            os.sync()  # or a power cut could leave the folder in place with its files empty
            staged.rename(target)
    except (OSError, HTTPException, zipfile.BadZipFile) as error:
        cause = getattr(error, "reason", error)
        reason = "its server cannot be found; is there a network?" if isinstance(cause, socket.gaierror) else cause
        raise UserError(f"could not download {model.name}: {reason}") from error
    return target


def _download(file: File, path: Path) -> Iterator[int]:
    """Yields the size of each block as it arrives."""
    digest = hashlib.sha256()
    with urllib.request.urlopen(file.url, timeout=PATIENCE) as response, path.open("wb") as output:
        while output.tell() <= file.size and (block := response.read(1 << 18)):
            output.write(block)
            digest.update(block)
            yield len(block)
    if digest.hexdigest() != file.sha256:
        raise UserError(f"the download of {path.name} does not match its checksum")
