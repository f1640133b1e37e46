"""The settings as a form: each value as one line of text, and back again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from companion.devices.screen.address import Address
from companion.english import settings as lines
from companion.games.dynamite import EXPLOSION
from companion.games.options import Deck
from companion.messages import Json
from companion.settings.keys import BY_NAME, KEYS, Key, Settings, changed
from companion.support.errors import UserError, quoted
from companion.validation import values

VOICES = tuple(lines.VOICES)  # any other name may be a path, which no page can set
SoundDevices = Mapping[str, Sequence[str]]  # the names that are plugged in, by key


def sections(settings: Settings, sound_devices: SoundDevices) -> list[Json]:
    shown = (key for key in KEYS if key.name in lines.FIELDS)
    return [
        {"id": section, "title": lines.SECTIONS[section], "fields": [_field(k, settings, sound_devices) for k in keys]}
        for section, keys in groupby(shown, lambda key: key.name.partition(".")[0])
    ]


def target(name: str) -> str:
    return BY_NAME[name].target


def value_of(name: str, settings: Settings) -> object:
    return attrgetter(target(name))(settings)


def read(name: str, text: str | None, settings: Settings, sound_devices: SoundDevices) -> object:
    """Return the valid value. With no text, that is the default."""
    if name not in lines.FIELDS:
        raise UserError(f"{quoted(name)} is not a setting that can be changed from here")
    key = BY_NAME[name]
    value = key.default_value if text is None else _typed(key, text, settings, sound_devices)
    after = changed(settings, {name: value})
    if not after.pins.are_distinct:
        raise UserError(lines.PIN_IS_TAKEN)
    if value is Deck.OWN and not after.options.own_deck:
        raise UserError(lines.NO_OWN_CARDS)
    return value


def _typed(key: Key, text: str, settings: Settings, sound_devices: SoundDevices) -> object:
    choices = _choices(key, sound_devices)
    if choices and not key.validate.choices and text not in choices:
        raise values.refusal(text, "one of the choices")
    value = key.validate(text)
    if isinstance(value, Address) and settings.screen and text.strip().isdecimal():
        return replace(settings.screen, port=value.port)  # in the file, a port alone would shut this phone out
    return value


def as_toml(name: str, value: object) -> object:
    key = BY_NAME[name]
    match value:
        case _ if value == key.default_value:
            return key.default_in_toml
        case (float() | int() as shortest, longest) if name == "bomb.fuse":
            return f"{shortest:g}-{longest:g}"
        case tuple():
            return ["explosion" if item == EXPLOSION else item for item in value]
        case Enum():
            return value.value
        case Address() | Path():
            return str(value)
        case float() if value.is_integer():
            return int(value)
    return value


def _as_text(name: str, value: object) -> str:
    match written := as_toml(name, value):
        case bool():
            return str(written).lower()
        case list():
            return ", ".join(map(str, written))
    return str(written)


def _choices(key: Key, sound_devices: SoundDevices) -> dict[str, str]:
    """With their labels. There are none if the value is typed."""
    if key.name in sound_devices:
        return {"": lines.THE_BOX_CHOOSES} | {name: name for name in sound_devices[key.name]}
    if key.name == "voice.name":
        return lines.VOICES
    return {choice: lines.choice(choice) for choice in key.validate.choices}


def _field(key: Key, settings: Settings, sound_devices: SoundDevices) -> Json:
    label, help = lines.FIELDS[key.name]
    value, default = _as_text(key.name, value_of(key.name, settings)), _as_text(key.name, key.default_value)
    choices = _choices(key, sound_devices)
    if choices:
        choices = choices | {value: choices.get(value, value)}  # the file may have one that is not on offer
    return {
        "key": key.name,
        "label": label,
        "help": f"{help} {lines.NEXT_GAME}".strip() if key.name in lines.FOR_THE_NEXT_GAME else help,
        "limits": "" if choices else key.validate.allowed,
        "choices": list(choices.items()),
        "value": value,
        "default": default,
        "default_label": choices.get(default, default),
    }
