"""The one kind of error that is shown to people."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class UserError(Exception):
    """Something that the user can mend. Its message is one line that names the cause."""


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Put a file, key or flag in front of any UserError raised within. An OSError becomes a UserError too."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from error
    except OSError as error:
        raise UserError(f"{place}: {error.strerror or error}") from error


def did_you_mean(given: str, allowed: Iterable[str]) -> str:
    """Return a suggestion to end a message with, or nothing if no allowed value is close."""
    close = get_close_matches(given.lower()[:60], list(allowed), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def quoted(value: object) -> str:
    """Quote the user's value, shortened to fit one line of a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
