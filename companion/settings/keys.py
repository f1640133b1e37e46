"""Every setting. The file's reader, its commented template and the flags all work from `KEYS`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from companion.devices.panel.gpio import BuzzerKind, Pins
from companion.devices.screen.address import Address
from companion.games.bomb import MOST_PLAYERS
from companion.games.dynamite import SIDES
from companion.games.options import Board, Deck, Level, Options, Strength, Strictness
from companion.hearing.engine import EngineName
from companion.settings.listfile import without_list_mark
from companion.support.errors import UserError
from companion.validation import values
from companion.validation.values import Validator
from companion.voice.synthesiser import AUTO, Voice
from companion.words.lists import split_at_and, split_names


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    pins: Pins = field(default_factory=Pins)
    voice: Voice = field(default_factory=lambda: Voice(AUTO))
    engine: EngineName = EngineName.MOONSHINE
    model: Path | None = None
    microphone: str = ""
    speaker: str = ""
    screen: Address | None = None
    folder: Path = field(default=Path(), compare=False)  # of the settings file, and so of the family's lists
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about lines that were skipped or unclear

    def model_for(self, engine: EngineName) -> Path | None:
        return self.model if engine is self.engine else None


@dataclass(frozen=True)
class Key:
    name: str  # section.key
    target: str  # the field of Settings, or part.field
    validate: Validator[Any]
    default: str  # as TOML, for the template
    help: str = ""
    flag: str = ""  # that overrides it, with the name of its value unless it is a switch

    @property
    def default_in_toml(self) -> object:
        return tomllib.loads(f"value = {self.default}")["value"]

    @property
    def default_value(self) -> object:
        return self.validate(self.default_in_toml)


_AN_ADDRESS = "a port, or an IP address and a port, such as 0.0.0.0:8080"
_SPELLINGS = 'names and how to say them, such as { "Siobhán" = "Shivawn" }'


def _path(value: object) -> Path | None:
    return values.path(values.text(value)) if values.text(value) else None


def _voice(value: object) -> str:
    values.path(values.text(value))  # espeak's voices are files too
    return values.text(value)


def _pronunciations(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise values.refusal(value, _SPELLINGS)
    return tuple((values.name(written), values.name(said)) for written, said in value.items())


def _board(value: object) -> Board | None:
    return None if str(value).strip().lower() == "ask" else values.one_of(Board)(value)


def _cards(value: object) -> int:
    return 0 if str(value).strip().lower() == "usual" else values.whole(1, values.MOST_CARDS)(value)


def _screen(value: object) -> Address | None:
    given = str(value).strip().lower()
    if given in ("", "off", "false"):
        return None
    host, _, port = given.rpartition(":")
    try:
        host = "127.0.0.1" if host in ("", "localhost") else host.strip("[]")
        return Address(str(ip_address(host)), values.whole(1, 65_535)(port))
    except (ValueError, UserError):
        raise values.refusal(value, _AN_ADDRESS) from None


def _players(value: object, fewest: int = 0, most: int = MOST_PLAYERS) -> tuple[str, ...]:
    """Return the names in a list or a line of text. A list of one item may also be such a line: ["Ann, Bob"]."""
    match value:
        case str(line) | [str(line)]:
            value = list(map(without_list_mark, split_names(line)))
    return values.players(value, fewest, most)


def _colours(value: object) -> tuple[str, ...]:
    return tuple(colour.lower() for colour in _players(value, SIDES, SIDES))


def _child(value: object) -> str:
    """Return the children's names, with commas between. An "and" is kept, since it may be part of a team's name."""
    given = ", ".join(map(values.text, value)) if isinstance(value, list) else value
    items = [values.text(item) for item in values.items(given)]
    for item in items:
        for name in split_at_and(item):
            values.name(name)
    return ", ".join(items)


_pin = values.whole(2, 27)
_text = Validator(values.text, "one line of text")
_BOARDS = ("ask", *values.one_of(Board).choices)

KEYS = (
    Key("table.players", "options.players", Validator(_players, f"up to {MOST_PLAYERS} names, with commas between"),
        "[]", 'Names in playing order, such as ["Ann", "Bob"]. With none, seats are colours.', "--players A,B"),
    Key("table.idle_minutes", "options.idle_minutes", values.number(0.1, 600), "5",
        "After this long with no play, the box stops listening until a press."),
    Key("bomb.cards", "options.cards", Validator(_cards, f"usual, or 1 to {values.MOST_CARDS}"), '"usual"',
        "Rounds in a game. The usual is 13 for Pass the Bomb, and 10 for Categories.", "--cards N"),
    Key("bomb.fuse", "options.fuse", Validator(values.fuse, values.A_FUSE), '"10-60"',
        "The shortest and longest fuse, in seconds.", "--fuse MIN-MAX"),
    Key("bomb.no_derivatives", "options.no_derivatives", values.switch, "false",
        "The harder game: after play, the words plays and playing are out.", "--no-derivatives"),
    Key("house.deck", "options.deck", values.one_of(Deck), '"all"',
        "all, easy, normal, hard, own (from deck.txt beside this file) or printed (the real cards and die).",
        "--deck DECK"),
    Key("house.categories", "options.categories", values.one_of(Level), '"all"',
        "all, easy (for age 4), normal (up to 7) or hard (7 and over).", "--categories LEVEL"),
    Key("house.shortest_turn", "options.shortest_turn", values.number(0, 30), "0",
        "Seconds that each holder is sure to have before the bang.", "--shortest-turn SECONDS"),
    Key("house.child", "options.child", Validator(_child, "names, with commas between"), '""',
        "The fuse burns at half speed for these players, unannounced. Put commas between them.", "--child NAMES"),
    Key("house.fair", "options.fair", values.switch, "false",
        "The box gives slower players more time, and quicker ones less.", "--fair"),
    Key("house.mixed", "options.mixed", values.switch, "false",
        "In Pass the Bomb, those players answer a category while the others answer the card.", "--mixed"),
    Key("house.lives", "options.lives", values.whole(0, 9), "0",
        "Play to the last one standing instead of for cards.", "--lives N"),
    Key("house.robot", "options.robot", values.one_of(Strength), '"off"',
        "The box plays too: off, gentle, fair or sharp.", "--robot STRENGTH"),
    Key("house.own_words", "options.use_own_words", values.switch, "false",
        "Know the words in words.txt beside this file, and offer to add those that the table allows.", "--own-words"),
    Key("dynamite.board", "options.board", Validator(_board, "one of the choices", _BOARDS), '"ask"',
        "ask, box-rolls, we-roll or no-board.", "--board HOW"),
    Key("dynamite.colours", "options.colours", Validator(_colours, f"{SIDES} colours, with commas between"),
        '["red", "blue", "green", "yellow"]',
        "Your board's towers, clockwise. A side has the colour of the tower that it starts from."),
    Key("dynamite.die", "options.die", Validator(values.die, values.A_DIE), '[1, 2, 2, 3, "explosion", "explosion"]',
        "The faces of the box's die."),
    Key("hearing.microphone", "microphone", _text, '""',
        "Part of the device's name, as `companion doctor` lists it. Empty lets the box choose.", "--mic NAME"),
    Key("hearing.engine", "engine", values.one_of(EngineName), '"moonshine"',
        "moonshine or vosk. `companion calibrate` sets this.", "--engine ENGINE"),
    Key("hearing.model", "model", Validator(_path, "a folder"), '""',
        "That engine's model folder. Empty for its usual one.", "--model DIR"),
    Key("hearing.strictness", "options.strictness", values.one_of(Strictness), '"normal"',
        "kind, normal or strict: how sure the box must be of a good word.", "--strictness LEVEL"),
    Key("voice.speaker", "speaker", _text, '""',
        "Part of the device's name. Empty lets the box choose.", "--speaker NAME"),
    Key("voice.name", "voice.name", Validator(_voice, "a voice's name"), '"auto"',
        "auto is the natural voice, if it has been downloaded. Or an espeak-ng voice such as en-gb, piper, or the path "
        "of a Piper model.", "--voice NAME"),
    Key("voice.say", "voice.pronunciations", Validator(_pronunciations, _SPELLINGS), "{}",
        'How to say names, such as { "Siobhán" = "Shivawn" }.'),
    Key("voice.speed", "voice.speed", values.whole(80, 260), "150", "Words a minute."),
    Key("voice.volume", "options.volume", values.whole(1, 10), "8", "From 1 to 10."),
    Key("voice.brief", "options.brief", values.switch, "false", "Say only what the game needs.", "--brief"),
    Key("screen.address", "screen", Validator(_screen, f"off, {_AN_ADDRESS}"), '"off"',
        "Serve the table screen: a port for this machine alone, or 0.0.0.0:PORT for phones on your network.",
        "--screen [ADDRESS:]PORT"),
    Key("pins.button", "pins.button", _pin, "17", "Pins have their GPIO (BCM) numbers."),
    Key("pins.buzzer", "pins.buzzer", _pin, "18"),
    Key("pins.light", "pins.light", _pin, "27"),
    Key("pins.buzzer_kind", "pins.buzzer_kind", values.one_of(BuzzerKind), '"active"',
        "active, passive (if it only clicks) or none (the speaker makes its sounds)."),
)  # fmt: skip
BY_NAME = {key.name: key for key in KEYS}


def changed(settings: Settings, given: Mapping[str, Any]) -> Settings:
    """Return the settings with these keys set. The values must already be valid."""
    settings = replace(settings, model=settings.model_for(given.get("hearing.engine", settings.engine)))
    for name, value in given.items():
        part, _, attribute = BY_NAME[name].target.partition(".")
        if attribute:
            value = replace(getattr(settings, part), **{attribute: value})
        settings = replace(settings, **{part: value})
    return settings
