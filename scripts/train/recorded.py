"""Real people. Nothing that the benchmark plays is among these clips."""

import csv
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from companion.english.talk import NUMBERS
from companion.support.audio import RATE, Samples, read_sound
from companion.support.errors import UserError
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters, plain
from scripts.bench.recordings import manifest
from scripts.train import sources
from scripts.train.alignment import align, transcribe
from scripts.train.clips import Clip, Kind, packed, trimmed

SHORTEST_WORD, LONGEST_WORD = 0.15 * RATE, 1.4 * RATE
STORY_SENTENCES = 1200
HELD_OUT_READERS, HELD_OUT_CHILDREN, HELD_OUT_VOLUNTEERS = 8, 3, 6  # one in so many
MOST_BY_A_VOLUNTEER = 40  # sentences; three people read a third of them all
VOWEL_WORDS = {
    "ae": "had", "ah": "hod", "aw": "hawed", "eh": "head", "ei": "hayed", "er": "heard", "ih": "hid", "iy": "heed",
    "oa": "hoed", "oo": "hood", "uh": "hud", "uw": "who'd",
}  # fmt: skip


def _benchmarked() -> set[str]:
    """What the narrators say in the benchmark. Other takes of the same text are left out too."""
    narrated = (each for each in manifest().values() if each.source in ("listen", "robotutor", "stories"))
    return {letters(Path(recording.file).stem) for recording in narrated}


def _sounds(paths: list[Path]) -> Iterator[tuple[Path, Samples]]:
    for path in paths:
        try:
            sound = read_sound(path)
        except UserError:  # a few of the sources' files are damaged
            continue
        if len(sound) > SHORTEST_WORD and sound.any():
            yield path, sound


def _words(labelled: dict[Path, str], speaker: str, *, is_held_out: bool = False) -> Iterator[Clip]:
    for path, sound in _sounds(sorted(labelled)):
        if SHORTEST_WORD < len(sound := trimmed(sound)) < LONGEST_WORD:
            yield Clip(Kind.WORD, packed(sound), labelled[path], speaker or path.name, is_held_out=is_held_out)


def _sentence(sound: Samples, text: str, speaker: str, *, is_held_out: bool = False) -> Clip:
    return Clip(Kind.SENTENCE, packed(sound), text, speaker, align(sound, text), is_held_out)


def _stories() -> dict[Path, str]:
    """RoboTutor's files are named by what they say."""
    texts = {
        path: plain(path.stem.replace("_", " ")) for path in sorted(sources.ROBOTUTOR.folder().rglob("en/**/*.mp3"))
    }
    benchmarked = _benchmarked()
    return {path: text for path, text in texts.items() if letters(text) not in benchmarked}


def story_words() -> Iterator[Clip]:
    lexicon = load_lexicon()
    words = {path: text for path, text in _stories().items() if re.fullmatch("[a-z]{3,}", text) and text in lexicon}
    once_each = {(text, path.stat().st_size): path for path, text in words.items()}
    yield from _words({path: words[path] for path in once_each.values()}, "narrator")


def story_sentences() -> Iterator[Clip]:
    sentences = {path: text for path, text in _stories().items() if re.fullmatch("[a-z']+( [a-z']+)+", text)}
    for path, sound in _sounds(Random(0).sample(sorted(sentences), STORY_SENTENCES)):
        yield _sentence(sound, sentences[path], "narrator")


def many_readers() -> Iterator[Clip]:
    for path, sound in _sounds(sorted(sources.LIBRISPEECH_READERS.folder().rglob("librispeech*/**/*.flac"))):
        reader = path.name.partition("-")[0]
        is_held_out = zlib.crc32(reader.encode()) % HELD_OUT_READERS == 0 and reader not in _long_readers()
        yield _sentence(sound, transcribe(sound)[0], f"reader {reader}", is_held_out=is_held_out)


def _long_readers() -> set[str]:
    return {path.name for path in sources.LIBRISPEECH_HOURS.folder().glob("LibriSpeech/train-clean-5/*")}


def long_readings() -> Iterator[Clip]:
    for listing in sorted(sources.LIBRISPEECH_HOURS.folder().rglob("*.trans.txt")):
        rows = (line.split(" ", 1) for line in listing.read_text().splitlines())
        texts = {listing.with_name(f"{name}.flac"): text.lower() for name, text in rows}
        for path, sound in _sounds(list(texts)):
            yield _sentence(sound, texts[path], f"reader {path.name.partition('-')[0]}")


def volunteers() -> Iterator[Clip]:
    """Common Voice: hundreds of people with many accents, each on their own microphone."""
    folder = sources.COMMON_VOICE.folder() / "dataset"
    checked, rejected = _listing(folder / "validated.tsv"), _listing(folder / "invalidated.tsv")
    listed, counts = checked | rejected, Counter[str]()
    paths = [path for path in sorted(folder.glob("clips/*.mp3")) if _number_of(path.name) not in rejected]
    Random(0).shuffle(paths)
    for path in sorted(paths, key=lambda path: _number_of(path.name) not in checked):
        number = _number_of(path.name)
        # Most are unlisted. People read several in a row, so the nearest listed clip is probably by the same one.
        speaker = listed[min(listed, key=lambda other: abs(other - number))]["client_id"][:12]
        counts[speaker] += 1
        if counts[speaker] > MOST_BY_A_VOLUNTEER:
            continue
        is_held_out = zlib.crc32(speaker.encode()) % HELD_OUT_VOLUNTEERS == 0
        for _, sound in _sounds([path]):
            text, doubtful = (
                (plain(checked[number]["sentence"]), frozenset()) if number in checked else transcribe(sound)
            )
            if (clip := _sentence(sound, text, speaker, is_held_out=is_held_out)).words:
                yield replace(clip, doubtful=doubtful)


def _listing(path: Path) -> dict[int, dict[str, str]]:
    rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return {_number_of(row["path"]): row for row in rows}


def _number_of(name: str) -> int:
    return int(Path(name).stem.rpartition("_")[2])


def crowd() -> Iterator[Clip]:
    """Many people on their own microphones: a few words said alone, digits, and orders for coffee."""
    wake_words = sorted(sources.WAKE_WORDS.folder().glob("audio/*/*"))
    labelled = {path: path.parent.name.replace("snowboy", "snow boy") for path in wake_words}
    yield from _words(labelled, "")
    for speaker in ("george", "jackson", "lucas", "nicolas", "theo", "yweweler"):
        digits = {path: NUMBERS[int(path.name[0])] for path in sources.DIGITS.folder().glob(f"*/*_{speaker}_[0-4].wav")}
        yield from _words(digits, speaker, is_held_out=speaker in ("george", "theo"))
    for path, sound in _sounds(sorted(sources.ORDERS.folder().glob("data/speech/clean/*.wav"))):
        yield Clip(Kind.SENTENCE, packed(trimmed(sound)), "", path.name)


def vowels() -> Iterator[Clip]:
    """Twelve words from each of 46 children and 93 adults. A file such as b01ae.wav is boy 1 saying "had"."""
    for path in sorted(sources.VOWELS.folder().glob("EDC-vowels/*/*.wav")):
        speaker, vowel = path.stem[:3], path.stem[3:]
        is_held_out = speaker[0] in "bg" and int(speaker[1:]) % HELD_OUT_CHILDREN == 0
        yield from _words({path: VOWEL_WORDS[vowel]}, speaker, is_held_out=is_held_out)


def census() -> Iterator[Clip]:
    """84 people who spell their names, give numbers, and say a few commands."""
    folder = sources.CENSUS.folder()
    rows = (line for listing in sorted(folder.glob("etc/*.transcription")) for line in listing.read_text().splitlines())
    texts = {row.split()[-1].strip("()"): plain(re.sub(r"<.*?>|\(.*", "", row)) for row in rows}
    for path, sound in _sounds(sorted(folder.glob("wav/*/*/*.wav"))):
        text = texts[path.stem]
        if " " in text:
            yield _sentence(sound, text, path.parent.name)
        else:
            yield from _words({path: text}, path.parent.name)


def tuning_words() -> Iterator[Clip]:
    paths = sources.PHOENICIA.folder().glob("app/src/free/assets/locales/en_us_rural/sounds/*.ogg")
    yield from _words({path: path.stem for path in paths if path.stem.isalpha()}, "phoenicia", is_held_out=True)


def noises() -> Iterator[Clip]:
    for _, sound in _sounds(sorted(sources.ORDERS.folder().glob("data/noise/kitchen.wav"))):
        yield Clip(Kind.BACKGROUND, packed(sound), "", "noise")
    for _, sound in _sounds(sorted(sources.ROBOTUTOR.folder().rglob("effect/**/*.mp3"))):
        yield Clip(Kind.OUTBURST, packed(trimmed(sound)[: 2 * RATE]), "", "effect")
