"""Finding speech over a whole evening, and not only in its first seconds."""

from companion.hearing.endpoints import CHUNK, Endpointer
from companion.support.audio import RATE, read_sound, resample
from scripts.bench.recordings import manifest
from tests.rig.shared import shared
from tests.rig.voices import in_a_room, trimmed

HIGHER = 1.5  # than the narrators speak, which makes them sound like small children


def notices(endpointer, sound):
    endpointer.close()
    for start in range(0, len(sound) - CHUNK, CHUNK):
        endpointer.feed(sound[start : start + CHUNK])
    return endpointer.in_speech


def test_a_high_voice_is_still_speech_after_many_turns():
    names = [each.name for each in manifest().values() if each.source == "listen"][:60]
    words = [trimmed(read_sound(shared("hearing") / name)) for name in names]
    endpointer = Endpointer()
    turns = (in_a_room(resample(word, RATE * HIGHER, RATE), seed) for seed, word in enumerate(words))
    missed = [name for name, turn in zip(names, turns, strict=True) if not notices(endpointer, turn)]
    assert missed == []
