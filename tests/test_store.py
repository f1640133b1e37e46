import resource
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from companion.family.store import Journal, StorageError
from tests.rig.games import a_game, fill
from tests.rig.table import Table

SAMPLE = Path(__file__).parent / "fixtures" / "games-v1.sqlite"


@pytest.fixture
def told():
    return []


@pytest.fixture
def journal(home, told):
    journal = Journal(home, told.append)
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
    first, _, last = journal.open()
    journal.save(1, {"n": 1})
    journal.save(3, {"n": 2})
    journal.save(3, {"n": 3})
    assert list(journal.games()) == [first, last, {"n": 1}, {"n": 3}]


@pytest.mark.parametrize("seed", range(60))
def test_a_wrong_byte_is_never_misread_and_the_file_is_never_deleted(journal, told, seed):
    good, data = list(journal.games()), bytearray(SAMPLE.read_bytes())
    data[Random(seed).choice([at for at, byte in enumerate(data) if byte])] ^= 0xFF
    journal.path.write_bytes(data)
    list(journal.open())
    journal.save(3, {"n": 1})
    *kept, new = journal.games()
    assert new == {"n": 1}
    assert len(told) <= 1
    assert [game for game in good if game in kept] == kept
    assert kept == good or (journal.path.parent / "games.damaged-1.sqlite").read_bytes() == data


@pytest.mark.parametrize("spoilt", [1, 25, 50])
@pytest.mark.parametrize("spoiling", ["record = replace(record, 'Ann', 'Ano')", "record = X'FFFE'", "checksum = 'x'"])
def test_a_damaged_game_is_the_only_one_lost_and_that_is_said_once(home, told, spoilt, spoiling):
    games = fill(home, [a_game(number) for number in range(50)])
    with closing(sqlite3.connect(home / "games.sqlite")) as store, store:
        store.execute(f"UPDATE games SET {spoiling} WHERE id = {spoilt}")
    del games[spoilt - 1]
    assert list(Journal(home, told.append).games()) == games
    for _ in range(2):
        assert list(Journal(home, told.append).open()) == games
    assert list(Journal(home, told.append).games()) == games
    assert ["1 game is lost" in each for each in told] == [True, True]  # by the first reader, and by the mending


def wiping(page):
    return lambda data: data[: 4096 * (page - 1)] + bytes(4096) + data[4096 * page :]


@pytest.mark.parametrize("words", [1, 150], ids=["short games", "games of several pages"])
@pytest.mark.parametrize(
    ("harm", "fewest"),
    [(wiping(1), 100), (wiping(2), 100), (wiping(7), 88), (lambda data: data[: len(data) * 3 // 4 + 100], 68)],
    ids=["header", "root", "another page", "cut short"],
)
def test_what_can_be_read_of_a_broken_file_is_kept(home, told, words, harm, fewest):
    games = fill(home, [a_game(number, words) for number in range(100)])
    (home / "games.sqlite").write_bytes(harm((home / "games.sqlite").read_bytes()))
    read = list(Journal(home, told.append).games())
    list(Journal(home, told.append).open())
    assert list(Journal(home, told.append).games()) == read == [game for game in games if game in read]
    assert len(read) >= fewest
    assert len(told) == 2


def test_a_second_damaged_store_does_not_replace_the_first(journal):
    for junk in (b"first" * 50, b"second" * 50):
        journal.path.write_bytes(junk)
        journal.save(3, {})
    assert len(list(journal.path.parent.glob("games.damaged-*"))) == 2


def test_a_newer_format_is_left_alone(journal):
    with closing(sqlite3.connect(journal.path)) as store:
        store.execute("PRAGMA user_version = 2")
    before = journal.path.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        journal.save(3, {})
    assert journal.path.read_bytes() == before


def test_a_full_disk_loses_nothing_old_and_saving_picks_up_again(journal):
    before = list(journal.games())
    list(journal.open())
    with full_disk(), pytest.raises(StorageError):
        journal.save(3, {"n": 1})
    journal.save(3, {"n": 2})
    assert list(journal.games()) == [*before, {"n": 2}]
