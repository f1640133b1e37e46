"""The default voice, what stands in for it, and `companion say`."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import soundfile

from companion.english.names import given_names
from companion.family.store import Store
from companion.messages.records import Person
from companion.settings.keys import Settings
from companion.support.paths import state_folder
from companion.voice.cache import SpeechCache
from companion.voice.choice import open_voice
from companion.voice.phrases import phrases
from companion.voice.piper_voice import Piper
from companion.voice.synthesiser import PIPER, DroppedError, Voice, VoiceError, speakable
from companion.voice.vowels import AH, AR, OR
from tests.rig.waiting import wait_until


def chosen(voice):
    speech_cache, reason = open_voice(voice)
    with closing(speech_cache):
        assert speech_cache.sound_of("Hello.").any()
        return speech_cache.voice.name, reason


def test_the_natural_voice_speaks_by_default(piper):
    assert chosen(Settings().voice)[0] == "piper"


def test_a_named_voice_wins(piper):
    assert chosen(Voice("en-gb")) == ("en-gb", "it was asked for by name")


def test_without_the_download_the_plain_voice_speaks():
    name, reason = chosen(Settings().voice)
    assert name == "en-us"
    assert "companion fetch piper" in reason


def test_a_damaged_download_gives_way_unless_it_was_asked_for(piper, home, monkeypatch):
    model = Voice(PIPER).piper_model
    monkeypatch.setenv("COMPANION_MODELS", str(home))
    (home / model.parent.name).mkdir()
    shutil.copy(f"{model}.json", home / model.parent.name)
    Voice(PIPER).piper_model.write_bytes(b"half a file")
    name, reason = chosen(Settings().voice)
    assert name == "en-us"
    assert "could not use that model" in reason
    with pytest.raises(VoiceError):
        open_voice(Voice(PIPER))


def test_a_phrase_that_is_being_prepared_makes_way_and_can_be_made_later(piper, home):
    long_one = "and on we go " * 15
    with closing(SpeechCache(Voice(PIPER), home)) as voice, ThreadPoolExecutor() as threads:
        voice.check_voice()
        child = voice._synthesiser._child
        preparing = threads.submit(voice.prepare, long_one)
        used = child._processor_time()[0]
        wait_until(lambda: child._processor_time()[0] > used + 0.03)
        assert voice.sound_of("Now.").any()
        assert isinstance(preparing.exception(), DroppedError)
        voice.prepare("Later.")
        assert voice._synthesiser._child is child


def test_in_a_lull_it_gives_back_the_memory_that_a_long_phrase_took(piper, home):
    with closing(SpeechCache(Voice(PIPER), home)) as voice:
        voice.check_voice()
        status = Path(f"/proc/{voice._synthesiser._child.process.pid}/status")

        def megabytes():
            return int(status.read_text().partition("VmRSS:")[2].split()[0]) / 1024

        before = megabytes()
        voice.prepare("Anyone on it goes back to the last tower they passed.")
        wait_until(lambda: megabytes() < before + 5)
        assert voice.sound_of("Again.").any()


@pytest.fixture
def phonemes(piper):
    voice = Piper(str(Voice(PIPER).piper_model))
    return lambda text: voice.phonemes(speakable(text, Voice()))


def test_no_name_ends_in_an_r_that_it_is_not_spelt_with(phonemes):
    names = [name.title() for name in given_names() if "r" not in speakable(name.title(), Voice())[-2:]]
    said = {name: phonemes(f"{name} is winning.").split()[-3] for name in names}
    assert [name for name in names if re.search(f"(ɹ|ə|ʌ|{AR}|{OR})$", said[name])] == []


def test_only_a_stray_r_is_taken_out(phonemes):
    for name in ("Emma", "Hannah", "Noah", "Martha", "Aoife", "Mary-Anna"):
        assert phonemes(f"{name} and Tom.").split()[0].endswith("ah")
        assert phonemes(f"{name}'s turn.").split()[0].endswith(("az", "as"))
    for name in ("Grandpa", "Ma", "Shaw"):
        assert phonemes(f"{name}.").endswith(f"{AH}.")
    assert "ɹ" not in phonemes("Anna-Eve.")
    assert AR in phonemes("Ma and Martha.")
    assert phonemes("Peter and Tom.").split()[0].endswith("əɹ")


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("Ann starts. Ready?", ["Ann starts.", "Ready?"]),
        ("B, for book.", ["B, for book."]),
        ("ha " * 30, ["ha " * 23 + "ha", "ha " * 5 + "ha"]),
        ("Your word must not start with the letters.", ["Your word must not start with the letters."]),
        ("Bob gets categories instead of letters.", ["Bob gets categories,", "instead of letters."]),
        (
            "If you doubt a word, say: pass it back, and then everyone votes on it.",
            ["If you doubt a word, say:", "pass it back,", "and then everyone votes on it."],
        ),
    ],
)
def test_only_a_long_sentence_is_cut(line, pieces):
    assert phrases(line) == pieces


def seconds_to_say(cli, home, *arguments):
    assert cli("say", "--output", home / "said.wav", *arguments) == (0, "", "")
    return soundfile.info(home / "said.wav").duration


def test_say_saves_a_wav_with_the_familys_pronunciations(cli, home, piper):
    plain = seconds_to_say(cli, home, "Hello, Jo.")
    Store(state_folder()).save([Person("jo", "Jo", said_as="Josephine Alexandra")])
    assert seconds_to_say(cli, home, "Hello,", "Jo.") > plain + 0.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["..."], "no words"),
        (["word " * 500], "limit of 2000"),
        (["--voice", "no-such-voice", "Hello"], "no-such-voice"),
        (["--voice", "piper", "Hello"], "companion fetch piper"),
        (["--output", "no/such/folder.wav", "Hello"], "no/such/folder.wav"),
        (["Hello"], "there is no speaker"),
    ],
)
def test_say_names_what_is_wrong(cli, arguments, cause):
    status, output, errors = cli("say", *arguments)
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert cause in errors
