import re

import pytest

from companion.hearing.engine import EngineName
from companion.settings.file import load, store, template
from companion.settings.keys import KEYS, Settings, changed
from companion.support.audio import LONGEST_RECORDING, read_sound, silence
from companion.support.errors import UserError
from companion.validation.textfiles import LARGEST, read_table, read_text
from tests.rig.shared import PROJECT

CLEAN = '[table]\nplayers = ["Zoë", "Bob"]\n[bomb]\nfuse = "5-20"\nno_derivatives = true\n'


@pytest.fixture
def loaded(home):
    def read(content):
        (home / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(home / "settings.toml")

    return read


def test_the_template_shows_the_real_defaults(loaded):
    assert loaded(re.sub(r"(?m)^# (\w+ = )", r"\1", template())) == (Settings(), [])


def test_every_key_is_in_the_manual():
    manual = (PROJECT / "docs/settings.md").read_text()
    assert [key.name for key in KEYS if f"`{key.name}`" not in manual] == []


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("ë", "e\N{COMBINING DIAERESIS}"),
        CLEAN.replace("[bomb]", "[Bomb]").replace("no_derivatives = true", "No-Derivatives = True"),
        CLEAN.replace('"5-20"', "\u201c5 \u2013 20\u201d"),
        CLEAN.replace('["Zoë", "Bob"]', '"Zoë, Bob"').replace('"5-20"', "[5, 20]"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(loaded, saved):
    settings, mistakes = loaded(saved)
    options = settings.options
    assert (options.players, options.fuse, options.no_derivatives, mistakes) == (("Zoë", "Bob"), (5, 20), True, [])


@pytest.mark.parametrize("name", ["Zoë", "Émile", "Łukasz", "Nguyễn", "Аня", "李明", "मीना", "محمد"])
@pytest.mark.parametrize("comment", [b"# Dad\x92s caf\xe9\n", b"# caf\xe9\n", b"# \x81\n", b"# \xa3\n"])
def test_a_mixture_of_encodings_is_read_rightly_or_refused_by_line(loaded, name, comment):
    settings, mistakes = loaded(CLEAN.replace("Zoë", name).encode() + comment)
    if mistakes:
        assert "line 2: not text, or in a mixture of encodings" in mistakes[0]
    else:
        assert settings.options.players == (name, "Bob")


def test_accents_that_an_editor_has_garbled_are_refused_by_line(loaded):
    assert "line 2: not text, or in a mixture" in loaded(CLEAN.encode().decode("cp1252"))[1][0]


@pytest.mark.parametrize("name", ["Tomáš", "MATÚŠ", "JOSÉ\u2019S", "José\xb4s", "IRMÃ", "«Chloé»"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_real_accents_are_not_taken_for_garbled_ones(loaded, name, encoding):
    assert loaded(CLEAN.replace("Bob", name).encode(encoding))[0].options.players == ("Zoë", name)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (
            '[hearing]\nengine = "vosc"',
            "hearing.engine: 'vosc' is not allowed; use moonshine or vosk; did you mean vosk?",
        ),
        ("[hearing]\nengin = 1", "did you mean engine?"),
        ("[voice]\ncards = 3", "did you mean cards under [bomb]?"),
        ("[voice]\nvolume = true", "from 1 to 10"),
        ("[pins]\nbutton = 18", "three different pins"),
        ('[dynamite]\ndie = ["explosion"]', "at least half"),
    ],
)
def test_a_mistake_names_the_file_and_the_cure_and_spoils_nothing_else(loaded, line, told):
    settings, (mistake,) = loaded(CLEAN + line)
    assert "settings.toml" in mistake
    assert told in mistake
    assert settings == loaded(CLEAN)[0]


@pytest.mark.parametrize("line", ["a." * 50_000 + "a = 1", f'fuse = "{" " * 900_000}"'], ids=["dots", "spaces"])
def test_an_endless_setting_is_refused_unread(loaded, line):
    assert "line 2: past the limit" in loaded(f"[bomb]\n{line}")[1][0]


def test_long_comments_are_no_trouble(loaded):
    assert loaded(f"# {'note ' * 20_000}\n{CLEAN}") == loaded(CLEAN)


def test_broken_toml_names_its_line(loaded):
    assert "line 2" in loaded("[bomb]\nfuse = 10-60\n")[1][0]


def test_another_engine_does_not_inherit_the_saved_model(loaded):
    settings, _ = loaded('[hearing]\nengine = "vosk"\nmodel = "big"')
    assert settings.model.is_absolute()
    assert changed(settings, {"hearing.engine": EngineName.MOONSHINE}).model is None


def test_storing_a_key_keeps_the_rest_and_its_comments(loaded, home):
    loaded(f'# ours\n{CLEAN}[Hearing]\nEngine = "moonshine"\n'.encode("utf-16"))
    store(home / "settings.toml", {"hearing.engine": "vosk"})
    settings, mistakes = load(home / "settings.toml")
    assert (settings.engine, settings.options.players, mistakes) == (EngineName.VOSK, ("Zoë", "Bob"), [])
    assert read_text(home / "settings.toml").startswith("# ours")


def test_a_table_from_a_spreadsheet(home):
    (home / "list").write_text('My trials;\n;\nCard; Said \n\nIN;"pin,tin"\n', "utf-16")
    assert read_table(home / "list", ["card"]) == [(5, {"card": "IN", "said": "pin,tin"})]


def test_files_past_their_limits_are_refused(home):
    import soundfile

    (home / "big").write_bytes(b"x" * (LARGEST + 1))
    soundfile.write(home / "long.flac", silence(LONGEST_RECORDING + 1, 8000), 8000)
    for read, name in ((read_text, "big"), (read_sound, "long.flac")):
        with pytest.raises(UserError, match="limit"):
            read(home / name)
