"""What the box remembers from one game to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from companion.options import Options
from companion.records import Answer


class HasRules(Protocol):
    rules: Options


@dataclass
class Evening:
    options: Options  # for the next new game
    invitation: str = ""  # how to join the screen, if it needs a code
    last_players: Sequence[str] = ()
    match: HasRules | None = None  # the latest
    answers: dict[HasRules, list[Answer]] = field(default_factory=dict)  # by game, until the box sleeps

    def change(self, **changes: Any) -> None:
        """What the table changes holds for the latest game too, and so for its rematch."""
        self.options = replace(self.options, **changes)
        if self.match is not None:
            self.match.rules = replace(self.match.rules, **changes)
