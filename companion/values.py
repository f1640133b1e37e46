"""Checks on what people give us, shared by flags, settings, scenarios and the screen.

Each takes a typed value or its text, and returns the clean value or raises a UserError that says what is allowed.
"""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Collection
from enum import Enum
from pathlib import Path
from typing import TypeVar

from companion.english.common import ROBOT
from companion.english.patterns import listed
from companion.errors import UserError, did_you_mean, quoted
from companion.games import bomb, dynamite
from companion.words.categories import load_categories
from companion.words.deck import is_card
from companion.words.lexicon import MASK, load_lexicon
from companion.words.lists import split_at_commas, split_names
from companion.words.spelling import letters

LONGEST_NAME = 24
MOST_CARDS = 110
SHORTEST_FUSE, LONGEST_FUSE = 1, 600
# Python calls these unprintable, but keyboards for Persian, Indian and East Asian scripts put them in names.
_JOINERS_AND_SPACES = re.compile("[\N{ZWNJ}\N{ZWJ}\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}]")

Choice = TypeVar("Choice", bound=Enum)


def refusal(value: object, allowed: str) -> UserError:
    return UserError(f"{quoted(value)} is not allowed; use {allowed}")


def text(value: object) -> str:
    if not isinstance(value, str) or not _JOINERS_AND_SPACES.sub("", value.strip()).isprintable():
        raise refusal(value, "one line of text")
    return value.strip()


def path(value: object) -> Path:
    """A path that the system will take, whether or not anything is there yet."""
    try:
        found = Path(str(value)).expanduser()
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            found.lstat()
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"{quoted(value)} cannot be used: {getattr(error, 'strerror', error)}") from error
    return found


def items(value: object) -> list[object]:
    """A list, or text with commas between."""
    if isinstance(value, str):
        value = split_at_commas(value)
    if not isinstance(value, list | tuple):
        raise refusal(value, "a list")
    return [item for item in value if item != ""]


def typed_names(value: object) -> list[object]:
    """A list of names, or names in one piece of text, which may have a list's brackets round it."""
    match value:
        case str(line) | [str(line)]:
            return list(split_names(line))
    return items(value)


def switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise refusal(value, "true or false")
    return word in ("true", "yes", "on")


def number(low: float, high: float) -> Callable[[object], float]:
    def check(value: object) -> float:
        with contextlib.suppress(ValueError):
            if low <= (found := float(str(value))) <= high:
                return found
        raise refusal(value, f"a number from {low:g} to {high:g}")

    return check


def whole(low: int, high: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        with contextlib.suppress(UserError):
            if (found := number(low, high)(value)).is_integer():
                return int(found)
        raise refusal(value, f"a whole number from {low} to {high}")

    return check


def among(allowed: Collection[str]) -> Callable[[object], str]:
    def check(value: object) -> str:
        if found := next((each for each in allowed if letters(str(value)) == letters(each)), None):
            return found
        raise refusal(value, f"{listed(list(allowed), 'or')}{did_you_mean(str(value), allowed)}")

    return check


def one_of(kind: type[Choice]) -> Callable[[object], Choice]:
    return lambda value: kind(among([member.value for member in kind])(value))


def card(value: object) -> str:
    if not (isinstance(value, str) and value.strip().isalpha()) or not is_card(found := letters(value).upper()):
        raise refusal(value, "one to eight letters, such as RIC")
    return found


def category(value: object) -> str:
    """One of the box's own."""
    if (given := letters(str(value)).replace("colors", "colours")) not in load_categories():
        hint = did_you_mean(given, load_categories())
        raise refusal(value, f"a category that `companion deck --categories` lists{hint}")
    return given


def fuse(value: object) -> tuple[float, float]:
    ends = re.split(r"-|\N{EN DASH}|to", value) if isinstance(value, str) else value
    with contextlib.suppress(UserError):
        seconds = list(map(number(SHORTEST_FUSE, LONGEST_FUSE), ends if isinstance(ends, list) else [ends]))
        if len(seconds) in (1, 2) and seconds[0] <= seconds[-1]:
            return seconds[0], seconds[-1]
    raise refusal(value, f"seconds from {SHORTEST_FUSE} to {LONGEST_FUSE}, shortest first, such as 10-60")


def name(value: object) -> str:
    found = " ".join(unicodedata.normalize("NFC", text(value)).split())
    if len(found) > LONGEST_NAME or not letters(found):
        raise refusal(value, f"a name of 1 to {LONGEST_NAME} characters, with a letter or digit in it")
    if load_lexicon().for_display(found) == MASK:
        raise UserError("one of the names is a word that the box will not say; use a nickname")
    return found


def names(value: object, fewest: int, most: int) -> tuple[str, ...]:
    given = items(value)
    if not fewest <= len(given) <= most:
        raise UserError(f"{fewest if fewest == most else f'{fewest} to {most}'} names are needed, not {len(given)}")
    found = tuple(map(name, given))
    spelt = [letters(each) for each in found]
    if twice := next((each for each in found if spelt.count(letters(each)) > 1), None):
        raise UserError(f"{quoted(twice)} is there twice; names must differ in their letters")
    return found


def players(value: object) -> tuple[str, ...]:
    return _not_the_robot(names(value, 0, bomb.MOST_PLAYERS))


def colours(value: object) -> tuple[str, ...]:
    return tuple(colour.lower() for colour in _not_the_robot(names(value, dynamite.SIDES, dynamite.SIDES)))


def _not_the_robot(found: tuple[str, ...]) -> tuple[str, ...]:
    if letters(ROBOT) in map(letters, found):
        raise UserError(f"{ROBOT} is the box's own name; to play against it, set the robot's strength")
    return found


def die(value: object) -> tuple[int, ...]:
    known = {str(roll): roll for roll in dynamite.NUMBERS} | {"explosion": dynamite.EXPLOSION}
    faces = [str(face).strip().lower() for face in items(value)]
    # With many more explosions than numbers, the bridge would seldom be finished.
    if not set(faces) <= known.keys() or not 0 < len(faces) <= 20 or 2 * faces.count("explosion") > len(faces):
        raise refusal(value, 'up to 20 faces, each 1, 2, 3 or "explosion", and at least half of them numbers')
    return tuple(known[face] for face in faces)
