"""The family's records, in SQLite. docs/saved-games.md has the format.

Each write opens the store afresh, so a disk that comes back is used again at once.
"""

import itertools
import logging
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from companion.english.patterns import counted
from companion.family.ids import reassigned
from companion.family.migration import Migration, merged
from companion.family.salvage import Row, salvage
from companion.messages.records import Person, Record, SavedGame
from companion.support.errors import UserError

log = logging.getLogger(__name__)

FILE_NAME = "games.sqlite"
VERSION = 2
HIGHEST_VERSION = 100  # beyond this it is damage, and no release
BUSY_SECONDS = 1.0
BATCH = 20  # rows read at once; a save must wait for a reader
BROKEN = "some games may be lost"  # the damage when SQLite itself gives up
TABLES = {0: [], 1: ["games"], 2: ["people", "memory", "games"]}  # in each format
CODEC = TypeAdapter[Record](Annotated[Record, Field(discriminator="table")])
_COLUMNS = "(saved INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL, checksum INTEGER NOT NULL)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(UserError):
    pass


class _DamageError(StorageError):
    pass


class Store:
    def __init__(self, folder: Path, on_damage: Callable[[str], object] = log.warning, name: str = FILE_NAME) -> None:
        """`on_damage` is told once what was lost."""
        self.path, self._on_damage = folder / name, on_damage
        self._set_aside = self.path.with_suffix(".format-2.sqlite")  # by `service rollback`

    def records(self) -> Iterator[Record]:
        """All that can be read, in any format. It changes nothing, so it is safe beside a running box."""
        damage = self._damage()
        if damage:
            self._on_damage(f"{self.path} is damaged, and {damage}; it will be mended when the box next starts")
        return self._read(is_broken=damage == BROKEN)

    def open(self) -> Iterator[Record]:
        """The same, after mending the store and bringing it up to date."""
        damage = self._damage()
        if damage or self._is_out_of_date():
            self._rebuild(damage)
        return self._read(is_broken=False)

    def save(self, records: Iterable[Record]) -> None:
        """Returns once they are all on the disk."""
        records = list(records)
        try:
            if self._is_out_of_date():
                self.open()
            self._write(self.path, records)
        except _DamageError:
            self._rebuild(BROKEN)
            self._write(self.path, records)

    def reassign(self, old: Person, new: Person | None) -> None:
        """Rewrites the games in their places, and removes `old`, all in one step."""
        games = (record for record in self.open() if isinstance(record, SavedGame))
        changed = [after for game in games if (after := reassigned(game, old, new)) != game]
        with self._transaction(self.path) as store:
            for game in changed:
                store.execute("UPDATE games SET record = ?2, checksum = ?3 WHERE id = ?1", _row(game))
            store.execute("DELETE FROM people WHERE id = ?", [old.id])
            if new:
                store.execute("REPLACE INTO people (id, record, checksum) VALUES (?, ?, ?)", _row(new))

    def replace_with(self, other: Path) -> None:
        """Puts another store in this one's place, in one step."""
        with self._failures():
            for leftover in (self._set_aside, Path(f"{self.path}-journal")):  # either would be merged into it
                leftover.unlink(missing_ok=True)
            os.sync()
            other.replace(self.path)
            os.sync()

    def _read(self, *, is_broken: bool) -> Iterator[Record]:
        migration = Migration()
        with self._failures():
            for row in salvage(self.path) if is_broken else (row for _, row in self._rows() if row.is_whole()):
                try:
                    yield CODEC.validate_json(row.record) if row.is_in_format_2() else migration.game(row)
                except ValidationError as error:
                    log.warning("%s: a record makes no sense, and is left out: %s", self.path, error.errors()[0]["msg"])
        yield from migration.the_rest()

    def _rows(self) -> Iterator[tuple[str, Row]]:
        """Each with the name of its table."""
        version = self._version()
        key = "started" if version == 1 else "id"
        columns = f"rowid, CAST({key} AS BLOB), CAST(record AS BLOB), CAST(checksum AS INTEGER)"
        for table in TABLES[version]:
            last = 0
            while rows := self._select(f"SELECT {columns} FROM {table} WHERE rowid > {last} ORDER BY 1 LIMIT {BATCH}"):
                for row in itertools.starmap(Row, rows):
                    if row.number <= last or row.key is None:
                        raise _DamageError
                    last = row.number
                    yield table, row

    def _damage(self) -> str:
        """What has been lost, in words. It is empty if the store is sound."""
        with suppress(_DamageError):
            if self._version() == 0 or self._select("PRAGMA integrity_check(1)") == [("ok",)]:
                spoilt = [table for table, row in self._rows() if not row.is_whole()]
                if "games" in spoilt:
                    return f"{counted(spoilt.count('games'), 'game is', 'games are')} lost"
                return "no game is lost" if spoilt else ""
        return BROKEN

    def _is_out_of_date(self) -> bool:
        return self._version() == 1 or self._set_aside.exists()

    def _rebuild(self, damage: str) -> None:
        """Every whole record goes into a new store, which replaces the old in one step. The old is kept beside it."""
        new = self.path.with_suffix(".partial")
        with self._failures():
            for leftover in new.parent.glob(f"{new.name}*"):
                leftover.unlink()
            records = self._read(is_broken=damage == BROKEN)
            if self._set_aside.exists():
                records = merged(Store(self.path.parent, self._on_damage, self._set_aside.name).open(), records)
            self._write(new, records)
            kept = self._name_for_the_damaged() if damage else self.path.with_suffix(".format-1.sqlite")
            if damage or self._version() == 1:
                shutil.copy(self.path, kept)
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{kept}-journal")
            os.sync()
            new.replace(self.path)
            os.sync()
            self._set_aside.unlink(missing_ok=True)
        if damage:
            self._on_damage(f"{self.path} was damaged, and {damage}; the file as it was is kept as {kept.name}")

    def _name_for_the_damaged(self) -> Path:
        names = (self.path.with_name(f"games.damaged-{n}.sqlite") for n in itertools.count(1))
        return next(name for name in names if not name.exists())

    def _write(self, path: Path, records: Iterable[Record]) -> None:
        """A record that is replaced moves to the end, so each table is in the order of saving."""
        with self._transaction(path) as store:
            for record in records:
                store.execute(f"REPLACE INTO {record.table} (id, record, checksum) VALUES (?, ?, ?)", _row(record))

    @contextmanager
    def _transaction(self, path: Path) -> Iterator[sqlite3.Connection]:
        with self._failures():
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as store:
                store.execute("PRAGMA synchronous = EXTRA")  # syncs the folder too, which a power cut needs
                store.execute("PRAGMA secure_delete = ON")  # or a salvage could bring back someone who was forgotten
                store.execute("BEGIN IMMEDIATE")
                if not store.execute("PRAGMA user_version").fetchone()[0]:
                    for table in TABLES[VERSION]:
                        store.execute(f"CREATE TABLE {table} {_COLUMNS}")
                    store.execute(f"PRAGMA user_version = {VERSION}")
                yield store
                store.execute("COMMIT")

    def _version(self) -> int:
        """0 if there is no store yet."""
        with self._failures():
            version: int = self._select("PRAGMA user_version")[0][0] if self.path.exists() else -1
        if VERSION < version <= HIGHEST_VERSION:
            raise StorageError(f"{self.path} is from a newer release (format {version}), so it is left alone")
        if version not in (-1, 1, VERSION) and (version or self._select("SELECT * FROM sqlite_schema")):
            raise _DamageError(f"{self.path} is damaged: it has no format")
        return max(version, 0)

    def _select(self, query: str) -> list[Any]:
        with self._failures(), closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS)) as store:
            return store.execute(query).fetchall()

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


def _row(record: Record) -> tuple[str, str, int]:
    text = CODEC.dump_json(record)
    return record.id, text.decode(), zlib.crc32(text)
