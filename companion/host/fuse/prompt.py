"""What a round asks for. This is all that the round knows of cards and dice."""

from collections.abc import Sequence
from typing import Protocol

from companion.messages import Json
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Reason


class Task(Protocol):
    """The prompt, less the words that are used up."""

    lexicon: Lexicon

    def spoken(self, text: str) -> tuple[Reason, str]:
        """Whether that sound would do, and the spelling that decided it."""


class Prompt(Protocol):
    def read_out(self, lexicon: Lexicon) -> str: ...

    def details(self) -> Json:
        """For the event that lights the fuse."""

    def task(self, lexicon: Lexicon, said: Sequence[str]) -> Task: ...

    def ideas(self, lexicon: Lexicon, said: Sequence[str], most: int) -> list[str]:
        """Good answers that the box may say, best first."""
