"""Keeps a second copy of the program from fighting the first for the saved game and the devices."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from companion.support.errors import UserError


@contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a full or read-only disk and leaves nothing stale behind."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"the companion is already running (it holds {folder}); stop that copy first") from None
        except OSError:
            pass  # with no folder there is no game to fight over, and the store will warn
        yield
