"""Keeps the latest warnings in a small file, so that the settings page can show them, even after a restart."""

import contextlib
import logging
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.support.paths import cache_folder

LARGEST = 16_000  # bytes in the file, and as many in the one before it
MOST_SHOWN = 20


class _Handler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is reported by whatever needs it more."""


@contextlib.contextmanager
def keeping_faults() -> Iterator[None]:
    with contextlib.suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    handler = _Handler(_file(), maxBytes=LARGEST, backupCount=1, encoding="utf-8", errors="replace", delay=True)
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%d %b %H:%M"))
    log = logging.getLogger("companion")
    log.addHandler(handler)
    try:
        yield
    except Exception as error:
        handler.handle(logging.makeLogRecord({"msg": f"the box stopped: {error or repr(error)}"}))
        raise
    finally:
        log.removeHandler(handler)
        with contextlib.suppress(OSError):
            handler.close()


def recent_faults() -> list[str]:
    """The latest first."""
    lines = []
    for file in (Path(f"{_file()}.1"), _file()):
        with contextlib.suppress(OSError):
            lines += file.read_text("utf-8", errors="replace").splitlines()
    return lines[::-1][:MOST_SHOWN]


def _file() -> Path:
    return cache_folder() / "faults.log"
