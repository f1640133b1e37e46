"""The one place where people's files become text, however their editor saved them."""

import codecs
import csv
import io
import os
import re
import shutil
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from companion.errors import UserError

LARGEST = 1_000_000  # bytes
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LOOK_ALIKES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{BYTE ORDER MARK}": "", "\N{ZERO WIDTH SPACE}": ""})


def read_text(path: Path) -> str:
    """The file's text, with plain line ends and composed accents."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    if len(data) > LARGEST:
        raise UserError(f"{path}: larger than the limit of {LARGEST:,} bytes")
    if (text := _decoded(data)) is None or "\0" in text:
        raise UserError(f"{path}: not a text file; save it as plain text in UTF-8")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).translate(_LOOK_ALIKES))


def write_text(path: Path, text: str) -> None:
    """Replace the file whole, or leave it as it was."""
    try:
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with (partial := path.with_suffix(".partial")).open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise UserError(f"{path} could not be written: {error.strerror}") from error


def _decoded(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def read_table(path: Path, needed: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells by lower-case column name. Anything above the header is a title."""
    text = read_text(path)
    for delimiter in "\t,;|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}") from error
        for at, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if set(needed) <= set(header):
                return [(line, _named(header, row, f"{path}, line {line}")) for line, row in rows[at + 1 :]]
    raise UserError(f"{path}: no header row with the columns {', '.join(needed)}")


def _named(header: Sequence[str], cells: Sequence[str], where: str) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise UserError(f"{where}: more cells than the header has columns")
    return dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
