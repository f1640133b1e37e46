"""Fit companion/hearing/gate.json on made-up moments at a party. docs/hearing.md has the method."""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from companion.hearing.bursts import Burst, Shape
from companion.hearing.ear import Ear, Take
from companion.hearing.endpoints import CHUNK
from companion.hearing.engine import Engine, EngineName, open_engine
from companion.hearing.gate import WEIGHTS, Features, Gate, of_words
from companion.hearing.guess import Guess
from companion.hearing.speakers import NO_COMPANY, Speakers
from companion.messages.effects import Listen
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, Samples, read_sound, resample, silence
from companion.words.lexicon import load_lexicon
from scripts.bench.hearing_clips import recorded_words, synthetic_talk
from scripts.bench.hearing_rooms import any_room, voiced

STAGES = ("by_sound", "by_words_too")
HIDDEN, CAUTION = 10, 3.0  # the second is the penalty on large weights
MOMENTS = ("alone", "after", "after", "before", "between", "under", "under", "again", *["talk"] * 3, "crosstalk")

Example = tuple[Features, bool]


@dataclass(frozen=True)
class Party:
    """Gaps, levels and pitches are drawn from wide ranges, so that the gate learns none of them."""

    words: list[Path]
    talk: list[Samples]

    def moment(self, seed: int) -> tuple[Samples, list[range]]:
        """What the microphone hears, and the chunks that hold answers."""
        random = np.random.default_rng(seed)
        kind, word = MOMENTS[seed % len(MOMENTS)], _voice(read_sound(random.choice(self.words)), random)
        word = word[voiced(word)]
        sound, at = silence(22), 10 * RATE
        starts = {"talk": [], "crosstalk": [], "again": [at, at + len(word) + _seconds(0.3, 1.5, random)]}.get(
            kind, [at]
        )
        for start in starts:
            sound[start : start + len(word)] += word
        if kind in ("after", "between", "talk"):
            remark = self._remark(-8, 6, random)
            sound[at - _seconds(0.05, 1.3, random) - len(remark) :][: len(remark)] += remark
        if kind in ("before", "between") or (kind == "talk" and random.random() < 0.5):
            remark = self._remark(-8, 6, random)
            sound[at + len(word) * len(starts) + _seconds(0, 0.7, random) :][: len(remark)] += remark
        if kind == "crosstalk":
            for remark in (self._remark(-8, 6, random), self._remark(-14, 0, random)):
                sound[at - _seconds(0, 3, random) :][: len(remark)] += remark
        if kind == "under":
            remark = self._remark(-18, -4, random)
            sound[at + len(word) // 2 - int(len(remark) * random.uniform(0.1, 0.9)) :][: len(remark)] += remark
        first, last = np.flatnonzero(sound)[[0, -1]] + (-RATE, RATE)
        answers = [range((start - first) // CHUNK, (start + len(word) - first) // CHUNK + 1) for start in starts]
        return any_room(sound[first:last], 1, random), answers

    def _remark(self, least_db: float, most_db: float, random: np.random.Generator) -> Samples:
        """A few seconds of talk, which half the time is halting."""
        talk, length = self.talk[random.integers(len(self.talk))], _seconds(1.5, 4, random)
        talk = _voice(talk[random.integers(max(1, len(talk) - length)) :][:length], random)
        levels = talk[: len(talk) // CHUNK * CHUNK].reshape(-1, CHUNK).std(axis=1)
        dips = [n for n in range(4, len(levels) - 4) if levels[n] == levels[n - 4 : n + 5].min() < 0.4]
        pauses = sorted(random.permutation(dips)[: random.choice([0, 0, 0, 1, 2, 3])].astype(int) * CHUNK)
        pieces = [np.pad(piece, (0, _seconds(0.1, 0.7, random))) for piece in np.split(talk, pauses)]
        talk = np.concatenate(pieces)
        return talk[voiced(talk)] * np.float32(10 ** (random.uniform(least_db, most_db) / 20))


def _voice(sound: Samples, random: np.random.Generator) -> Samples:
    """At unit level, and a little higher or lower."""
    sound = resample(sound, round(RATE * random.uniform(0.88, 1.15), -2), RATE)
    return sound / sound[voiced(sound)].std()


def _seconds(least: float, most: float, random: np.random.Generator) -> int:
    return round(random.uniform(least, most) * RATE)


class Deaf:
    def expect(self, listen: Listen) -> None:
        pass

    def hear(self, clip: Samples) -> Guess:
        return Guess({"word": 1})


class Notebook(Ear):
    """An ear that notes each burst that it would put to the gate, and reports none."""

    def examples(self, sound: Samples, answers: list[range]) -> Iterator[Example]:
        self._notes: list[tuple[Burst, Features]] = []
        self.reset()
        self.listen(Listen(answers=True))
        for block, ends_at in blocks(sound):
            list(self.feed(block, ends_at))
        for burst, features in self._notes:
            overlaps = [(len(set(word) & set(range(burst.start, burst.end))), len(word)) for word in answers]
            shared, length = max(overlaps, default=(0, 1))
            if (
                shared >= 0.5 * (burst.end - burst.start)
                and shared >= (0.7 if burst.shape is Shape.PAUSED else 0.3) * length
            ):
                yield features, True
            elif not shared or burst.shape is Shape.PAUSED:
                yield features, False

    def _chance(self, take: Take, features: Features | None = None) -> float:
        features = features or self._measure(take.tape, take.burst)
        self._notes.append((take.burst, {**features, **of_words(features, take.guess.shares)}))
        return 0


class Open(Gate):
    def __init__(self) -> None:
        pass

    def by_sound(self, features: Features) -> float:
        return 1


class Lenient(Gate):
    """Lets through more than a box would, with the speakers' model or without it."""

    def by_sound(self, features: Features) -> float:
        return float(max(super().by_sound(features), super().by_sound(without_speakers(features))) > 0.1)


def without_speakers(features: Features) -> Features:
    return {name: value for name, value in features.items() if name not in NO_COMPANY}


def collect(party: Party, seeds: range, *, by_sound: bool) -> list[Example]:
    engine: Engine = Deaf() if by_sound else open_engine(EngineName.MOONSHINE, None, load_lexicon())
    ear = Notebook(engine, Open() if by_sound else Lenient())
    examples = [example for seed in seeds for example in ear.examples(*party.moment(seed))]
    unknown = of_words({"length": 1}, {}).keys() if by_sound else ()
    return [({name: value for name, value in row.items() if name not in unknown}, label) for row, label in examples]


def fit(examples: list[Example]) -> dict[str, object]:
    from sklearn.neural_network import MLPClassifier

    names = list(examples[0][0])
    model = MLPClassifier((HIDDEN,), activation="tanh", solver="lbfgs", alpha=CAUTION, max_iter=3000, random_state=0)
    model.fit([[row[name] for name in names] for row, _ in examples], [label for _, label in examples])
    (inputs, outputs), (biases, bias) = (
        [layer.round(3) for layer in each] for each in (model.coefs_, model.intercepts_)
    )
    return {
        "inputs": dict(zip(names, inputs.tolist(), strict=True)),
        "biases": biases.tolist(),
        "outputs": outputs.ravel().tolist(),
        "bias": bias.item(),
    }


def fit_both(examples: list[Example]) -> dict[str, object]:
    return {"with speakers": fit(examples), "without": fit([(without_speakers(row), label) for row, label in examples])}


def write(networks: dict[str, object]) -> None:
    """A row of weights to a line."""
    text = json.dumps(networks, indent=1)
    WEIGHTS.write_text(re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text) + "\n")


def read_party(words: Path, talk: Path) -> Party:
    recordings = [read_sound(path)[: 40 * RATE] for path in sorted(talk.iterdir())]  # lest one speaker dominate
    remarks = [piece for sound in recordings for piece in np.array_split(sound, 1 + len(sound) // (6 * RATE))]
    synthetic = [clip.load() for clip in synthetic_talk()[::7]]
    return Party([Path(clip.source) for clip in recorded_words(words)[0]], remarks + synthetic)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="a folder of words, labelled as for the hearing benchmark")
    parser.add_argument("talk", type=Path, help="a folder of sentences or conversation")
    parser.add_argument("--moments", type=int, default=2400)
    flags = parser.parse_args()
    if not Speakers().is_installed:
        parser.error("run `companion fetch speakers` first")
    party, networks = read_party(flags.words, flags.talk), {}
    for name in STAGES:
        with Pool(2) as pool:
            halves = [range(flags.moments // 2), range(flags.moments // 2, flags.moments)]
            jobs = [pool.apply_async(collect, (party, seeds), {"by_sound": name == "by_sound"}) for seeds in halves]
            examples = [example for job in jobs for example in job.get()]
        networks[name] = fit_both(examples)
        write(networks)
        print(f"{name}: {len(examples)} bursts, of which {sum(label for _, label in examples)} are answers")


if __name__ == "__main__":
    main()
