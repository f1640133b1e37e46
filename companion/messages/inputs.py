"""What can happen to the box."""

import math
from collections.abc import Mapping
from dataclasses import field
from enum import Enum, auto

from companion.games.options import Options
from companion.messages import Message

Candidates = Mapping[str, float]  # what is short of 1 belongs to "none of these": talk or noise


class Device(Enum):
    MICROPHONE = "microphone"
    SPEAKER = "speaker"
    RECOGNISER = "recogniser"
    VOICE = "voice"
    BUTTON = "button"
    PINS = "pins"
    STORAGE = "storage"
    SAVED_GAMES = "saved games"
    OWN_WORDS = "own words"
    SETTINGS = "settings"


class Input(Message):
    at: float  # seconds on the one monotonic clock, stamped at capture


class ByHand(Input):
    """From the button, the keyboard or a phone."""

    phone: str = field(default="", kw_only=True)
    turn: int | None = field(default=None, kw_only=True)  # of the view that the phone was showing


class Press(ByHand): ...


class Hold(ByHand): ...


class Typed(ByHand):
    text: str  # counts as said aloud


class Chosen(ByHand):
    choice: str  # an intent's id


class ButtonDown(Input):
    """It is too soon to tell a press from a hold, but a bang should wait to see."""


class Heard(Input):
    began: float  # and `at` is when the speaker finished
    candidates: Candidates
    typed: str = ""  # the text itself, if it was typed
    transcript: str = ""  # the recogniser's own words, if they were a whole utterance
    over_own_voice: bool = False
    noise: float = 0.0  # the room's level, as a share of the speaker's
    doubt: float = 0.0  # the chance that it was part of the talk, and not meant for the box
    is_garbled: bool = False  # the transcript is a sentence that the recogniser had to guess at

    @property
    def spoken_from(self) -> float:
        """When the speaker began. Typed lines come in order, so none began before anything else happened."""
        return math.inf if self.typed else self.began

    @property
    def best_text(self) -> str:
        """The likeliest candidate, or else the transcript."""
        likeliest = max(self.candidates, key=self.candidates.__getitem__, default="")
        return likeliest if self.candidates.get(likeliest, 0) > 0.5 else self.transcript or likeliest


class HeardUpTo(Input):
    """Everything that was finished by `at` has been reported. It lags while speech is being decoded."""

    doubted_since: float | None = None  # a word since then may yet be found in talk, or the microphone muted


class RuleChosen(Input):
    rule: str  # its id
    choice: str  # and that of its value


class Seated(Input):
    players: tuple[str, ...]  # in playing order, for the next game


class LookChosen(Input):
    player: str
    colour: str = ""  # either may be left as it is
    face: str = ""


class Screens(Message):
    address: str = ""  # a URL, if they are on
    is_shared: bool = False  # with the home network
    invitation: str = ""  # how to join them, once the box has an address there
    has_phones: bool = False


class ScreensChanged(Input):
    screens: Screens
    has_failed: bool = False  # to do as they were told
    is_saved: bool = True


class Purpose(Enum):
    UNLOCK = auto()
    TEST = auto()


class PressWanted(Input):
    """By the settings page. The host answers with `PressAnswered`."""

    purpose: Purpose


class Reconfigured(Input):
    options: Options  # as the files have them now
    changed: frozenset[str]  # which of those are to be taken up
    respelt: str = ""  # a name that the settings now say how to pronounce


class SampleWanted(Input):
    name: str = ""  # to be said, in place of the usual sample


class Loudness(Enum):
    """Of a voice at the microphone, and what was done about it."""

    GOOD = auto()
    TURNED_UP = auto()
    TURNED_DOWN = auto()
    TOO_QUIET = auto()
    TOO_LOUD = auto()
    UNKNOWN = auto()


class LoudnessChecked(Input):
    level: Loudness


class Spoken(Input):
    line: int  # the voice has finished every line up to this one


class DeviceChanged(Input):
    device: Device
    working: bool


class TimePassed(Input): ...
