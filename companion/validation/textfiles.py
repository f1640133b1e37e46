"""The one place where people's files become text, however their editor saved them."""

import csv
import io
import os
import re
import shutil
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.support.errors import UserError, blaming

LARGEST = 1_000_000  # bytes
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LOOK_ALIKES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{BYTE ORDER MARK}": "", "\N{ZERO WIDTH SPACE}": ""})
_FORMATTED_DOCUMENT = re.compile(r"(?i)\W*(\{\\rtf|<!doctype html|<html|<\?xml|%PDF)")
_MISREAD_UTF_8 = "[ÂÃ][¡-¿‰]|[Ä-ð][€ƒ„†‡‰¢-ª¬¯±µ¶¹º¼-¾]|á»[^\0-\x7f]"  # as Windows-1252 shows it: "ZoÃ«"
_GARBLED = re.compile(f"(?m)[\0\x1b]|^[^#\n]*(\N{REPLACEMENT CHARACTER}|{_MISREAD_UTF_8})")


def read_text(path: Path) -> str:
    """Return the file's text, with plain line ends and composed accents. Refuse a file that is not plain text."""
    with blaming(path), path.open("rb") as file:
        return decoded(file.read(LARGEST + 1), path)


def decoded(data: bytes, path: Path | str) -> str:
    import chardet  # slow to import, and many commands read no file

    if len(data) > LARGEST:
        raise UserError(f"{path}: larger than the limit of {LARGEST:,} bytes")
    encoding = chardet.detect(data, max_bytes=LARGEST, include_encodings=ENCODINGS)["encoding"]
    text = re.sub(r"\r+\n?", "\n", data.decode(encoding or "utf-8", errors="replace"))
    if _FORMATTED_DOCUMENT.match(text):
        raise UserError(
            f"{path}, line 1: rich text (RTF, HTML or PDF); save it as plain text. In TextEdit, use Make Plain Text"
        )
    if garbled := _GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise UserError(f"{path}, line {line}: not text, or in a mixture of encodings; mend it, and save it as UTF-8")
    return unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace the file whole, or leave it as it was. `mode` is for a new one."""
    path = Path(os.path.realpath(path))
    partial = path.with_suffix(".partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise UserError(f"{path} could not be written: {error.strerror}") from error


def read_table(path: Path, *needed: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Return each row's line number, and its cells by lower-case column name.

    The header is the first row with all the columns of one of the `needed` sets. Anything above it is a title.
    """
    text = read_text(path)
    for delimiter in "\t,;|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}") from error
        for at, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if any(set(columns) <= set(header) for columns in needed):
                return [(line, _by_column(header, row, f"{path}, line {line}")) for line, row in rows[at + 1 :]]
    raise UserError(f"{path}: no header row with the columns {'; or '.join(map(', '.join, needed))}")


def _by_column(header: Sequence[str], cells: Sequence[str], where: str) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise UserError(f"{where}: more cells than the header has columns")
    return dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
