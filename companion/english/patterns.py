"""The pieces that lines and commands are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from string import Formatter


@dataclass(frozen=True)
class Command:
    """Something that the table can ask for. While the fuse burns, only phrasings of two words or more count."""

    intent: str
    label: str  # for menus and the screen
    phrasings: tuple[str, ...] = ()  # lower case, with no punctuation

    def also(self, *phrasings: str) -> "Command":
        return replace(self, phrasings=(*self.phrasings, *phrasings))


def command(intent: str, label: str, pattern: str) -> Command:
    return Command(intent, label, ways(pattern))


def ways(pattern: str) -> tuple[str, ...]:
    """Phrasings between commas. Within one, "a|b" is either word, "a|" may be left out, and "_" joins words."""
    return tuple(
        " ".join(filter(None, words)).replace("_", " ")
        for phrase in pattern.split(",")
        for words in product(*(slot.split("|") for slot in phrase.split()))
    )


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: float, thing: str, things: str = "") -> str:
    return f"{f'{number:g}' if number else 'no'} {thing if number == 1 else things or f'{thing}s'}"


class _Slots(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return listed(value, format_spec or "and") if isinstance(value, list | tuple) else str(value)


def line(template: str) -> Callable[..., str]:
    """A line with slots. A list fills one as "A, B and C", or with "{:or}" as "A, B or C"."""
    return partial(_Slots().format, template)
