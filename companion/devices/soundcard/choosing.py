"""Which of PortAudio's devices to use, and why. Indexes and card numbers change, so only names are trusted."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal

from companion.messages.sound import Opened

Direction = Literal["input", "output"]
Listing = Mapping[str, Any]  # as sounddevice describes a device

_CARD = re.compile(r" \((?:plug)?hw:(\d+),\d+\)$")
_MICROPHONE = re.compile(r"\bmic|microphone|yeti|snowball|cam\b|camera", re.IGNORECASE)
_SPEAKER = re.compile(r"speak|sound ?bar", re.IGNORECASE)
_SOUND_SERVERS = ("pulse", "pipewire")


class NoDeviceError(Exception):
    pass


class Why(Enum):
    """The reasons to use a device, best first."""

    DESKTOP = "the desktop's sound settings choose it"
    USB_FOR_THIS = "it is a USB device made for this"
    USB_FOR_BOTH = "it is a USB device that both plays and listens"
    CONFIGURED = "ALSA's settings make it the default"
    OTHER_CARD = "it is a sound card, and there is none on USB"
    HDMI = "something is on HDMI, and there is no USB speaker"
    JACK = "there is no USB or HDMI speaker; the box cannot tell if anything is in the jack"
    USB_FOR_THE_OTHER = "there is nothing else, though this seems to be a microphone's headphone socket"
    DEFAULT = "it is the system's default"
    LAST_RESORT = "nothing better would open"


@dataclass(frozen=True)
class Wanted:
    name: str = ""  # part of it, from the settings
    lost: Opened | None = None  # what was in use, which is waited for


@dataclass(frozen=True)
class Option:
    device: Listing
    why: Why

    @property
    def name(self) -> str:
        return str(self.device["name"])

    @property
    def hdmi_card(self) -> str | None:
        """The number of a Pi's HDMI card, which takes plain sound only as ALSA's default."""
        return card_of(self.name) if self.name.startswith("vc4-hdmi") else None


def options(
    devices: Sequence[Listing],
    direction: Direction,
    wanted: Wanted,
    default: int,
    *,
    is_configured: bool = False,
    two_way: Collection[str] = (),
) -> list[Option]:
    """Return the devices worth trying, best first.

    `is_configured` is whether someone has set ALSA's default. `two_way` has the numbers of the cards that both listen
    and play: PortAudio lists such a card as one-way while our other process holds half of it.
    """
    able = [device for device in devices if device[f"max_{direction}_channels"] > 0]
    on_a_desktop = any(device["name"] in _SOUND_SERVERS for device in able)
    as_default = Why.DESKTOP if on_a_desktop else Why.CONFIGURED if is_configured else Why.DEFAULT
    found = []
    for device in able:
        otherwise = as_default if device["index"] == default else Why.LAST_RESORT
        found.append(Option(device, _why(device, direction, two_way) or otherwise))
    found.sort(key=lambda option: _rank(option, direction))
    if wanted.name:
        return _named(found, direction, wanted.name)
    return _in_place_of(found, wanted.lost) if wanted.lost else found


def _why(device: Listing, direction: Direction, two_way: Collection[str]) -> Why | None:
    """Return the reason to use this card, or None if it is one of ALSA's aliases."""
    name = device["name"].lower()
    card = _CARD.search(name)
    if not card:
        return None
    if "usb" not in name:
        return Why.HDMI if "hdmi" in name else Why.JACK if name.startswith("bcm2835") else Why.OTHER_CARD
    if _MICROPHONE.search(name):
        return Why.USB_FOR_THIS if direction == "input" else Why.USB_FOR_THE_OTHER
    is_listed_both_ways = device["max_input_channels"] and device["max_output_channels"]
    return Why.USB_FOR_BOTH if is_listed_both_ways or card[1] in two_way else Why.USB_FOR_THIS


def _rank(option: Option, direction: Direction) -> tuple[int, bool]:
    """Return a sort key, lowest best. Between equals, one that is named as a speaker plays, and the other listens."""
    likely_use = "output" if _SPEAKER.search(option.name) else "input"
    return list(Why).index(option.why), likely_use != direction


def _named(found: list[Option], direction: Direction, name: str) -> list[Option]:
    exact = [option for option in found if option.name.lower() == name.lower()]
    partly = [option for option in found if name.lower() in option.name.lower()]
    renumbered = [option for option in found if identity(name) == identity(option.name)]
    if matches := exact or partly or renumbered:
        return matches
    others = ", ".join(repr(option.name) for option in found) or "none"
    raise NoDeviceError(f"no {direction} device is called {name!r} (found: {others})")


def _in_place_of(found: list[Option], lost: Opened) -> list[Option]:
    """Return the lost device, or a USB one plugged in since. One passed over before is probably an empty socket."""
    passed_over = set(map(identity, lost.others))
    same = [option for option in found if identity(option.name) == identity(lost.name)]
    new = [o for o in found if o.why in (Why.USB_FOR_THIS, Why.USB_FOR_BOTH) and identity(o.name) not in passed_over]
    if not same and not new:
        raise NoDeviceError(f"waiting for {_CARD.sub('', lost.name)}, or for another USB device")
    return same or new


def card_of(name: str) -> str | None:
    """Return its card's number, unless it is one of ALSA's aliases."""
    card = _CARD.search(name)
    return card[1] if card else None


def identity(name: str) -> str:
    """Return the name without its card's number, which may change."""
    return _CARD.sub("", name).lower()
