"""Downloads a model: checked against its pinned digest, and put in place whole or not at all."""

import hashlib
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from companion.errors import UserError

PATIENCE = 15  # seconds without a byte


@dataclass(frozen=True)
class Download:
    name: str  # of the folder in the archive
    url: str
    size: int
    sha256: str


VOSK_MODEL = Download(
    "vosk-model-small-en-us-0.15",
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)


def fetch(model: Download, folder: Path, progress: Callable[[float], None]) -> Path:
    """Return the model's folder, downloading it first if need be. `progress` gets the fraction done."""
    target = folder / model.name
    if target.is_dir():
        return target
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            archive = Path(scratch, "download")
            if _download(model, archive, progress) != model.sha256:
                raise UserError(f"the download of {model.name} does not match its checksum")
            with zipfile.ZipFile(archive) as contents:
                contents.extractall(scratch)
            Path(scratch, model.name).rename(target)
    except (OSError, HTTPException, zipfile.BadZipFile) as error:
        raise UserError(f"could not download {model.name}: {getattr(error, 'reason', error)}") from error
    return target


def _download(model: Download, file: Path, progress: Callable[[float], None]) -> str:
    digest, done = hashlib.sha256(), 0
    with urllib.request.urlopen(model.url, timeout=PATIENCE) as response, file.open("wb") as output:
        while done <= model.size and (block := response.read(1 << 18)):
            output.write(block)
            digest.update(block)
            done += len(block)
            progress(min(1.0, done / model.size))
    return digest.hexdigest()
