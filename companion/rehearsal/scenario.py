"""`companion replay`: a scenario is played to the real host, as a table would play it. See docs/commands.md."""

import json
import pkgutil
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from companion.host.catalogue import GAMES
from companion.messages import Json
from companion.support.errors import UserError, blaming, did_you_mean, quoted
from companion.validation import values
from companion.validation.textfiles import read_text

Value = TypeVar("Value")

MOST_ITEMS = 5_000  # in any list, and inputs in all


class Fields:
    """A JSON object, whose mistakes are reported by key."""

    def __init__(self, value: object, allowed: Collection[str] = ()) -> None:
        if not isinstance(value, Mapping):
            raise values.refusal(value, "a JSON object")
        self._fields = {key.strip().lower(): item for key, item in value.items() if item is not None}
        # An unknown key is taken as a note, unless it looks like a misspelling of a missing one.
        for key in self._fields:
            hint = did_you_mean(key, set(allowed) - self._fields.keys())
            if hint and key not in allowed:
                raise UserError(f"unknown key {quoted(key)}{hint}")

    def get(self, key: str, check: Callable[[Any], Value], default: object = None) -> Value:
        value = self._fields.get(key, default)
        if value is None:
            raise UserError(f'"{key}" is missing')
        with blaming(key):
            return check(value)


def replay(path: Path) -> Json:
    """Play a scenario with its game's `<game>_script` module, and return the final state."""
    text = read_text(path)
    with blaming(path):
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise UserError(f"not valid JSON: {error}") from error
        game = Fields(document).get("game", values.among(GAMES))
        return cast(Json, pkgutil.resolve_name(f"companion.rehearsal.{game}_script:play")(document))


def each(check: Callable[[Any], Value]) -> Callable[[Any], list[Value]]:
    def check_all(items: object) -> list[Value]:
        if not isinstance(items, list):
            raise values.refusal(items, "a list")
        if len(items) > MOST_ITEMS:
            raise UserError(f"{len(items):,} is more than the limit of {MOST_ITEMS:,}")
        checked = []
        for number, item in enumerate(items, 1):
            with blaming(f"number {number}"):
                checked.append(check(item))
        return checked

    return check_all
