"""Scores the whole ear on the speakers who were held out of training. The ear's thresholds are chosen by this."""

import argparse
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from rapidfuzz import process

from companion.hearing.ear import Ear
from companion.hearing.engine import EngineName, open_engine
from companion.messages.effects import Listen
from companion.messages.inputs import Heard
from companion.rehearsal.judge import blocks
from companion.support.audio import RATE, Samples
from companion.understanding.referee import Ruling, rule
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face, Puzzle
from scripts.bench.common import CARDS
from scripts.bench.hearing_trials import WORD_KINDS, answers_by_card, puzzles_for
from scripts.train.acoustics import samples
from scripts.train.scenes import Party, Scene
from scripts.train.voices import Voice

LENGTH, WITH_A_LULL, AFTER_A_WORD = 5 * RATE, 8 * RATE, round(1.2 * RATE)
CONVERSATION = 20 * RATE
PUZZLES = 6  # of each kind for one scene, since ruling is far cheaper than hearing


@dataclass(frozen=True)
class Moment:
    kind: str  # "word", "after a lull", "talk", "conversation" or "noise"
    text: str
    sound: Samples


Reports = list[tuple[Heard, float]]  # each with when it was made


def moments(count: int) -> Iterator[Moment]:
    party = Party(seed=0, held_out=True)
    for _ in range(count):
        while not (scene := party.with_an_answer(LENGTH, LENGTH - AFTER_A_WORD)).said or len(scene.answers) > 1:
            pass
        yield Moment("word", scene.said.text, scene.sound)
    for _ in range(count // 3):
        yield _after_a_lull(party)
    for number in range(count // 2):
        speak, scene = party.cast.halting_remark if number % 2 else party.cast.remark, Scene(LENGTH)
        scene.speak(speak(Voice.draw(party.rng), 2).sound, RATE)
        yield Moment("talk", "", party.record(scene).sound)
    for _ in range(count // 8):
        (scene := Scene(LENGTH)).speak(party.cast.outburst(), 2 * RATE)
        yield Moment("noise", "", party.record(scene).sound)
    for _ in range(count // 30):
        yield Moment("conversation", "", party.in_conversation(CONVERSATION).sound)


def _after_a_lull(party: Party) -> Moment:
    """Somebody makes a remark, and the table waits for the holder."""
    rng, word, scene = party.rng, party.cast.word(), Scene(WITH_A_LULL)
    answer, remark = Voice.draw(rng).says(word.sound), party.cast.remark(Voice.draw(rng), rng.uniform(1.5, 3.2)).sound
    scene.speak(answer, start := WITH_A_LULL - AFTER_A_WORD - len(answer))
    scene.overhear(remark, start - samples(rng, 0.3, 2.5) - len(remark), rng.uniform(-4, 3))
    return Moment("after a lull", word.text, party.record(scene).sound)


def listen_to(ear: Ear, moment: Moment) -> Reports:
    ear.reset()
    ear.listen(Listen(answers=True))
    return [(news, at) for block, at in blocks(moment.sound) for news in ear.feed(block, at) if isinstance(news, Heard)]


def _puzzles(moment: Moment, random: Random) -> Iterator[tuple[str, Puzzle]]:
    lexicon = load_lexicon()
    if not moment.text:
        yield from ((moment.kind, Puzzle(lexicon, card, Face.TICKTACK, ())) for card in CARDS)
        return
    for kind in WORD_KINDS if moment.kind == "word" else ["fair"]:
        possible = puzzles_for(kind, moment.text)
        for card, die in random.sample(possible, min(PUZZLES, len(possible))):
            others = [word for word in answers_by_card()[card] if moment.text not in lexicon.spellings(word)]
            rhymes = [word for word, *_ in process.extract(moment.text, others, limit=4)]
            said = [random.choice(rhymes), *([moment.text] if kind == "repeat" else [])]
            yield kind, Puzzle(lexicon, card.upper(), Face(die), said)


def scores(heard: Sequence[tuple[Moment, Reports]]) -> dict[str, float]:
    """Per cent accepted of each kind, and how the good words fared."""
    outcomes, waits, random = defaultdict(list), [], Random(0)
    for moment, reports in heard:
        word_ends = (len(moment.sound) - AFTER_A_WORD) / RATE
        for kind, puzzle in _puzzles(moment, random):
            timely = [(news, at) for news, at in reports if kind != "fair" or at > word_ends - 0.3]
            calls = [(rule(news.candidates, puzzle, noise=news.noise, doubt=news.doubt), at) for news, at in timely]
            passes: list[tuple[Ruling, float]] = [(call, at) for call, at in calls if call and call.accepted]
            outcomes[kind if moment.kind == "word" else moment.kind].append(bool(passes))
            if kind == "fair" and passes:
                outcomes["named"].append(passes[0][0].word in puzzle.lexicon.spellings(moment.text))
                waits.append(passes[0][1] - word_ends)
            elif kind in ("fair", "talk"):
                outcomes[f"{kind}: a tone"].append(any(call for call, _ in calls))
    figures = {kind: round(100 * float(np.mean(each)), 1) for kind, each in sorted(outcomes.items())}
    return figures | {"wait without computing, ms": round(1000 * float(np.median(waits)))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=600)
    warnings.simplefilter("ignore")
    ear = Ear(open_engine(EngineName.MOONSHINE, None, load_lexicon()))
    print(scores([(moment, listen_to(ear, moment)) for moment in moments(parser.parse_args().words)]))


if __name__ == "__main__":
    main()
