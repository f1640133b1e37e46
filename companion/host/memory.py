"""What the box knows of this family. It is saved with every game, and read back from the latest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.english.common import ROBOT, SEAT_COLOURS
from companion.messages import Json
from companion.words.spelling import letters

FAMILY = "family"  # its key in a game's record
MOST_NAMES = 16
EVERYTHING = "*"


@dataclass
class Memory:
    wants_lessons: bool = True  # a script does not
    lessons: set[str] = field(default_factory=set)  # that have been given
    names: list[str] = field(default_factory=list)  # the latest first
    talks: bool = False  # they answer questions aloud, and so need no word about the button
    longest_word: int = 0  # letters

    def is_first(self, game: str, lesson: str) -> bool:
        """True only once."""
        is_new = self.wants_lessons and self.lessons.isdisjoint({f"{game}:{lesson}", f"{game}:{EVERYTHING}"})
        self.lessons.update([f"{game}:{lesson}"] * is_new)
        return is_new

    def meet(self, players: Sequence[str]) -> None:
        named = [player for player in players if player not in (ROBOT, *SEAT_COLOURS)]
        others = [name for name in self.names if letters(name) not in map(letters, named)]
        self.names = [*named, *others][:MOST_NAMES]

    def record(self) -> Json:
        known = {"lessons": sorted(self.lessons), "names": list(self.names)}
        return {FAMILY: {**known, "talks": self.talks, "longest_word": self.longest_word}}

    def recall(self, games: Iterable[Json]) -> None:
        """Oldest first. A game that was saved without a memory shows that they know how to play it."""
        for game in games:
            if family := game.get(FAMILY):
                self.lessons, self.names = set(family["lessons"]), list(family["names"])
                self.talks, self.longest_word = family["talks"], family["longest_word"]
            else:
                self.lessons.add(f"{game['game']}:{EVERYTHING}")
                self.meet(game["players"])
                lengths = (len(letters(answer["word"])) for answer in game.get("answers", ()))
                self.longest_word = max([self.longest_word, *lengths])
