"""Finds records in a file that SQLite gives up on, by reading its pages one at a time.

SQLite needs the header and every page above a row to be whole. This needs only the row, which has a checksum.
A backup would not do instead: it lacks whatever was saved since, and a store from an earlier release has none.
"""

import contextlib
import math
import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

PAGE = 4096  # SQLite's usual size, which we never change
TABLE_LEAF = 13
LONGEST_ROW = 1 << 20  # bytes; damaged pages may lead round in a circle
MOST_LOCAL, LEAST_LOCAL = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # bytes of a row that stay in its leaf


class Row(NamedTuple):
    number: int
    key: bytes  # the record's id, or in format 1 the time at which the game was started; no checksum covers it
    record: bytes
    checksum: int

    def is_in_format_2(self) -> bool:
        return self.record.startswith(b'{"id":')

    def is_whole(self) -> bool:
        return bool(self.record) and zlib.crc32(self.record) == self.checksum


def salvage(path: Path) -> Iterator[Row]:
    """Every whole row, in order."""
    with path.open("rb") as file:

        def page(number: int) -> bytes:
            return os.pread(file.fileno(), PAGE, (number - 1) * PAGE)

        # A freed page may hold an earlier save of the same record, which has a lower number or else is shorter.
        latest: dict[object, tuple[int, int, int, int]] = {}
        for number in range(2, math.ceil(path.stat().st_size / PAGE) + 1):
            leaf = page(number)
            for offset in _cells(leaf):
                with contextlib.suppress(IndexError, ValueError):
                    row = _row(leaf, offset, page)
                    first_field = row.record.partition(b'","')[0]  # its id
                    identity = first_field if row.is_in_format_2() else row.number
                    place = row.number, len(row.record), number, offset
                    if row.is_whole():
                        latest[identity] = max(latest.get(identity, place), place)
        for *_, number, offset in sorted(latest.values()):
            yield _row(page(number), offset, page)


def _cells(leaf: bytes) -> Iterator[int]:
    count = min(int.from_bytes(leaf[3:5]), PAGE // 2) if leaf[0] == TABLE_LEAF else 0
    return (int.from_bytes(leaf[at : at + 2]) for at in range(8, 8 + 2 * count, 2))


def _row(leaf: bytes, at: int, page: Callable[[int], bytes]) -> Row:
    size, at = _varint(leaf, at)
    row_id, at = _varint(leaf, at)
    local = size if size <= MOST_LOCAL else LEAST_LOCAL + (size - LEAST_LOCAL) % (PAGE - 4)
    local = local if local <= MOST_LOCAL else LEAST_LOCAL
    payload = leaf[at : at + local]
    link = leaf[at + local : at + local + 4]
    while len(payload) < min(size, LONGEST_ROW):
        if not (following := int.from_bytes(link)) or len(overflow := page(following)) <= 4:
            raise ValueError
        payload, link = payload + overflow[4:], overflow[:4]
    # The header gives its own length, and then a type for each column. That of a text gives its length.
    start, at = _varint(payload, 0)
    _, at = _varint(payload, at)
    key, at = _varint(payload, at)
    record, _ = _varint(payload, at)
    middle = start + (key - 12) // 2
    end = middle + (record - 12) // 2
    return Row(row_id, payload[start:middle], payload[middle:end], int.from_bytes(payload[end:size]))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError
