"""What the box remembers from one game to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from companion.host.memory import Memory
from companion.options import Options
from companion.records import Answer
from companion.words.spelling import letters


class HasRules(Protocol):
    rules: Options


@dataclass
class Evening:
    options: Options  # for the next new game
    memory: Memory
    invitation: str = ""  # how to join the screen, if it needs a code
    last_players: Sequence[str] = ()
    match: HasRules | None = None  # the latest
    answers: dict[HasRules, list[Answer]] = field(default_factory=dict)  # by game, until the box sleeps
    winners: dict[HasRules, str | None] = field(default_factory=dict)  # likewise

    @property
    def known_names(self) -> list[str]:
        names = (*self.options.players, *self.memory.names)
        return [name for at, name in enumerate(names) if letters(name) not in map(letters, names[:at])]

    def end(self) -> None:
        self.answers.clear()
        self.winners.clear()

    def change(self, **changes: Any) -> None:
        """What the table changes holds for the latest game too, and so for its rematch."""
        self.options = replace(self.options, **changes)
        if self.match is not None:
            self.match.rules = replace(self.match.rules, **changes)
