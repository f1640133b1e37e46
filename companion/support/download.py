"""Downloads a model: checked against its pinned digests, and put in place whole or not at all."""

import hashlib
import os
import shutil
import socket
import ssl
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import requests
from urllib3.exceptions import ProtocolError

from companion.support.errors import UserError
from companion.support.models import File, Model

PATIENCE = 15  # seconds without a byte
DEADLINE = 20 * 60  # seconds for a whole model; the largest needs 53 kB a second
BLOCK = 4096  # bytes; small, since the deadline is checked between blocks
DROPPED = "the connection dropped; try again"


def fetch(model: Model, folder: Path, progress: Callable[[float], None]) -> Path:
    """Return the model's folder, downloading it first if need be. `progress` gets the fraction done."""
    target = folder / model.name
    if target.is_dir():
        return target
    received, total = 0, sum(file.size for file in model.files)
    give_up_at = time.monotonic() + DEADLINE

    def on_block(size: int) -> None:
        nonlocal received
        received += size
        progress(min(1.0, received / total))
        if time.monotonic() > give_up_at:
            raise UserError(f"the connection is too slow to finish in {DEADLINE / 60:.0f} minutes")

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            staged = Path(scratch, model.name)
            staged.mkdir()
            for file in model.files:
                _retrieve(file, staged, on_block)
            os.sync()  # or a power cut could leave the folder in place with its files empty
            staged.rename(target)
    except (OSError, UserError) as error:  # the errors of requests are OSErrors too
        raise UserError(f"could not download {model.name}: {_explain(error)}") from error
    return target


def _retrieve(file: File, folder: Path, on_block: Callable[[int], None]) -> None:
    path = folder / file.url.rpartition("/")[2]
    digest = hashlib.sha256()
    with path.open("wb") as output:
        for block in _blocks(file):
            digest.update(block)
            on_block(output.write(block))
    if digest.hexdigest() != file.sha256:
        raise UserError(f"{path.name} does not match its checksum")
    if path.suffix == ".zip":
        shutil.unpack_archive(path, folder.parent)
        path.unlink()


def _blocks(file: File) -> Iterator[bytes]:
    certificates = ssl.get_default_verify_paths().cafile or True  # the system's, as apt uses
    response = requests.get(file.url, stream=True, timeout=PATIENCE, verify=certificates)
    if not response.ok and file.fallback_url:
        response.close()
        response = requests.get(file.fallback_url, stream=True, timeout=PATIENCE, verify=certificates)
    with response:
        response.raise_for_status()
        received = 0
        for block in response.iter_content(BLOCK):
            yield block
            received += len(block)
            if received > file.size:
                return  # it is some other file, as its checksum will show
        if received < file.size and "Content-Length" not in response.headers:
            raise UserError(DROPPED)  # with a length, requests notices by itself


def _explain(error: BaseException) -> str:
    """Return the error in plain words if the network is at fault. requests buries the cause under several others."""
    cause: BaseException | None = error
    while cause is not None:
        match cause:
            case socket.gaierror():
                return "its server cannot be found; is there a network?"
            case TimeoutError():
                return "its server stopped answering; try again"
            case ProtocolError():
                return DROPPED
        cause = cause.__cause__ or cause.__context__
    return str(error)
