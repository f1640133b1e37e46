"""Reads a scenario for `companion replay`. docs/commands.md has the format."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from companion import values
from companion.errors import UserError, blaming, did_you_mean, quoted
from companion.games import bomb, dynamite
from companion.host.options import Game, Options
from companion.textfiles import read_text
from companion.words.verdicts import Face

Value = TypeVar("Value")

MOST_ITEMS = 5_000  # in any list, and inputs in all
LONGEST_INPUT = 200  # characters


@dataclass(frozen=True)
class Round:
    card: str
    face: Face
    fuse: float
    inputs: list[tuple[float, str]]


@dataclass(frozen=True)
class BombScenario:
    options: Options
    rounds: list[Round]


@dataclass(frozen=True)
class Blast:
    side: int
    survivors: list[int]


@dataclass(frozen=True)
class DynamiteScenario:
    game: dynamite.Dynamite
    rolls: list[int | Blast]


class Fields:
    """A JSON object, whose mistakes are reported by key."""

    def __init__(self, value: object, allowed: Collection[str] | None = None) -> None:
        if not isinstance(value, Mapping):
            raise values.refusal(value, "a JSON object")
        self._fields = {key.strip().lower(): item for key, item in value.items() if item is not None}
        # Other keys are notes, but one that is nearly ours is a slip that would change the game unseen.
        for key in self._fields:
            if allowed and key not in allowed and (hint := did_you_mean(key, set(allowed) - self._fields.keys())):
                raise UserError(f"unknown key {quoted(key)}{hint}")

    def get(self, key: str, check: Callable[[Any], Value], default: object = None) -> Value:
        if (value := self._fields.get(key, default)) is None:
            raise UserError(f'"{key}" is missing')
        with blaming(key):
            return check(value)


def read_scenario(path: Path) -> BombScenario | DynamiteScenario:
    text = read_text(path)
    with blaming(path):
        try:
            document = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise UserError(f"not valid JSON: {error}") from error
        is_bomb = Fields(document).get("game", values.one_of(Game)) is Game.BOMB
        return _bomb(document) if is_bomb else _dynamite(document)


def _each(check: Callable[[Any], Value]) -> Callable[[Any], list[Value]]:
    def check_all(items: object) -> list[Value]:
        if not isinstance(items, list):
            raise values.refusal(items, "a list")
        if len(items) > MOST_ITEMS:
            raise UserError(f"{len(items):,} is more than the limit of {MOST_ITEMS:,}")
        checked = []
        for number, item in enumerate(items, 1):
            with blaming(f"number {number}"):
                checked.append(check(item))
        return checked

    return check_all


def _bomb(document: object) -> BombScenario:
    fields = Fields(document, ("game", "players", "cards", "no_derivatives", "rounds"))
    options = Options(
        players=fields.get("players", lambda given: values.names(given, bomb.FEWEST_PLAYERS, bomb.MOST_PLAYERS)),
        cards=fields.get("cards", values.whole(1, values.MOST_CARDS), bomb.CARDS),
        no_derivatives=fields.get("no_derivatives", values.switch, False),
    )
    rounds = fields.get("rounds", _each(_round))
    if (inputs := sum(len(each.inputs) for each in rounds)) > MOST_ITEMS:
        raise UserError(f"{inputs:,} inputs in all is more than the limit of {MOST_ITEMS:,}")
    return BombScenario(options, rounds)


def _round(value: object) -> Round:
    fields = Fields(value, ("card", "die", "fuse", "inputs"))
    return Round(
        fields.get("card", values.card),
        fields.get("die", values.one_of(Face)),
        fields.get("fuse", values.number(0.001, values.LONGEST_FUSE)),
        sorted(fields.get("inputs", _each(_input), []), key=lambda said: said[0]),
    )


def _input(value: object) -> tuple[float, str]:
    match value:
        case [_, str(said)] if len(said) > LONGEST_INPUT:
            raise UserError(f"what was said is longer than the limit of {LONGEST_INPUT} characters")
        case [second, str(said)]:
            return values.number(0, 86_400)(second), said
    raise values.refusal(value, 'a second and what was said, such as [3, "brick"]')


def _dynamite(document: object) -> DynamiteScenario:
    fields = Fields(document, ("game", "players", "towers", "rolls"))
    players = fields.get("players", lambda given: values.names(given, dynamite.FEWEST_PLAYERS, dynamite.MOST_PLAYERS))
    towers = fields.get("towers", _each(_side), list(dynamite.USUAL_TOWERS[len(players)]))
    if not len(set(towers)) == len(towers) == len(players):
        raise UserError("towers: each player needs one tower of their own")
    return DynamiteScenario(dynamite.Dynamite.new(players, towers), fields.get("rolls", _each(_roll)))


def _side(value: object) -> int:
    return values.whole(0, dynamite.SIDES - 1)(value)


def _roll(value: object) -> int | Blast:
    if not isinstance(value, Mapping):
        return values.whole(min(dynamite.NUMBERS), max(dynamite.NUMBERS))(value)
    fields = Fields(value, ("blast", "survive"))
    return Blast(fields.get("blast", _side), fields.get("survive", _each(values.whole(0, dynamite.SLOTS - 1)), []))
