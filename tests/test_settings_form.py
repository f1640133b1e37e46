"""The settings and lists, as the settings page reads and writes them."""

import pytest

from companion.devices.screen.address import Address
from companion.settings import form, lists
from companion.settings.configuration import Configuration
from companion.settings.file import load
from companion.settings.keys import Settings
from companion.support.errors import UserError
from tests.rig.owner import fields

PLUGGED_IN = {"hearing.microphone": ["USB Mic (hw:1,0)"], "voice.speaker": ["Jabra (hw:2,0)"]}
TYPED = {
    "table.players": "Ann, Zoë, O'Neil",
    "table.idle_minutes": "2.5",
    "bomb.cards": "7",
    "bomb.fuse": "5-12.5",
    "house.shortest_turn": "3",
    "house.child": "Ann, Zoë",
    "house.lives": "2",
    "dynamite.colours": "pink, blue, gold, grey",
    "dynamite.die": "1, 3, explosion",
    "voice.speed": "120",
    "voice.volume": "3",
    "screen.address": "[::1]:9000",
    "pins.button": "5",
    "pins.buzzer": "6",
    "pins.light": "7",
}
BY_HAND = """\
# Our box. Don't touch, Tom!

[Voice]
Volume = 5   # bedtime
[voice.say]
# as Gran says it
"Siobhán" = "Shivawn"  # not Siobban

[house]
# lives = 3
fair = True
"""


def shown(settings):
    return fields({"sections": form.sections(settings, PLUGGED_IN)})


def set_from_the_page(configuration, key, text):
    configuration.set(key, form.read(key, text, configuration.current, PLUGGED_IN))


def as_reloaded(configuration):
    settings, mistakes = load(configuration.file)
    assert (settings, mistakes) == (configuration.in_the_file, [])
    return settings


@pytest.fixture
def configuration(home):
    (home / "settings.toml").write_text(BY_HAND)
    (home / "deck.txt").write_text("ING")
    return Configuration(home / "settings.toml", {})


@pytest.mark.parametrize("field", shown(Settings()).values(), ids=lambda field: field["key"])
def test_each_setting_takes_all_that_it_offers_and_goes_back_to_its_default(configuration, field):
    key = field["key"]
    assert field["limits"] or field["choices"]
    for text in [value for value, _ in field["choices"]] or [TYPED[key]]:
        set_from_the_page(configuration, key, text)
        assert shown(as_reloaded(configuration))[key]["value"] == text
    set_from_the_page(configuration, key, None)
    assert shown(as_reloaded(configuration))[key] == field
    comments = [line.partition("#")[2] for line in BY_HAND.splitlines() if "#" in line]
    assert all(comment in configuration.file.read_text() for comment in comments)


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("hearing.model", "/tmp", "not a setting"),
        ("voice.name", "../voice.onnx", "one of the choices"),
        ("voice.speaker", "file:/tmp/out", "one of the choices"),
        ("voice.volume", "11", "from 1 to 10"),
        ("table.players", "Ann, ann", "twice"),
    ],
)
def test_paths_and_bad_values_are_refused(configuration, key, text, reason):
    with pytest.raises(UserError, match=reason):
        set_from_the_page(configuration, key, text)


def test_names_are_respelt_one_at_a_time(configuration):
    configuration.respell("Niamh", "Neeve")
    configuration.respell("siobhan", "Shove on")
    assert dict(load(configuration.file)[0].voice.pronunciations) == {"Siobhán": "Shove on", "Niamh": "Neeve"}
    assert "# not Siobban" in configuration.file.read_text()
    configuration.respell("Siobhán", "")
    assert as_reloaded(configuration).voice.pronunciations == (("Niamh", "Neeve"),)


@pytest.mark.parametrize("text", ["", "voice.volume = 2", "voice = { volume = 2 }", '[voice]\nsay = { Al = "Owl" }'])
def test_any_layout_of_the_file_can_be_edited(home, text):
    (home / "settings.toml").write_text(text)
    configuration = Configuration(home / "settings.toml", {})
    set_from_the_page(configuration, "voice.speed", "99")
    set_from_the_page(configuration, "bomb.cards", "4")
    configuration.respell("Niamh", "Neeve")
    assert as_reloaded(configuration).voice.speed == 99


def test_comments_within_a_list_are_kept(home):
    (home / "settings.toml").write_text('[table]\nplayers = [\n  "Ann",  # age 5\n  "Bob",  # away\n]  # in order\n')
    configuration = Configuration(home / "settings.toml", {})
    set_from_the_page(configuration, "table.players", "Cy, Ann")
    assert as_reloaded(configuration).options.players == ("Cy", "Ann")
    assert configuration.file.read_text().endswith('    "Cy",\n    "Ann",  # age 5\n    # away\n]  # in order\n')


def test_a_port_alone_keeps_the_screens_on_the_network():
    shared = Settings(screen=Address("0.0.0.0", 8080))
    assert form.read("screen.address", "8081", shared, PLUGGED_IN) == Address("0.0.0.0", 8081)


def test_a_file_that_is_not_toml_is_left_alone(home):
    (home / "settings.toml").write_text("fuse = 10-60")
    with pytest.raises(UserError, match="not valid TOML"):
        set_from_the_page(Configuration(home / "settings.toml", {}), "voice.speed", "99")
    assert (home / "settings.toml").read_text() == "fuse = 10-60"


def test_a_change_replaces_a_flag_and_mends_a_mistake(home):
    (home / "settings.toml").write_text("[voice]\nvolume = 99\nspeed = 1")
    configuration = Configuration(home / "settings.toml", {"voice.volume": 2})
    set_from_the_page(configuration, "voice.volume", "4")
    assert configuration.current.options.volume == 4
    (mistake,) = configuration.mistakes
    assert "voice.speed" in mistake


def test_a_preview_shows_how_a_list_is_read_and_writes_nothing(home, monkeypatch):
    monkeypatch.chdir(home)
    before = set(home.iterdir())
    read = lists.preview("categories", "stray\nOur pets: Biscuit, a goldfish\n")
    assert read["groups"] == [{"title": "Our pets", "entries": ["Biscuit", "goldfish"]}]
    assert "line 1" in read["warnings"][0]
    assert set(home.iterdir()) == before


@pytest.mark.parametrize(
    ("name", "text"),
    [("../settings.toml", ""), ("words", "a\0b"), ("words", "{\\rtf1"), ("words", "#" * 1_000_001)],
    ids=range(4),
)
def test_a_bad_list_is_refused_and_the_old_one_kept(home, name, text):
    (home / "words.txt").write_text("grumpkin")
    with pytest.raises(UserError):
        lists.save(home, name, text, lists.read(home, "words")["version"])
    assert lists.read(home, "words")["text"] == "grumpkin"
