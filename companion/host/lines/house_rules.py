"""What the house rules and their choices are called."""

from collections.abc import Sequence
from typing import Any

from companion.host.lines.common import counted, listed
from companion.host.options import Deck

RULES = {
    "deck": "The deck",
    "cards": "Game length",
    "lives": "Lives",
    "shortest_turn": "Shortest turn",
    "child": "Helping hand",
    "robot": "The robot",
    "no_derivatives": "No derivatives",
    "use_own_words": "Our own words",
    "strictness": "Hearing",
}
OFF = "Off"
_DECKS = {Deck.ALL: "All cards", Deck.OWN: "Our own deck", Deck.PRINTED: "Printed cards"}


def setting(field: str, value: Any) -> str:
    if not value:
        return OFF
    match field:
        case "cards":
            return counted(value, "card")
        case "lives":
            return counted(value, "life", "lives")
        case "shortest_turn":
            return counted(value, "second")
        case "child":
            return str(value)
    return "On" if value is True else _DECKS.get(value, str(value.value).title())


def which(rules: Sequence[str]) -> str:
    return f"Which rule? {listed(rules, 'or')}?"


def how(rule: str, current: str, choices: Sequence[str]) -> str:
    return f"{rule}: {listed(choices, 'or')}? Just now: {current}."


def now(rule: str, choice: str) -> str:
    return f"Done: {choice}." if choice[0].isdigit() else f"{rule}: {choice}."
