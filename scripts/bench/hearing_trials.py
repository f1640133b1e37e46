"""The hearing benchmark's questions: a card, a die face and the used words, chosen so that the right call is known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice, product
from random import Random

from companion.words.lexicon import load_lexicon
from companion.words.suggestions import load_offered
from scripts.bench.hearing_clips import BenchError, Clip

SHARES = {"fair": 8, "misplaced": 3, "unrelated": 3, "repeat": 3, "talk": 2, "noise": 1}  # of every 20 trials
FACES = ("tick", "ticktack", "bomb")
FEWEST_ANSWERS = 10  # a card with fewer everyday answers would be in no deck
MOST_SAID = 5


@dataclass(frozen=True)
class Trial:
    kind: str
    clip: Clip
    card: str
    die: str
    said: tuple[str, ...]


def build_trials(
    words: Sequence[Clip], talk: Sequence[Clip], noises: Sequence[Clip], count: int, seed: int
) -> list[Trial]:
    """Build `count` trials. Each kind has its own random seed, so changing one kind leaves the others alone."""
    trials: list[Trial] = []
    kinds = list(islice(cycle(kind for kind, share in SHARES.items() for _ in range(share)), count))
    for kind in SHARES:
        clips = {"talk": talk, "noise": noises}.get(kind, words)
        trials += islice(_trials_of(kind, clips, Random(f"{seed} {kind}")), kinds.count(kind))
    if not any(trial.kind == "fair" for trial in trials):
        raise BenchError("no card fits any of these words; record longer ones")
    return trials


def fits(word: str, card: str, die: str) -> bool:
    """Whether the word answers the card. Written apart from the referee's rule, so as to catch mistakes in it."""
    return word != card and card in {"tick": word[1:], "ticktack": word, "bomb": word[:-1]}[die]


def _trials_of(kind: str, clips: Sequence[Clip], random: Random) -> Iterator[Trial]:
    """Yield trials without end, using every clip before any repeats. Yield none if no clip suits this kind."""
    usable = list(clips)
    while usable:
        shuffled, usable = random.sample(usable, len(usable)), []
        for clip in shuffled:
            if puzzles := _puzzles(kind, clip.text):
                usable.append(clip)
                card, die = random.choice(puzzles)
                said = _earlier_words(clip.text, card, die, random)
                yield Trial(kind, clip, card, die, (*said, clip.text) if kind == "repeat" else said)


def _puzzles(kind: str, text: str) -> list[tuple[str, str]]:
    """Every card and face under which the text is a trial of this kind."""
    spellings = load_lexicon().spellings(text)  # a sound is good if any spelling of it is
    if kind in ("unrelated", "noise"):
        return list(product((card for card in _answers() if not any(card in s for s in spellings)), FACES))
    held = product((card for card in _answers() if card in text), FACES)
    if kind == "misplaced":
        return [puzzle for puzzle in held if not _any_fits(spellings, *puzzle)]
    return [puzzle for puzzle in held if _any_fits(text.split(), *puzzle)]


def _any_fits(words: Sequence[str], card: str, die: str) -> bool:
    return any(fits(word, card, die) for word in words)


def _earlier_words(text: str, card: str, die: str, random: Random) -> tuple[str, ...]:
    """Good answers that do not use up anything in the text."""
    spellings = load_lexicon().spellings
    taken = {spelling for word in text.split() for spelling in spellings(word)}
    drawn = random.sample(_answers()[card], random.randint(0, MOST_SAID))
    return tuple(word for word in drawn if fits(word, card, die) and taken.isdisjoint(spellings(word)))


@cache
def _answers() -> dict[str, list[str]]:
    """The cards of two or three letters, with the everyday words that hold them."""
    holders = defaultdict(list)
    for word in sorted(load_offered()):
        for card in {word[at : at + size] for size in (2, 3) for at in range(len(word) - size + 1)}:
            holders[card].append(word)
    return {card: words for card, words in sorted(holders.items()) if len(words) >= FEWEST_ANSWERS}
