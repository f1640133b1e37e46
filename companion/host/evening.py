"""What the box remembers from one game to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from companion.host.memory import Memory
from companion.host.shelf import Shelf
from companion.options import Options
from companion.records import Answer
from companion.words.spelling import letters


class HasRules(Protocol):
    rules: Options

    @property
    def people(self) -> list[str]: ...

    def change_rules(self, rules: Options) -> None: ...


@dataclass
class Evening:
    options: Options  # for the next new game
    memory: Memory
    shelf: Shelf
    invitation: str = ""  # how to join the screen, if it needs a code
    last_players: Sequence[str] = ()
    match: HasRules | None = None  # on the table, or just finished
    answers: dict[HasRules, list[Answer]] = field(default_factory=dict)  # by game, until the box sleeps

    @property
    def known_names(self) -> list[str]:
        names = (*self.options.players, *self.memory.names)
        return [name for at, name in enumerate(names) if letters(name) not in map(letters, names[:at])]

    def end(self) -> None:
        self.answers.clear()

    def change(self, **changes: Any) -> None:
        """What the table changes holds for the latest game too, and so for its rematch."""
        self.options = replace(self.options, **changes)
        if self.match is not None:
            self.match.change_rules(replace(self.match.rules, **changes))
