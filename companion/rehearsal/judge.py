"""`companion judge`: recordings go through the live ear and host, block by block."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import numpy as np

from companion.devices.soundcard.capture import BLOCK_SECONDS
from companion.games.bomb import Bomb
from companion.games.options import Options
from companion.hearing.conditioning import Conditioner
from companion.hearing.ear import Ear
from companion.hearing.endpoints import CHUNK
from companion.host.bomb.game import PASS_THE_BOMB
from companion.host.categories.game import CATEGORIES
from companion.host.dialogue.luck import Rigged
from companion.messages import Json
from companion.messages.effects import Effect, Listen
from companion.messages.events import Accepted
from companion.messages.inputs import Press
from companion.rehearsal.virtual_loop import rehearse
from companion.support.audio import LONGEST_RECORDING, RATE, Samples, read_frames, silence
from companion.support.errors import UserError, blaming
from companion.validation import values
from companion.validation.textfiles import read_table
from companion.words.puzzle import Face
from companion.words.spelling import letters

AFTERWARDS = 0.8  # seconds of silence, for a recording that stops as the word does


@dataclass(frozen=True)
class Trial:
    audio: Path
    card: str = ""
    face: Face = Face.TICKTACK
    said: Sequence[str] = ()
    category: str = ""  # in place of the card and the face


def read_trials(listing: Path) -> list[Trial]:
    trials = []
    for line, row in read_table(listing, ["audio", "card", "die"], ["audio", "category"]):
        with blaming(f"{listing}, line {line}"):
            audio = find_recording(listing, row["audio"])
            said = [word for word in map(letters, row.get("said", "").replace(";", ",").split(",")) if word]
            if row.get("category") or "card" not in row:
                trials.append(Trial(audio, said=said, category=values.category(row["category"])))
            else:
                trials.append(Trial(audio, values.card(row["card"]), values.one_of(Face)(row.get("die", "")), said))
    return trials


def find_recording(listing: Path, name: str) -> Path:
    given = values.path(name)
    for path in (listing.parent / given, given):
        if path.is_file():
            return path
    raise UserError(f"no such recording: {name}")


def read_recording(path: Path) -> Samples:
    """Return the recording as the ear would get it from a microphone."""
    conditioner, pieces = Conditioner(), []
    for frames, rate in read_frames(path, BLOCK_SECONDS):
        pieces.append(conditioner.feed(frames, rate, 0)[0])
    # The last moment is held, to push the rest through the resampler.
    return np.concatenate([*pieces, conditioner.feed(frames[-1:].repeat(rate // 10, axis=0), rate, 0)[0]])


def blocks(sound: Samples) -> Iterator[tuple[Samples, float]]:
    """Yield the sound as a microphone would deliver it, with the second at which each block ends."""
    for start in range(0, len(sound) - CHUNK + 1, CHUNK):
        yield sound[start : start + CHUNK], (start + CHUNK) / RATE


def judge(
    trial: Trial, sound: Samples, ear: Ear, rules: Options, watch: Callable[[Effect], None] | None = None
) -> Json:
    accepted: list[str | None] = []

    def apply(effect: Effect) -> None:
        if watch:
            watch(effect)
        if isinstance(effect, Listen):
            ear.listen(effect)
        elif isinstance(effect, Accepted):
            accepted.append(effect.word)

    luck = Rigged()
    luck.always.update(card=trial.card, face=trial.face, category=trial.category, fuse=10 * LONGEST_RECORDING)
    kind = CATEGORIES if trial.category else PASS_THE_BOMB
    match, loop = rehearse(kind, Bomb.new(("1", "2")), rules, luck, apply)
    loop.send(Press(0))
    match.state = reduce(Bomb.use_up, trial.said, match.state)
    ear.reset()
    for block, ends_at in blocks(np.concatenate([sound, silence(AFTERWARDS)])):
        loop.run_to(ends_at)
        began = time.perf_counter()
        for news in ear.feed(block, ends_at):
            loop.send(news)
        loop.now += time.perf_counter() - began
        if accepted:
            return {"accepted": True, "word": accepted[0], "decided_at": round(loop.now, 3)}
    return {"accepted": False}
