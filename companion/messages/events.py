"""What happens at the table, as `--events` prints it. docs/commands.md lists them all."""

import re
from collections.abc import Sequence

from companion.messages import Json, inputs
from companion.messages.effects import Effect

UNSURE = "unsure"  # the intent of a guess that the box is about to check


class Event(Effect):
    """Its name is its class's. The keys of `details`, which each game fills in its own way, stand beside the rest."""

    def as_json(self) -> Json:
        fields = {key.rstrip("_"): getattr(value, "value", value) for key, value in vars(self).items()}
        details = fields.pop("details", {})
        return {"event": re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower(), **fields, **details}


class Waiting(Event):
    for_: str = "button"


class Asked(Event):
    question: str
    choices: Sequence[str]
    intents: Sequence[str]


class Offered(Event):
    choice: str
    intent: str


class Command(Event):
    action: str
    intent: str


class NotUnderstood(Event): ...


class Quiet(Event): ...


class Paused(Event): ...


class Asleep(Event): ...


class Volume(Event):
    level: int


class Device(Event):
    device: inputs.Device
    working: bool


class Screen(Event):
    on: bool
    details: Json


class Checked(Event):
    button: bool
    microphone: bool


class Rule(Event):
    rule: str
    choice: str
    id: str
    value: str


class Seated(Event):
    players: Sequence[str]


class Reading(Event):
    player: str
    reads: bool


class Renamed(Event):
    player: str
    name: str


class Forgotten(Event):
    player: str


# Any game.
class Started(Event):
    game: str
    players: Sequence[str]
    rules: Json


class Resumed(Event):
    rules: Json
    details: Json


class Score(Event):
    details: Json


class Undone(Event):
    details: Json


class Corrected(Event):
    details: Json


class Turn(Event):
    player: str


class Joined(Event):
    player: str


class Left(Event):
    player: str


class Won(Event):
    winner: str


class Awarded(Event):
    player: str
    award: str
    text: str


class Quit(Event): ...


class Stopped(Event): ...


# Any game with a fuse.
class FuseLit(Event):
    holder: str
    details: Json


class FuseRelit(FuseLit): ...


class Accepted(Event):
    word: str | None
    holder: str
    by: str


class Refused(Event):
    word: str
    reason: str
    holder: str


class Noted(Event):
    word: str


class PassedBack(Event):
    holder: str


class Voted(Event):
    stands: bool
    holder: str


class Bang(Event):
    loser: str
    cards: Json


class Skipped(Event): ...


class CalledOff(Event): ...


class Suggested(Event):
    word: str


class Remembered(Event):
    word: str


class Lengthened(Event):
    cards: int


class Shortened(Event):
    cards: int
