"""Highlights of an evening, and the family's records from every saved game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from companion.messages import Json
from companion.words.lexicon import MASK, Lexicon
from companion.words.spelling import letters


@dataclass(frozen=True)
class Answer:
    """A word that stood, and how long its speaker had held the bomb."""

    round: int
    player: str
    word: str
    seconds: float


def longest(answers: Sequence[Answer]) -> Answer | None:
    return max(answers, key=lambda answer: sum(map(str.isalpha, answer.word)), default=None)


def quickest(answers: Sequence[Answer]) -> Answer | None:
    return min(answers, key=lambda answer: answer.seconds, default=None)


def family_records(games: Iterable[Json], lexicon: Lexicon) -> Json:
    """Words count from every game; games played and won, only from those that were finished."""
    kinds, played, wins, words = (Counter[str]() for _ in range(4))
    names: dict[str, str] = {}  # by their letters, so that "Ann" and "ann" are one person
    longest_yet: Answer | None = None
    quickest_yet: Answer | None = None
    is_clean = cache(lambda word: lexicon.for_display(word) != MASK)  # an earlier release may have let one through
    for game in games:
        answers = [Answer(**answer) for answer in game.get("answers", ())]
        for name in dict.fromkeys((*game["players"], *(answer.player for answer in answers))):
            if not name.islower() or letters(name) not in names:
                names[letters(name)] = name
        if game["winner"] is not None:
            kinds[game["game"]] += 1
            played.update(set(map(letters, game["players"])))
            wins[letters(game["winner"])] += 1
        words.update(letters(answer.player) for answer in answers)
        clean = [answer for answer in answers if is_clean(answer.word)]
        longest_yet = longest([longest_yet, *clean] if longest_yet else clean)
        quickest_yet = quickest([quickest_yet, *clean] if quickest_yet else clean)
    players = sorted(played | words, key=lambda who: (-wins[who], -words[who], names[who]))

    def told(answer: Answer | None) -> Json | None:
        if answer is None:
            return None
        return {"player": names[letters(answer.player)], "word": answer.word, "seconds": answer.seconds}

    return {
        "games": dict(kinds),
        "players": [
            {"name": names[who], "played": played[who], "won": wins[who], "words": words[who]} for who in players
        ],
        "longest_word": told(longest_yet),
        "quickest_answer": told(quickest_yet),
    }
