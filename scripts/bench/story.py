"""How long a turn of Dynamite with no board takes to hear: from one roll to the end of the call for the next."""

import argparse
import statistics
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise

from companion.devices.soundcard.sounds import sound_of
from companion.games.options import Board
from companion.messages.effects import Cue, Effect, Say, Sound
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import SPEECH_RATE
from scripts.bench.common import the_boxs_voice
from tests.rig.evenings import play_dynamite

Turn = list[Say | Sound]


def turns_in(effects: Sequence[Effect]) -> Iterator[Turn]:
    """All but the last, which runs into the awards."""
    audible = [effect for effect in effects if isinstance(effect, Say | Sound)]
    rolls = [at for at, effect in enumerate(audible) if effect == Sound(Cue.DIE)]
    return (audible[start:end] for start, end in pairwise(rolls))


def seconds_of(turn: Turn, voice: SpeechCache) -> tuple[float, float]:
    """Of words, and of sounds. The words wait for the sounds."""
    words = sum(len(voice.sound_of_line(part.text)) for part in turn if isinstance(part, Say))
    sounds = sum(len(sound_of(part.cue, SPEECH_RATE)) for part in turn if isinstance(part, Sound))
    return words / SPEECH_RATE, sounds / SPEECH_RATE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--transcript", action="store_true")
    flags = parser.parse_args()
    turns = [turn for seed in range(flags.games) for turn in turns_in(play_dynamite(Board.NO_BOARD, seed).effects)]
    if flags.transcript:
        for turn in turns:
            print(*(part.text if isinstance(part, Say) else f"[{part.cue.name.lower()}]" for part in turn))
    kinds = {
        "a number": [turn for turn in turns if Sound(Cue.BANG) not in turn],
        "an explosion": [turn for turn in turns if Sound(Cue.BANG) in turn],
        "any turn": turns,
    }
    with closing(the_boxs_voice()) as voice:
        for kind, some in kinds.items():
            words, sounds = map(statistics.mean, zip(*(seconds_of(turn, voice) for turn in some), strict=True))
            print(f"{kind}: {words:.1f} s of words, and {words + sounds:.1f} s with its sounds; mean of {len(some)}")


if __name__ == "__main__":
    main()
