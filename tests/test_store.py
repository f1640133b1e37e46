import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from random import Random

import pytest

from companion.family.family import Family
from companion.family.store import StorageError, Store
from companion.live.saving import Saver
from companion.messages.inputs import Device
from companion.messages.records import Memory, Person
from tests.rig.games import SAMPLES, a_game, fill, games_in

NEW = a_game(1000)
both_formats = pytest.mark.parametrize("version", [1, 2])


@pytest.fixture
def told():
    return []


@pytest.fixture
def store(home, told, monkeypatch):
    monkeypatch.setattr(os, "sync", lambda: None)  # it would wait for every other test's files
    return Store(home, told.append)


@pytest.fixture(params=["07660cc", "format-2"])
def sample(store, request):
    shutil.copy(SAMPLES / f"games-{request.param}.sqlite", store.path)
    return store


def run_sql(store, statement):
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute(statement)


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


def test_a_resumed_game_is_updated_and_a_new_one_is_added(sample):
    first, second, *rest = games_in(sample.open())
    resumed = replace(second, day="2026-02-02")
    for game in (resumed, NEW, a_game(1000, words=2)):
        sample.save([game])
    assert games_in(sample.records()) == [first, *rest, resumed, a_game(1000, words=2)]


@pytest.mark.parametrize("seed", range(60))
def test_a_wrong_byte_is_never_misread_and_the_file_is_never_deleted(sample, told, seed):
    good, data = games_in(sample.records()), bytearray(sample.path.read_bytes())
    data[Random(seed).choice([at for at, byte in enumerate(data) if byte])] ^= 0xFF
    sample.path.write_bytes(data)
    sample.open()
    sample.save([NEW])
    *kept, new = games_in(sample.records())
    assert new == NEW
    assert len(told) <= 1
    good, kept = (
        [replace(game, id="", day="") for game in games] for games in (good, kept)
    )  # format 1's are unchecked
    assert [game for game in good if game in kept] == kept
    assert kept == good or sample.path.with_name("games.damaged-1.sqlite").read_bytes() == data


@both_formats
@pytest.mark.parametrize("spoilt", [1, 25, 50])
@pytest.mark.parametrize("spoiling", ["record = replace(record, 'Ann', 'Ano')", "record = X'FFFE'", "checksum = 'x'"])
def test_a_damaged_game_is_the_only_one_lost_and_that_is_said_once(home, store, told, spoilt, spoiling, version):
    games = fill(home, [a_game(number) for number in range(50)], version)
    run_sql(store, f"UPDATE games SET {spoiling} WHERE rowid = {spoilt}")
    del games[spoilt - 1]
    assert games_in(store.records()) == games
    for _ in range(2):
        assert games_in(store.open()) == games
    assert games_in(store.records()) == games
    assert ["1 game is lost" in each for each in told] == [True, True]  # by the first reader, and by the mending


@both_formats
@pytest.mark.parametrize("key", ["'people/x'", "X'FFFE'", "''"])
def test_damage_beside_a_record_loses_nothing(home, store, version, key):
    games = fill(home, [a_game(number) for number in range(3)], version)
    run_sql(store, f"UPDATE games SET {'started' if version == 1 else 'id'} = {key} WHERE rowid = 2")
    assert [game.play for game in games_in(store.open())] == [game.play for game in games]


def test_an_id_may_hold_any_character(home, store):
    games = fill(home, [replace(a_game(), id=id) for id in ("a/b", "a,b", "a,c", 'a"b')])
    store.path.write_bytes(wiping(1)(store.path.read_bytes()))
    assert games_in(store.open()) == games


@pytest.mark.parametrize("table", ["people", "memory"])
def test_people_and_lessons_that_are_lost_are_worked_out_from_the_games(store, told, table):
    store.save([*(Person(*each) for each in NEW.names.items()), Memory(lessons=frozenset({"bomb:pass"})), NEW])
    run_sql(store, f"UPDATE {table} SET checksum = 0")
    family = Family(store.open())
    assert family.names == ["Ann", "Bob"]
    assert not family.is_first_time("bomb", "pass")
    assert ["no game is lost" in each for each in told] == [True]


def wiping(page):
    return lambda data: data[: 4096 * (page - 1)] + bytes(4096) + data[4096 * page :]


def wiping_the_root(data):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        (page,) = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'games'").fetchone()
    return wiping(page)(data)


@both_formats
@pytest.mark.parametrize("words", [1, 150], ids=["short games", "games of several pages"])
@pytest.mark.parametrize(
    ("harm", "fewest"),
    [(wiping(1), 100), (wiping_the_root, 100), (wiping(12), 88), (lambda data: data[: len(data) * 3 // 4 + 100], 68)],
    ids=["header", "root", "another page", "cut short"],
)
def test_what_can_be_read_of_a_broken_file_is_kept(home, store, told, words, harm, fewest, version):
    games = fill(home, [a_game(number, words) for number in range(100)], version)
    store.path.write_bytes(harm(store.path.read_bytes()))
    read = games_in(store.records())
    store.open()
    assert games_in(store.records()) == read == [game for game in games if game in read]
    assert len(read) >= fewest
    assert len(told) == 2


def test_a_second_damaged_store_does_not_replace_the_first(home, store):
    for junk in (b"first" * 50, b"second" * 50):
        store.path.write_bytes(junk)
        store.save([NEW])
    assert len(list(home.glob("games.damaged-*"))) == 2


def test_a_newer_format_is_left_alone(sample):
    run_sql(sample, "PRAGMA user_version = 3")
    before = sample.path.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        sample.save([NEW])
    assert sample.path.read_bytes() == before


def test_a_full_disk_loses_nothing_old_and_saving_picks_up_again(sample):
    before = games_in(sample.records())
    with full_disk(), pytest.raises(StorageError):
        sample.save([a_game(999)])
    sample.save([NEW])
    assert games_in(sample.records()) == [*before, NEW]


def test_a_store_that_cannot_be_migrated_yet_is_still_read(home, store):
    games = fill(home, [a_game()], version=1)
    news = []
    with closing(Saver(home, home, news.append)) as saver, full_disk():
        assert games_in(saver.records()) == games
    assert [(each.device, each.working) for each in news] == [(Device.STORAGE, False)]
