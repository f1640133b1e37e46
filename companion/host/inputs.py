"""What can happen to the box. Every `at` is in seconds on one monotonic clock, stamped at capture."""

from dataclasses import dataclass
from enum import Enum

from companion.words.referee import Candidates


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


@dataclass(frozen=True)
class ButtonDown:
    """It is too soon to tell a press from a hold, but a bang should wait to see."""

    at: float


@dataclass(frozen=True)
class Press:
    at: float


@dataclass(frozen=True)
class Hold:
    at: float


@dataclass(frozen=True)
class Heard:
    at: float  # when the speaker finished
    began: float
    candidates: Candidates
    typed: str = ""  # the text itself, if it was typed
    over_own_voice: bool = False
    noise: float = 0.0  # the room's level, as a share of the speaker's


@dataclass(frozen=True)
class Typed:
    """Text that counts as said aloud."""

    at: float
    text: str


@dataclass(frozen=True)
class Chosen:
    """An action was picked by its label, on the screen."""

    at: float
    label: str


@dataclass(frozen=True)
class RuleChosen:
    at: float
    rule: str
    choice: str


@dataclass(frozen=True)
class Seated:
    """Names were given, in playing order."""

    at: float
    players: tuple[str, ...]


@dataclass(frozen=True)
class HeardUpTo:
    """Everything that was finished by `at` has been reported. It lags while speech is being decoded."""

    at: float
    doubted_since: float | None = None  # the microphone may be muted, and the box's next sound will show it


@dataclass(frozen=True)
class Spoken:
    """The voice has finished every line up to this number."""

    at: float
    line: int


@dataclass(frozen=True)
class DeviceChanged:
    at: float
    device: Device
    working: bool


@dataclass(frozen=True)
class TimePassed:
    at: float


Input = (
    ButtonDown
    | Press
    | Hold
    | Heard
    | Typed
    | Chosen
    | RuleChosen
    | Seated
    | HeardUpTo
    | Spoken
    | DeviceChanged
    | TimePassed
)
