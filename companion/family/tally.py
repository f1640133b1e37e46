"""The family's records for the screen, added up in a process of their own so that play never waits for them."""

import threading
from pathlib import Path

from companion.family.stats import family_records
from companion.family.store import FILE_NAME, Store
from companion.messages import Json
from companion.support.errors import UserError
from companion.support.workers import Child, parent
from companion.words.lexicon import load_lexicon

PATIENCE = 120.0  # seconds


class Tally:
    """However many phones ask, there is one count at a time, and none while the store is unchanged."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._counting = folder, threading.Lock()
        self._counted: tuple[object, Json] | None = None

    def records(self) -> Json:
        with self._counting:
            try:
                stamp = [file.stat().st_mtime_ns for file in self._folder.glob(FILE_NAME)]
                if self._counted is None or self._counted[0] != stamp:
                    self._counted = stamp, self._count()
            except OSError as error:
                raise UserError(f"the records could not be added up: {error}") from error
            return self._counted[1]

    def _count(self) -> Json:
        child = Child(__name__)
        try:
            child.connection.send(self._folder)
            reply: Json | UserError = child.wait_for_work(PATIENCE)
        finally:
            child.kill()
        if isinstance(reply, UserError):
            raise reply
        return reply


def main() -> None:
    with parent() as connection:
        try:
            connection.send(family_records(Store(connection.recv()).records(), load_lexicon()))
        except UserError as error:
            connection.send(error)


if __name__ == "__main__":
    main()
