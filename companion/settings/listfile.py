"""What the family's lists share: comments, numbering, and one warning for each file."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.support.errors import UserError
from companion.validation.textfiles import read_text

MOST_NAMED = 5  # of the lines that a warning is about
_BULLET = r"[-*+>\N{BULLET}\N{MIDDLE DOT}\N{EN DASH}\N{EM DASH}\N{BLACK CIRCLE}\N{WHITE BULLET}]\s*"
_CHECKBOX = r"\[[ xX]?\]\s*"
_NUMBER = r"\(?\d+(?:[.)]+(?!\d)|[.)]\s|\s[-\N{EN DASH}]\s)\s*"  # but not the start of "2.4 children"
_LETTER = r"\(?[a-z]\)\s*|[a-z]\.\s+(?!\w\.)"
_LIST_MARK = re.compile(rf"(?:{_BULLET})?(?:{_CHECKBOX}|{_NUMBER}|{_LETTER})?")
_BARE_NUMBER = re.compile(r"(\d{1,4})(?:[:-]\s*|\s+)")

Warn = Callable[[str], object]


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # without its indent, list mark or comment
    depth: int  # more for an indent, and for a list mark
    follows_a_gap: bool


class ListFile:
    """A list file's lines, and the warnings collected while reading them."""

    def __init__(self, path: Path, most: int, draft: str | None = None) -> None:
        """A draft is read in place of the file."""
        self._path, self._most = path, most
        self._skipped: list[str] = []
        self._warnings: list[str] = []
        is_on_disk = draft is None and path.exists()
        self.lines = _lines(read_text(path) if is_on_disk else draft or "")

    def skip(self, line: Line, cause: object) -> None:
        self._skipped.append(f"line {line.number}: {cause}")
        self.check_size(line, len(self._skipped))

    @contextmanager
    def skipping_mistakes(self, line: Line) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.skip(line, error)

    def warn(self, line: Line, how_it_was_read: str) -> None:
        """Note a warning about a line that can be read in two ways."""
        self._warnings.append(f"line {line.number}: {how_it_was_read}")

    def check_size(self, line: Line, entries: int) -> None:
        if entries > self._most:
            raise UserError(f"{self._path}, line {line.number}: more than the limit of {self._most} entries")

    def report(self, warn: Warn) -> None:
        parts = [_first_few(self._warnings)] if self._warnings else []
        if self._skipped:
            parts.append(f"skipping {_first_few(self._skipped)}")
        if parts:
            warn(f"{self._path}: {'; '.join(parts)}")


def without_list_mark(text: str) -> str:
    return _LIST_MARK.sub("", text.strip(), count=1)


def _lines(text: str) -> list[Line]:
    """Return the lines that hold more than a comment or punctuation."""
    rows = text.splitlines()
    entries = {number: row.partition("#")[0].rstrip() for number, row in enumerate(rows, 1)}
    entries = {number: entry for number, entry in entries.items() if any(map(str.isalnum, entry))}
    texts = _without_counting([without_list_mark(entry) for entry in entries.values()])
    lines = []
    for (number, entry), bare in zip(entries.items(), texts, strict=True):
        indent = len(entry) - len(entry.lstrip())
        has_a_mark = bare != entry.lstrip()
        lines.append(Line(number, bare, indent + has_a_mark, follows_a_gap=number - 1 not in entries))
    return lines


def _without_counting(texts: list[str]) -> list[str]:
    """Remove each leading number that counts on from a neighbouring line's. "101 Dalmatians" keeps its number."""
    marks = {at: mark for at, text in enumerate(texts) if (mark := _BARE_NUMBER.match(text))}
    numbers = {at: int(mark[1]) for at, mark in marks.items()}
    bare = list(texts)
    for at, number in numbers.items():
        if numbers.get(at - 1) == number - 1 or numbers.get(at + 1) == number + 1:
            bare[at] = texts[at][marks[at].end() :]
    return bare


def _first_few(messages: list[str]) -> str:
    more = f"; and {len(messages) - MOST_NAMED} more" if messages[MOST_NAMED:] else ""
    return "; ".join(messages[:MOST_NAMED]) + more
