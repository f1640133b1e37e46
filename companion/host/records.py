"""Highlights of an evening, and the family's records from every saved game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from companion.host.effects import Json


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


def family_records(games: Sequence[Json]) -> Json:
    """Words count from every game; games played and won, only from those that were finished."""
    finished = [game for game in games if game["winner"] is not None]
    answers = [Answer(**answer) for game in games for answer in game.get("answers", ())]
    played = Counter(player for game in finished for player in game["players"])
    wins, words = Counter(game["winner"] for game in finished), Counter(answer.player for answer in answers)
    players = sorted(played | words, key=lambda name: (-wins[name], -words[name], name))

    def best(answer: Answer | None) -> Json | None:
        return None if answer is None else {key: value for key, value in asdict(answer).items() if key != "round"}

    return {
        "games": dict(Counter(game["game"] for game in finished)),
        "players": [
            {"name": name, "played": played[name], "won": wins[name], "words": words[name]} for name in players
        ],
        "longest_word": best(longest(answers)),
        "quickest_answer": best(quickest(answers)),
    }
