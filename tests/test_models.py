import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from companion.errors import UserError
from companion.models import File, Model, fetch


@pytest.fixture
def published(home):
    """A zipped model on a server of our own."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("tiny/am/final.mdl", bytes(600_000))
    (home / "tiny.zip").write_bytes(data.getvalue())
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=home)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/tiny.zip"
        yield File(url, len(data.getvalue()), hashlib.sha256(data.getvalue()).hexdigest())
        server.shutdown()


def test_a_model_is_downloaded_once_with_progress(published, home):
    progress = []
    for _ in range(2):
        folder = fetch(Model("tiny", (published,)), home / "models", progress.append)
    assert (folder / "am/final.mdl").stat().st_size == 600_000
    assert progress == sorted(set(progress))
    assert (len(progress), progress[-1]) == (3, 1)


def test_a_model_of_plain_files(published, home):
    (home / "voice.onnx").write_bytes((home / "tiny.zip").read_bytes())
    file = replace(published, url=published.url.replace("tiny.zip", "voice.onnx"))
    assert (fetch(Model("voice", (file,)), home / "models", lambda _: None) / "voice.onnx").is_file()


@pytest.mark.parametrize(("served", "cause"), [(b"cut short", "checksum"), (None, "could not download")])
def test_a_bad_download_leaves_nothing_behind(published, home, served, cause):
    (home / "tiny.zip").write_bytes(served) if served else (home / "tiny.zip").unlink()
    with pytest.raises(UserError, match=cause):
        fetch(Model("tiny", (published,)), home / "models", lambda _: None)
    assert list((home / "models").iterdir()) == []
