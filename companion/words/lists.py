"""Splits a list that somebody has typed on one line."""

import re

_SEPARATOR = re.compile("[,;\t\n\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")
_AND = re.compile(r"(?i)(?:^|\s)(?:and|&)\s")


def split_at_commas(text: str) -> list[str]:
    """Split at commas of any script, semicolons, tabs and line ends. Empty items are left out."""
    return [item.strip() for item in _SEPARATOR.split(text) if item.strip()]


def split_at_and(text: str) -> list[str]:
    return [item.strip() for item in _AND.split(text) if item.strip()]


def split_names(text: str) -> list[str]:
    """Split "Ann, Bob and Cy" into three names, but "Mum and Dad, Bob and Cy", with its earlier "and", into teams."""
    items = split_at_commas(text)
    if not items or any(_AND.search(item) for item in items[:-1]):
        return items
    return items[:-1] + split_at_and(items[-1])
