"""Saved games, in SQLite. docs/saved-games.md has the format.

Each write opens the store afresh, so a disk that comes back is used again at once.
"""

import itertools
import json
import logging
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.errors import UserError
from companion.journal.salvage import Row, salvage
from companion.messages import Json

log = logging.getLogger(__name__)

FILE_NAME = "games.sqlite"
VERSION = 1
HIGHEST_VERSION = 100  # beyond this it is damage, and no release
BUSY_SECONDS = 1.0
BATCH = 20  # rows read at once; a save must wait for a reader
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
_ROWS = "SELECT id, CAST(started AS BLOB), CAST(record AS BLOB), CAST(checksum AS INTEGER) FROM games"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(UserError):
    pass


class _DamageError(StorageError):
    pass


class Journal:
    def __init__(self, folder: Path, on_damage: Callable[[str], object] = log.warning) -> None:
        """`on_damage` is told once what was lost."""
        self.path, self._on_damage = folder / FILE_NAME, on_damage
        self._row_of: dict[int, int] = {}  # by the host's number for each game

    def games(self) -> Iterator[Json]:
        """Every game that can be read, oldest first. It changes nothing, so it is safe beside a running box."""
        last, lost = 0, ""
        try:
            spoilt = 0
            for row in self._rows():
                last, spoilt = row.id, spoilt + (not row.is_whole)
                if row.is_whole:
                    yield json.loads(row.record)
            lost = _losing(spoilt) if spoilt else ""
        except _DamageError:
            lost = _losing(None)
            with self._failures():
                yield from (json.loads(row.record) for row in salvage(self.path) if row.id > last)
        if lost:
            self._on_damage(f"{self.path} is damaged, and {lost}; it will be mended when the box next starts")

    def open(self) -> Iterator[Json]:
        """Every game, in the order of their last saves, which gives their numbers. A damaged store is mended."""
        if (spoilt := self._count_spoilt()) != 0:
            self._mend(spoilt)
        for number, row in enumerate(self._rows()):
            self._row_of[number] = row.id
            yield json.loads(row.record)

    def save(self, number: int, record: Json) -> None:
        """Returns once the record is on the disk."""
        try:
            self._write(number, record)
        except _DamageError:
            self._mend(None)
            self._write(number, record)

    def _rows(self) -> Iterator[Row]:
        last = 0
        while rows := self._select(f"{_ROWS} WHERE id > {last} ORDER BY id LIMIT {BATCH}"):
            for row in itertools.starmap(Row, rows):
                if row.id <= last:
                    raise _DamageError
                last = row.id
                yield row

    def _count_spoilt(self) -> int | None:
        """How many games fail their checksums, or None if the file itself is broken."""
        with suppress(_DamageError):
            if self._select("PRAGMA quick_check(1)") in ([], [("ok",)]):
                return sum(not row.is_whole for row in self._rows())
        return None

    def _mend(self, spoilt: int | None) -> None:
        """The whole games go into a new store, which replaces the old in one step. The old is kept beside it."""
        with self._failures():
            new, kept = self.path.with_suffix(".partial"), self._name_for_the_old()
            new.unlink(missing_ok=True)
            with closing(sqlite3.connect(new)) as store:
                store.executescript(f"PRAGMA journal_mode = OFF; {_CREATE}")
                rows = salvage(self.path) if spoilt is None else (row for row in self._rows() if row.is_whole)
                with store:
                    store.executemany("INSERT INTO games VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT), ?)", rows)
            shutil.copy(self.path, kept)
            if (unfinished := Path(f"{self.path}-journal")).exists():
                unfinished.rename(f"{kept}-journal")
            os.sync()
            new.replace(self.path)
        self._on_damage(f"{self.path} was damaged, and {_losing(spoilt)}; the file as it was is kept as {kept.name}")

    def _name_for_the_old(self) -> Path:
        names = (self.path.with_name(f"games.damaged-{n}.sqlite") for n in itertools.count(1))
        return next(name for name in names if not name.exists())

    def _select(self, query: str) -> list[Any]:
        with self._failures():
            if not self.path.exists():
                return []
            with self._connect() as store:
                return store.execute(query).fetchall() if self._has_table(store) else []

    def _write(self, number: int, record: Json) -> None:
        text = json.dumps(record)
        with self._failures():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as store:
                if not self._has_table(store):
                    store.executescript(_CREATE)
                # A game that is played again moves to the end.
                (self._row_of[number],) = store.execute(
                    "INSERT INTO games (id, record, checksum) VALUES (?, ?, ?) ON CONFLICT (id) "
                    "DO UPDATE SET record = excluded.record, checksum = excluded.checksum, "
                    "id = (SELECT max(id) + (max(id) != excluded.id) FROM games) RETURNING id",
                    [self._row_of.get(number), text, zlib.crc32(text.encode())],
                ).fetchall()[0]

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)) as store:
            store.execute("PRAGMA synchronous = EXTRA")  # syncs the folder too, which a power cut needs
            yield store

    def _has_table(self, store: sqlite3.Connection) -> bool:
        version: int = store.execute("PRAGMA user_version").fetchone()[0]
        if VERSION < version <= HIGHEST_VERSION:
            raise StorageError(f"{self.path} is from a newer release (format {version}), so it is left alone")
        if version != VERSION and store.execute("SELECT * FROM sqlite_schema").fetchone():
            raise _DamageError(f"{self.path} is damaged: it has no format")
        return version == VERSION

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"{self.path}: {error.strerror}") from error
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's complaint may quote the damaged bytes
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise _DamageError(f"{self.path} is damaged: {error}") from error
            raise StorageError(f"{self.path}: {error}") from error


def _losing(games: int | None) -> str:
    return "some games may be lost" if games is None else "1 game is lost" if games == 1 else f"{games} games are lost"
