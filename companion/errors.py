"""The one kind of error that is shown to people."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Something that the user can mend. Its message is one line that names the cause."""


def did_you_mean(given: str, allowed: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing if no allowed value is close."""
    close = get_close_matches(given.lower(), list(allowed), n=1)
    return f"; did you mean {close[0]}?" if close else ""
