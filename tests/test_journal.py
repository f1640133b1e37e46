import resource
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from companion.journal import DamageError, Journal, StorageError
from tests.rig.table import Table

SAMPLE = Path(__file__).parent / "fixtures" / "games-v1.sqlite"


@pytest.fixture
def journal(home):
    journal = Journal(home)
    shutil.copy(SAMPLE, journal.path)
    return journal


@contextmanager
def full_disk():
    """No file may grow."""
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_games_saved_in_format_1_resume(journal):
    def resumed(record):
        table = Table(saved=record)
        table.press()
        return table.last("resumed")

    _, bomb, dynamite = journal.games()
    assert resumed(bomb)["cards"] == {"Zoë": 0, "Bob": 1, "Cy": 1}
    assert resumed(dynamite)["tokens"] == {"Ann": "bridge 1", "Bob": "bridge 10"}


def test_a_resumed_game_is_updated_and_a_new_one_is_added(journal):
    journal.last_game()
    journal.save({"n": 1}, is_new=False)
    journal.save({"n": 2}, is_new=True)
    journal.save({"n": 3}, is_new=False)
    assert journal.games()[2:] == [{"n": 1}, {"n": 3}]


@pytest.mark.parametrize("seed", range(60))
def test_damage_is_never_misread_and_never_deleted(journal, seed):
    good, data, random = journal.last_game(), bytearray(SAMPLE.read_bytes()), Random(seed)
    used = [at for at, byte in enumerate(data) if byte and at >= 100]
    data[random.choice(used)] ^= 0xFF
    data = data[: random.randrange(1, len(data))] if seed % 6 == 0 else data
    journal.path.write_bytes(data)
    try:
        assert journal.last_game() == good
    except DamageError:
        assert (journal.path.parent / "games.damaged-1.sqlite").read_bytes() == data
    journal.save({"n": 1}, is_new=True)
    assert journal.last_game() == {"n": 1}


def test_a_second_damaged_store_does_not_replace_the_first(journal):
    for junk in (b"first" * 50, b"second" * 50):
        journal.path.write_bytes(junk)
        journal.save({}, is_new=True)
    assert len(list(journal.path.parent.glob("games.damaged-*"))) == 2


def test_a_newer_format_is_left_alone(journal):
    with closing(sqlite3.connect(journal.path)) as store:
        store.execute("PRAGMA user_version = 2")
    before = journal.path.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        journal.save({}, is_new=True)
    assert journal.path.read_bytes() == before


def test_a_full_disk_loses_nothing_old_and_saving_picks_up_again(journal):
    before = journal.games()
    journal.last_game()
    with full_disk(), pytest.raises(StorageError):
        journal.save({"n": 1}, is_new=True)
    journal.save({"n": 2}, is_new=False)
    assert journal.games() == [*before, {"n": 2}]
