"""Whole rounds through the real host, with real voices and remarks between. How many have the right loser?"""

import argparse
import math
import sys
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from companion.messages import Json
from companion.rehearsal.simulated_room import SimulatedRoom
from companion.support.audio import RATE, Samples, read_sound, resample
from scripts.bench import recordings
from scripts.bench.common import CARDS, MOMENT, add_engine_flags, dealt, engine_of, the_boxs_voice
from scripts.bench.errors import run
from scripts.bench.hearing_rooms import FRAME

PLAYERS = ("Ann", "Bob", "Cara", "Dev")
WELL_STOCKED = CARDS[:8]  # the recordings hold enough words for a round on each of these
VOICE, DIN = 0.05, 0.1  # a word's level, and the restaurant's against it
# Each is drawn from its range. Seconds, but for the last two.
FUSE, THINKING, PATIENCE = (10, 40), (0.8, 4), (1.2, 1.8)
COMPANY_DB, ANOTHER_SAYING = (-12, 0), (0.94, 1.06)
SAYINGS = 3  # before a player gives up and presses the button


def without_margins(sound: Samples) -> Samples:
    """Keep the part within 30 dB of the loudest. Unlike `voiced`, this takes a recording's offset for silence."""
    levels = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)
    loud = np.flatnonzero(levels >= levels.max() * 10 ** (-30 / 20))
    return sound[loud[0] * FRAME : (loud[-1] + 1) * FRAME]


@dataclass
class Round:
    studio: SimulatedRoom
    events: list[Json]
    room: Samples  # its echo
    random: np.random.Generator
    answered_at: float = math.inf  # when the holder first finished a good word
    seen: int = field(init=False, default=0)

    def say(self, sound: Samples, decibels: float = 0, *, after: float = 0) -> float:
        """Returns when it will be over."""
        sound = without_margins(sound)
        echoed = np.fft.irfft(np.fft.rfft(sound, size := len(sound) + len(self.room)) * np.fft.rfft(self.room, size))
        level = VOICE * 10 ** (decibels / 20) / echoed[: len(sound)].std()
        self.studio.play(np.pad(echoed * level, (round(after * RATE), 0)).astype(np.float32))
        return self.studio.loop.now + after + len(sound) / RATE

    def next_event(self, until: float) -> str | None:
        while self.studio.loop.now < until:
            for event in self.events[self.seen :]:
                self.seen += 1
                if event["event"] in ("accepted", "bang", "called_off", "command", "fuse_lit"):
                    return str(event["event"])
            self.studio.wait(MOMENT)
        return None

    def play(self, words: list[Path], fuse: float, remarks_a_minute: float) -> str:
        self.next_event(math.inf)
        runs_out = self.studio.loop.now + fuse
        company = recordings.paths("noise/laugh_*") + recordings.paths("talk/[rs]*")
        for _ in range(self.random.poisson(remarks_a_minute * fuse / 60)):
            remark = read_sound(self.random.choice(company))
            self.say(remark, self.random.uniform(*COMPANY_DB), after=self.random.uniform(0, fuse))
        for word in words:
            match self._turn(read_sound(word), runs_out):
                case "accepted" if self.answered_at > self.studio.loop.now + 0.5:
                    return "talk passed the bomb"
                case "bang":
                    return "right loser" if self.answered_at > runs_out else "lost after a good word"
                case "called_off":
                    return "played again"
                case "command":
                    return "talk taken for a command"
                case None:
                    return "needed the button"
        raise ValueError("the players ran out of words")

    def _turn(self, word: Samples, runs_out: float) -> str | None:
        self.answered_at, until = math.inf, self.studio.loop.now + self.random.uniform(*THINKING)
        for _ in range(SAYINGS):
            if (event := self.next_event(until)) or until > runs_out:
                return event or self.next_event(math.inf)
            ends = self.say(resample(word, round(RATE * self.random.uniform(*ANOTHER_SAYING), -2), RATE))
            self.answered_at, until = min(self.answered_at, ends), ends + self.random.uniform(*PATIENCE)
        return self.next_event(until if until < runs_out else math.inf)


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--remarks", type=float, default=6, help="sentences and laughs a minute")
    flags = parser.parse_args()
    clips = {recording.word.upper(): recording.path for recording in recordings.words("unseen")}
    din = read_sound(recordings.manifest()["noise/babble_restaurant.flac"].path)
    engine, outcomes = engine_of(flags), Counter[str]()
    with closing(the_boxs_voice()) as speech_cache:
        for number in range(flags.rounds):
            random, card = np.random.default_rng(number), WELL_STOCKED[number % len(WELL_STOCKED)]
            words = [path for word, path in clips.items() if card in word]
            studio, events = dealt(engine, speech_cache, PLAYERS, card, fuse := random.uniform(*FUSE))
            studio.play(np.resize(np.roll(din, random.integers(len(din))), 70 * RATE) * (VOICE * DIN / din.std()))
            room = read_sound(random.choice(recordings.paths("rooms/*")))
            play = Round(studio, events, room[np.abs(room).argmax() :], random).play
            outcomes[outcome := play(list(random.permutation(words)), fuse, flags.remarks)] += 1
            if flags.errors and outcome != "right loser":
                print(number, card, outcome, events[-3:], flush=True)
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count / flags.rounds:.1%}")


if __name__ == "__main__":
    sys.exit(run(main))
