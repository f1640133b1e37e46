"""Validators for what people give us, shared by flags, settings, scenarios and the screen.

Each takes a typed value or its text, and returns the clean value or raises a UserError that says what is allowed.
"""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from companion.english.common import ROBOT
from companion.english.patterns import listed
from companion.games import bomb, dynamite
from companion.support.errors import UserError, did_you_mean, quoted
from companion.words.categories import load_categories
from companion.words.deck import is_card
from companion.words.lexicon import MASK, load_lexicon
from companion.words.lists import split_at_commas
from companion.words.spelling import letters

LONGEST_NAME = 24
MOST_CARDS = 110
SHORTEST_FUSE, LONGEST_FUSE = 1, 600
A_FUSE = f"seconds from {SHORTEST_FUSE} to {LONGEST_FUSE}, shortest first, such as 10-60"
A_DIE = 'up to 20 faces, each 1, 2, 3 or "explosion", and at least half of them numbers'
# Python calls these unprintable, but keyboards for Persian, Indian and East Asian scripts put them in names.
_JOINERS_AND_SPACES = re.compile("[\N{ZWNJ}\N{ZWJ}\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}]")

Choice = TypeVar("Choice", bound=Enum)
Valid = TypeVar("Valid")
_AS_NUMBER = BeforeValidator(lambda value: float(str(value)))  # through text, so that `true` is not the number 1
_AS_WORD = BeforeValidator(lambda value: str(value).strip().lower())


@dataclass(frozen=True)
class Validator(Generic[Valid]):
    """One that can say what it allows, for a form."""

    check: Callable[[object], Valid]
    allowed: str
    choices: tuple[str, ...] = ()

    def __call__(self, value: object) -> Valid:
        return self.check(value)


def refusal(value: object, allowed: str) -> UserError:
    return UserError(f"{quoted(value)} is not allowed; use {allowed}")


def validator(annotation: Any, allowed: str, choices: tuple[str, ...] = ()) -> Validator[Any]:
    """Return a function that validates a value as this pydantic type. Its refusal says what is `allowed`."""
    adapter: TypeAdapter[Any] = TypeAdapter(annotation, config=ConfigDict(defer_build=True))

    def validate(value: object) -> Any:
        try:
            return adapter.validate_python(value)
        except ValidationError as error:
            raise refusal(value, allowed) from error

    return Validator(validate, allowed, choices)


def text(value: object) -> str:
    if not isinstance(value, str) or not _JOINERS_AND_SPACES.sub("", value.strip()).isprintable():
        raise refusal(value, "one line of text")
    return value.strip()


def path(value: object) -> Path:
    """Return a path that the system will accept, whether or not anything is there yet."""
    try:
        found = Path(str(value)).expanduser()
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            found.lstat()
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"{quoted(value)} cannot be used: {getattr(error, 'strerror', error)}") from error
    return found


def items(value: object) -> list[object]:
    """Return the items of a list, or of text with commas between them."""
    if isinstance(value, str):
        value = split_at_commas(value)
    if not isinstance(value, list | tuple):
        raise refusal(value, "a list")
    return [item for item in value if item != ""]


_Switch = Annotated[Literal["true", "yes", "on", "false", "no", "off"], _AS_WORD]
_IS_ON = AfterValidator(lambda word: word in ("true", "yes", "on"))
switch = validator(Annotated[_Switch, _IS_ON], "true or false", ("false", "true"))


def number(low: float, high: float) -> Validator[float]:
    return validator(Annotated[float, Field(ge=low, le=high), _AS_NUMBER], f"a number from {low:g} to {high:g}")


def whole(low: int, high: int) -> Validator[int]:
    return validator(Annotated[int, Field(ge=low, le=high), _AS_NUMBER], f"a whole number from {low} to {high}")


def among(allowed: Collection[str]) -> Callable[[object], str]:
    def check(value: object) -> str:
        for choice in allowed:
            if letters(choice) == letters(str(value)):
                return choice
        raise refusal(value, f"{listed(list(allowed), 'or')}{did_you_mean(str(value), allowed)}")

    return check


def one_of(kind: type[Choice]) -> Validator[Choice]:
    choices = tuple(member.value for member in kind)
    return Validator(lambda value: kind(among(choices)(value)), listed(choices, "or"), choices)


def card(value: object) -> str:
    found = letters(value).upper() if isinstance(value, str) and value.strip().isalpha() else ""
    if not is_card(found):
        raise refusal(value, "one to eight letters, such as RIC")
    return found


def category(value: object) -> str:
    """Return the id of one of the built-in categories."""
    given = letters(str(value)).replace("colors", "colours")
    if given not in load_categories():
        hint = did_you_mean(given, load_categories())
        raise refusal(value, f"a category that `companion deck --categories` lists{hint}")
    return given


def fuse(value: object) -> tuple[float, float]:
    ends = re.split(r"-|\N{EN DASH}|to", value) if isinstance(value, str) else value
    with contextlib.suppress(UserError):
        seconds = list(map(number(SHORTEST_FUSE, LONGEST_FUSE), ends if isinstance(ends, list) else [ends]))
        if len(seconds) in (1, 2) and seconds[0] <= seconds[-1]:
            return seconds[0], seconds[-1]
    raise refusal(value, A_FUSE)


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
        needed = fewest if fewest == most else f"{fewest} to {most}"
        raise UserError(f"{needed} names are needed, not {len(given)}")
    found = tuple(map(name, given))
    spellings = [letters(each) for each in found]
    for each in found:
        if spellings.count(letters(each)) > 1:
            raise UserError(f"{quoted(each)} is there twice; names must differ in their letters")
    return found


def players(value: object, fewest: int = 0, most: int = bomb.MOST_PLAYERS) -> tuple[str, ...]:
    """Return the names of the seats. None may be the robot's."""
    found = names(value, fewest, most)
    if letters(ROBOT) in map(letters, found):
        raise UserError(f"{ROBOT} is the box's own name; to play against it, set the robot's strength")
    return found


def die(value: object) -> tuple[int, ...]:
    known = {str(roll): roll for roll in dynamite.NUMBERS} | {"explosion": dynamite.EXPLOSION}
    faces = [str(face).strip().lower() for face in items(value)]
    too_many_explosions = faces.count("explosion") > len(faces) / 2  # the bridge would seldom be finished
    if not set(faces) <= known.keys() or not 0 < len(faces) <= 20 or too_many_explosions:
        raise refusal(value, A_DIE)
    return tuple(known[face] for face in faces)
