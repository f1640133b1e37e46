"""Saved games, in SQLite. docs/saved-games.md has the format.

Each write opens the store afresh, so a disk that comes back is used again at once.
"""

import itertools
import json
import logging
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.errors import UserError
from companion.host.effects import Json

log = logging.getLogger(__name__)

FILE_NAME = "games.sqlite"
VERSION = 1
BUSY_SECONDS = 1.0
_CREATE = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    record TEXT NOT NULL,
    checksum INTEGER NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(UserError):
    pass


class DamageError(StorageError):
    pass


class Journal:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._row: int | None = None  # of the game in progress

    def games(self) -> list[Json]:
        """Every game, oldest first. It changes nothing, so it is safe beside a running box."""
        return [record for _, record in self._read(-1)][::-1]

    def last_game(self) -> Json | None:
        """The game that `save` goes on with. A damaged store is set aside, and the error says where."""
        try:
            self._row, record = next(iter(self._read(1)), (None, None))
        except DamageError as error:
            raise DamageError(f"{error}; it is kept as {self._set_aside().name}") from error
        return record

    def save(self, record: Json, *, is_new: bool) -> None:
        """Returns once the record is on the disk."""
        self._row = None if is_new else self._row
        try:
            self._write(record)
        except DamageError as error:
            log.warning("%s; it is kept as %s", error, self._set_aside().name)
            self._write(record)

    def _read(self, limit: int) -> list[tuple[int, Json]]:
        with self._failures():
            if not self.path.exists():
                return []
            with self._connect() as store:
                if self._version(store) == 0:
                    return []
                if store.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise DamageError(f"{self.path} is damaged")
                query = "SELECT id, CAST(record AS BLOB), checksum FROM games ORDER BY id DESC LIMIT ?"
                rows = store.execute(query, [limit]).fetchall()
        if any(zlib.crc32(record or b"") != checksum for _, record, checksum in rows):
            raise DamageError(f"{self.path} is damaged: a game does not match its checksum")
        return [(row, json.loads(record)) for row, record, _ in rows]

    def _write(self, record: Json) -> None:
        text = json.dumps(record)
        with self._failures():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as store:
                if self._version(store) == 0:
                    store.executescript(_CREATE)
                (self._row,) = store.execute(
                    "INSERT INTO games (id, record, checksum) VALUES (?, ?, ?) ON CONFLICT (id) "
                    "DO UPDATE SET record = excluded.record, checksum = excluded.checksum RETURNING id",
                    [self._row, text, zlib.crc32(text.encode())],
                ).fetchall()[0]

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)) as store:
            store.execute("PRAGMA synchronous = EXTRA")  # syncs the folder too, which a power cut needs
            yield store

    def _version(self, store: sqlite3.Connection) -> int:
        version: int = store.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StorageError(f"{self.path} is from a newer release (format {version}), so it is left alone")
        return version

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"{self.path}: {error.strerror}") from error
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's complaint may quote the damaged bytes
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise DamageError(f"{self.path} is damaged: {error}") from error
            raise StorageError(f"{self.path}: {error}") from error

    def _set_aside(self) -> Path:
        self._row = None
        with self._failures():
            names = (self.path.with_name(f"games.damaged-{n}.sqlite") for n in itertools.count(1))
            kept = next(name for name in names if not name.exists())
            if (unfinished := Path(f"{self.path}-journal")).exists():
                unfinished.rename(f"{kept}-journal")
            return self.path.rename(kept)
