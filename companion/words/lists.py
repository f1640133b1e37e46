"""Splits a list that somebody has typed on one line."""

import re

_SEPARATOR = re.compile("[,;\t\n\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")
_AND = re.compile(r"(?i)(?:^|\s)(?:and|&)\s")


def split_at_commas(text: str) -> list[str]:
    """Semicolons, tabs, line ends and other scripts' commas count as commas. Empty items are left out."""
    return [item.strip() for item in _SEPARATOR.split(text) if item.strip()]


def split_at_and(text: str) -> list[str]:
    return [item.strip() for item in _AND.split(text) if item.strip()]


def split_names(text: str) -> list[str]:
    """ "Ann, Bob and Cy" is three names. An earlier "and" shows that these are teams: "Mum and Dad, Bob and Cy"."""
    items = split_at_commas(text)
    if not items or any(_AND.search(item) for item in items[:-1]):
        return items
    return items[:-1] + split_at_and(items[-1])
