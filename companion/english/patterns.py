"""The pieces that lines are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from string import Formatter

Variants = tuple[str, ...]  # ways to put one line, plainest first


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: float, thing: str, things: str = "") -> str:
    return f"{f'{number:g}' if number else 'no'} {thing if number == 1 else things or f'{thing}s'}"


class _Slots(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return listed(value, format_spec or "and") if isinstance(value, list | tuple) else str(value)


def line(template: str) -> Callable[..., str]:
    """Return a function that fills a line's slots. A list goes in as "A, B and C", or with "{:or}" as "A, B or C"."""
    return partial(_Slots().format, template)
