"""`companion judge`: recordings go through the live ear and host, block by block."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion import values
from companion.audio import LONGEST_RECORDING, RATE, Samples, read_frames, silence
from companion.errors import UserError, blaming
from companion.games.bomb import Bomb
from companion.hearing.conditioning import Conditioner
from companion.hearing.ear import Ear
from companion.hearing.endpoints import CHUNK
from companion.host.bomb.burning import Burning
from companion.host.bomb.match import BombMatch
from companion.host.effects import Effect, Json, Listen, Report
from companion.host.host import Host
from companion.host.lobby import Lobby
from companion.host.options import Options
from companion.host.stage import Stage
from companion.rehearsal.clockwork import Clockwork
from companion.rehearsal.script import Rigged
from companion.soundcard.capture import BLOCK_SECONDS
from companion.textfiles import read_table
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters
from companion.words.verdicts import Face

AFTERWARDS = 0.8  # seconds of silence, for a recording that stops as the word does


@dataclass(frozen=True)
class Trial:
    audio: Path
    card: str
    face: Face
    said: Sequence[str] = ()


def read_trials(listing: Path) -> list[Trial]:
    trials = []
    for line, row in read_table(listing, ["audio", "card", "die"]):
        with blaming(f"{listing}, line {line}"):
            places = (listing.parent / (given := values.path(row["audio"])), given)
            if (audio := next(filter(Path.is_file, places), None)) is None:
                raise UserError(f"no such recording: {row['audio']}")
            said = [word for word in map(letters, row.get("said", "").replace(";", ",").split(",")) if word]
            trials.append(Trial(audio, values.card(row["card"]), values.one_of(Face)(row["die"]), said))
    return trials


def read_recording(path: Path) -> Samples:
    """The recording as the ear would get it from a microphone."""
    conditioner, pieces = Conditioner(), []
    for frames, rate in read_frames(path, BLOCK_SECONDS):
        pieces.append(conditioner.feed(frames, rate, 0)[0])
    # The last moment is held, to push the rest through the resampler.
    return np.concatenate([*pieces, conditioner.feed(frames[-1:].repeat(rate // 10, axis=0), rate, 0)[0]])


def blocks(sound: Samples) -> Iterator[tuple[Samples, float]]:
    """The sound as a microphone would deliver it, with the second at which each block ends."""
    for start in range(0, len(sound) - CHUNK + 1, CHUNK):
        yield sound[start : start + CHUNK], (start + CHUNK) / RATE


class Judge:
    def __init__(self, ear: Ear, lexicon: Lexicon, options: Options) -> None:
        self._ear, self._lexicon, self._options = ear, lexicon, options
        self._accepted: list[str] = []

    def verdict(self, trial: Trial, sound: Samples) -> Json:
        self._accepted.clear()
        self._ear.reset()
        clockwork = self._light_the_fuse(trial)
        for block, ends_at in blocks(np.concatenate([sound, silence(AFTERWARDS)])):
            clockwork.run_to(ends_at)
            began = time.perf_counter()
            for news in self._ear.feed(block, ends_at):
                clockwork.send(news)
            clockwork.now += time.perf_counter() - began
            if self._accepted:
                return {"accepted": True, "word": self._accepted[0], "decided_at": round(clockwork.now, 3)}
        return {"accepted": False}

    def _light_the_fuse(self, trial: Trial) -> Clockwork:
        game = Bomb.new(("1", "2")).light(trial.card, trial.face)
        for word in trial.said:
            game = game.use_up(word)
        stage = Stage(self._lexicon, self._options, Rigged())
        scene = Burning(BombMatch(stage, Lobby(stage), game), fuse=10 * LONGEST_RECORDING)
        clockwork = Clockwork(Host(stage, lambda: stage.go(scene)), self._apply)
        clockwork.start()
        return clockwork

    def _apply(self, effect: Effect) -> None:
        match effect:
            case Listen():
                self._ear.listen(effect)
            case Report({"event": "accepted", "word": word}):
                self._accepted.append(word)
