"""A backup is one zip file, with the family's records, settings and lists. docs/saved-games.md has its format.

A restore is checked and unpacked beside the store first. Once its store is there it is bound to finish, at the next
start if need be; until then it has changed nothing.
"""

import io
import itertools
import logging
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from pydantic import BaseModel, ValidationError

from companion import __version__
from companion.english import settings as lines
from companion.family.family import Family
from companion.family.stats import family_records
from companion.family.store import CODEC, FILE_NAME, VERSION, Store
from companion.games.options import Options
from companion.host.catalogue import GAMES
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages import Json
from companion.messages.records import Record, SavedGame
from companion.sentences.classifier import load_classifier
from companion.settings.configuration import Configuration
from companion.settings.lists import FILES
from companion.support.errors import UserError, blaming
from companion.validation.textfiles import LARGEST, write_bytes
from companion.words.lexicon import load_lexicon

log = logging.getLogger(__name__)

MANIFEST, RECORDS, SETTINGS = "backup.json", "records.jsonl", "settings.toml"
STAGING, EARLIER = "restoring", "before-restore-{}.zip"
LARGEST_RECORDS = 256_000_000  # bytes, unpacked; any other file, and any one record, has the limit of a text file
BATCH = 500  # records in memory at once
_UNZIPPING = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError)


class Manifest(BaseModel):
    format: int  # of the records, as in the store
    release: str
    files: list[str]  # no checksum covers a name in a zip, so one that is damaged would go missing unseen


def back_up(games: Path, settings: Path) -> bytes:
    files = {name: place for name, place in _places(settings).items() if place.exists()}
    backup = io.BytesIO()
    with blaming("the backup could not be made"), zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, Manifest(format=VERSION, release=__version__, files=list(files)).model_dump_json())
        for name, file in files.items():
            archive.writestr(name, file.read_bytes())
        with archive.open(RECORDS, "w") as rows:
            for record in Store(games).records():
                rows.write(CODEC.dump_json(record) + b"\n")
    return backup.getvalue()


def earlier_backups(games: Path) -> list[str]:
    """One was made before each restore. The latest is last."""
    return sorted((file.name for file in games.glob(EARLIER.format("*"))), key=lambda name: (len(name), name))


def read_earlier_backup(games: Path, name: str) -> bytes:
    if name not in earlier_backups(games):
        raise UserError("there is no such backup")
    with blaming(name):
        return (games / name).read_bytes()


def prepare_to_restore(backup: bytes, games: Path, configuration: Configuration) -> Json:
    """Return what it holds. `finish_restoring` then puts it in place."""
    staging = games / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        with blaming(lines.NOT_RESTORED):
            unpacked = Store(staging, name="unchecked.sqlite")
            _unpack(backup, staging, unpacked)
            summary = _try_out(unpacked)
            note = configuration.adapt(staging / SETTINGS)
            names = (games / EARLIER.format(number) for number in itertools.count(1))
            write_bytes(next(name for name in names if not name.exists()), back_up(games, configuration.file))
            unpacked.path.replace(staging / FILE_NAME)
            os.sync()
    except UserError:
        shutil.rmtree(staging, ignore_errors=True)
        raise
    return {**summary, "note": note}


def finish_restoring(games: Path, configuration: Configuration) -> list[str]:
    """Does nothing unless a restore has been prepared. Returns the text files that could not be written.

    The store goes last, so each step before it can be repeated.
    """
    staging, left_out = games / STAGING, []
    if not os.path.exists(staging / FILE_NAME):  # noqa: PTH110 (it never raises)
        return []
    for name, place in _places(configuration.file).items():
        try:
            _put_in_place(staging / name, place)
        except UserError as error:  # the games matter more
            log.warning("%s was not restored: %s", name, error)
            left_out.append(name)
    configuration.reload()
    try:
        with blaming(lines.GAMES_NOT_RESTORED):
            Store(games).replace_with(staging / FILE_NAME)
    except UserError as error:
        log.warning("%s", error)
        shutil.rmtree(staging, ignore_errors=True)  # or a later start might replace games that were played since
        raise
    shutil.rmtree(staging, ignore_errors=True)
    return left_out


def _places(settings: Path) -> dict[str, Path]:
    """Where each of a backup's text files belongs."""
    return {SETTINGS: settings} | {name: settings.parent / name for name in FILES}


def _put_in_place(file: Path, place: Path) -> None:
    with blaming(place):
        if file.exists():
            write_bytes(place, file.read_bytes())
        else:
            place.unlink(missing_ok=True)


def _unpack(backup: bytes, folder: Path, store: Store) -> None:
    """Files are taken by their own names only, so nothing in the zip can choose where it goes."""
    with _refusing(lines.NOT_A_BACKUP):
        archive = zipfile.ZipFile(io.BytesIO(backup))
        manifest = Manifest.model_validate_json(_read(archive, MANIFEST))
    if manifest.format != VERSION:
        raise UserError(lines.FROM_A_NEWER_RELEASE if manifest.format > VERSION else lines.NOT_A_BACKUP)
    with _refusing(lines.DAMAGED):
        for name in {SETTINGS, *FILES}.intersection(manifest.files):
            write_bytes(folder / name, _read(archive, name))
        store.save([])  # even a family with no records has a store
        records = _records(archive)
        while batch := list(itertools.islice(records, BATCH)):
            store.save(batch)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with _open(archive, name, LARGEST) as file:
        return file.read(LARGEST + 1)


def _records(archive: zipfile.ZipFile) -> Iterator[Record]:
    with _open(archive, RECORDS, LARGEST_RECORDS) as file:
        for number, row in enumerate(iter(partial(file.readline, LARGEST), b""), 1):
            try:
                yield CODEC.validate_json(row)
            except ValidationError as error:
                raise UserError(f"{lines.DAMAGED} ({RECORDS}, line {number})") from error


def _open(archive: zipfile.ZipFile, name: str, most: int) -> zipfile.ZipExtFile:
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack with no limit
        raise UserError(lines.NOT_A_BACKUP)
    if entry.file_size > most:
        raise UserError(f"{name}: {lines.too_large(most)}")
    file = archive.open(entry)
    assert isinstance(file, zipfile.ZipExtFile)
    return file


@contextmanager
def _refusing(reason: str) -> Iterator[None]:
    try:
        yield
    except _UNZIPPING as error:
        raise UserError(reason) from error


def _try_out(store: Store) -> Json:
    """Opens an evening with them. Well-formed records may yet disagree, and stop the box at every start."""
    try:
        family = Family(store.records())
        family_records(store.records(), load_lexicon())
        stage = Stage(load_lexicon(), load_classifier(), family.over_the_settings(Options()), Luck(Random()), family)
        lobby = Lobby(stage)
        Host(stage, lobby.open).start(0)
        for unfinished in filter(None, map(family.unfinished, GAMES)):
            Host(stage, partial(lobby.resume, unfinished)).start(0)
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"{lines.DAMAGED} (its records do not agree)") from error
    games = sum(isinstance(record, SavedGame) for record in store.records())
    return {"people": len(family.people), "games": games}
