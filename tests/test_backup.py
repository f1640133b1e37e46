import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.family.store import Store
from companion.live import backup
from companion.live.saving import Saver
from companion.messages.effects import Save
from companion.settings.configuration import Configuration
from companion.support.errors import UserError
from tests.rig.table import Table

FIXTURES = Path(__file__).with_name("fixtures")


class BoxOnDisk:
    def __init__(self, folder, settings, players=()):
        self.folder, self.games, self.settings = folder, folder / "state", folder / "config/settings.toml"
        self.settings.parent.mkdir(parents=True)
        self.games.mkdir()
        self.settings.write_text(settings)
        if players:
            table = Table("bomb", players)
            table.lose_a_round()
            Store(self.games).save(table.store)

    configuration = property(lambda self: Configuration(self.settings, {}))
    records = property(lambda self: list(Store(self.games).records()))
    files = property(lambda self: {file: file.read_bytes() for file in self.folder.rglob("*") if file.is_file()})

    def back_up(self):
        return backup.back_up(self.games, self.settings)

    def restore(self, data):
        summary = backup.prepare_to_restore(data, self.games, self.configuration)
        backup.finish_restoring(self.games, self.configuration)
        return summary


@pytest.fixture
def old(home):
    settings = '[voice]\nvolume = 3 # bedtime\nspeaker = "Old"\nname = "/x.onnx"\n[hearing]\nmodel = "/y"\n'
    box = BoxOnDisk(home / "old", settings, ["Zoë", "Bob"])
    box.settings.with_name("words.txt").write_bytes("grumpkin\r\n".encode("utf-16"))
    return box


@pytest.fixture
def new(home):
    box = BoxOnDisk(home / "new", "[pins]\nbutton = 5\n", ["Cy", "Di"])
    box.settings.with_name("deck.txt").write_text("ING")
    return box


def repacked(data, **changes):
    """Each change is by the start of a file's name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as after:
        for name in before.namelist():
            content = changes.get(name.partition(".")[0], bytes)(before.read(name))
            if content is not None:
                after.writestr(name, content)
    return packed.getvalue()


def test_the_family_moves_but_each_box_keeps_its_own_parts(old, new):
    assert new.restore(old.back_up()) == {"people": 2, "games": 1, "note": ""}
    assert new.records == old.records
    settings = new.configuration.current
    assert (settings.options.volume, settings.options.own_words, settings.options.own_deck) == (3, {"grumpkin"}, ())
    assert (settings.pins.button, settings.speaker, settings.model, settings.voice.name) == (5, "", None, "auto")
    assert "# bedtime" in new.settings.read_text()


def test_what_was_there_before_can_be_had_back_even_after_two_restores(old, new):
    records = new.records
    new.restore(old.back_up())
    new.restore(old.back_up())
    first, _ = backup.earlier_backups(new.games)
    new.restore(backup.read_earlier_backup(new.games, first))
    assert (new.records, new.configuration.current.options.own_deck) == (records, ("ING",))
    with pytest.raises(UserError):
        backup.read_earlier_backup(new.games, "games.sqlite")


@pytest.mark.parametrize("store", sorted(FIXTURES.glob("games-*.sqlite")), ids=lambda store: store.stem)
def test_a_store_of_any_release_goes_through_whole(home, new, store):
    old = BoxOnDisk(home / "old", "")
    shutil.copy(store, old.games / "games.sqlite")
    new.restore(old.back_up())
    assert sorted(new.records, key=lambda each: each.id) == sorted(old.records, key=lambda each: each.id)
    assert len(new.records) > 2


def test_a_box_that_has_never_been_played_has_a_backup_too(home, new):
    assert new.restore(BoxOnDisk(home / "empty", "").back_up())["games"] == 0
    assert new.records == []


def test_settings_that_cannot_be_read_do_not_cost_the_games(old, new):
    old.settings.write_text("fuse = 10-60")
    assert "kept its own" in new.restore(old.back_up())["note"]
    assert (new.records, new.configuration.current.pins.button) == (old.records, 5)


def test_a_file_that_cannot_be_written_is_named_and_does_not_cost_the_games(old, new):
    new.settings.with_name("words.txt").symlink_to("/dev/null/words.txt")
    backup.prepare_to_restore(old.back_up(), new.games, new.configuration)
    assert backup.finish_restoring(new.games, new.configuration) == ["words.txt"]
    assert new.records == old.records


def test_a_save_that_was_still_owed_does_not_follow_into_the_restored_family(old, new):
    unsaved, restored = new.records, old.back_up()
    backup.prepare_to_restore(restored, new.games, new.configuration)
    saver, lock = Saver(new.games, new.settings.parent, print), sqlite3.connect(new.games / "games.sqlite")
    with closing(saver), closing(lock):
        lock.execute("BEGIN EXCLUSIVE")
        saver.apply(Save(tuple(unsaved)))
        with saver.changing_the_family():
            backup.finish_restoring(new.games, new.configuration)
    assert new.records == old.records


def without_names(rows):
    records = map(json.loads, rows.splitlines())
    return "\n".join(json.dumps(each | {"names": {}}) for each in records if each["table"] == "games")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"", "not a whole backup"),
        (lambda data: b"\x89PNG" + data[:100], "not a whole backup"),
        (lambda data: data[: len(data) // 2], "not a whole backup"),
        (lambda data: repacked(data, backup=lambda _: None), "not a whole backup"),
        (lambda data: repacked(data, backup=lambda _: '{"format": 3, "release": "9", "files": []}'), "newer release"),
        (lambda data: repacked(data, records=lambda _: None), "damaged"),
        (lambda data: repacked(data, records=lambda rows: rows[:-9]), "damaged.*line"),
        (lambda data: repacked(data, records=without_names), "do not agree"),
        (lambda data: repacked(data, words=lambda _: bytes(1_000_001)), "words.txt.*limit of 1 MB"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(old, new, spoil, reason):
    before = new.files
    with pytest.raises(UserError, match=reason):
        new.restore(spoil(old.back_up()))
    assert new.files == before


def test_a_flipped_byte_is_refused_or_harmless(old, new):
    data, random = old.back_up(), Random(1)
    for place in random.sample(range(len(data)), 60):
        before, spoilt = new.files, bytearray(data)
        spoilt[place] ^= 1 << random.randrange(8)
        try:
            new.restore(bytes(spoilt))
        except UserError:
            assert new.files == before
        else:
            assert (new.records, new.configuration.current.options) == (old.records, old.configuration.current.options)


def test_no_name_in_the_zip_chooses_where_a_file_goes(old, new, home):
    packed = io.BytesIO(old.back_up())
    with zipfile.ZipFile(packed, "a") as archive:
        for name in ("../../escaped", str(home / "escaped"), "phones.key"):
            archive.writestr(name, "x")
    new.restore(packed.getvalue())
    assert not [*home.rglob("escaped"), *home.rglob("phones.key")]


def test_a_restore_that_is_cut_short_finishes_at_the_next_start(old, new, monkeypatch):
    class PowerCutError(BaseException):
        pass

    def cut(*_):
        raise PowerCutError

    with monkeypatch.context() as patch, pytest.raises(PowerCutError):  # noqa: PT012
        patch.setattr(Store, "replace_with", cut)
        new.restore(old.back_up())
    backup.finish_restoring(new.games, configuration := new.configuration)
    assert (new.records, configuration.current.options.volume) == (old.records, 3)
