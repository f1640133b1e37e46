"""What a round asks for. This is all that the round knows of cards and dice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from companion.english import fuse as lines
from companion.messages import Json
from companion.understanding.referee import Task
from companion.words.lexicon import Lexicon


class Prompt(ABC):
    @abstractmethod
    def read_out(self, lexicon: Lexicon) -> str: ...

    @abstractmethod
    def details(self) -> Json:
        """For the event that lights the fuse."""

    @abstractmethod
    def task(self, lexicon: Lexicon, said: Sequence[str]) -> Task: ...

    @abstractmethod
    def ideas(self, lexicon: Lexicon, said: Sequence[str], most: int) -> list[str]:
        """Good answers that the box may say, best first."""

    def clues(self, ideas: Sequence[str], *, for_a_reader: bool) -> dict[str, str]:
        """A clue for each of those answers that is worth giving."""
        return {word: lines.starts_with(word) if for_a_reader else lines.how_about(word) for word in ideas}

    def for_player(self, player: str) -> "Prompt":
        """What this player must answer."""
        return self

    def call(self, holder: str) -> str:
        """Tells the holder that the bomb has come to them."""
        return lines.holder(holder)

    def lessons(self) -> dict[str, str]:
        """What must have been explained before it, by the id of each lesson."""
        return {"pass": lines.HOW_TO_PASS}

    def takes_any_word_from(self, player: str) -> bool:
        """If so, a word of theirs that the box did not know is worth learning."""
        return False
