"""What the host asks of the world, in the order that it must happen."""

from enum import Enum, auto

from companion.messages import Message
from companion.messages.records import Person, Record
from companion.messages.views import View


class Cue(Enum):
    """A sound without words."""

    READY = auto()
    LIT = auto()
    PASS = auto()
    REPEATED = auto()
    WRONG = auto()
    NOT_HEARD = auto()
    BANG = auto()
    DIE = auto()
    PLUNGER = auto()
    PLANKS = auto()
    WIN = auto()
    NO_SPEAKER = auto()
    NO_VOICE = auto()


class Effect(Message): ...


class Say(Effect):
    text: str
    line: int  # the voice answers with `Spoken`, even if it could not say it


class Prepare(Effect):
    texts: tuple[str, ...]  # lines that will be wanted at a moment's notice


class Hush(Effect):
    """Drop the line being said and all that are queued."""


class Sound(Effect):
    cue: Cue


class Ticking(Effect):
    on: bool


class SetVolume(Effect):
    level: int  # 1 to 10


class SetPace(Effect):
    pace: float  # of speech, as a share of the speed in the settings


class Pronounce(Effect):
    names: tuple[tuple[str, str], ...]  # as written, and as they are to be said


class Listen(Effect):
    """What makes sense now. With no phrases and no answers, the box does not listen at all."""

    phrases: frozenset[str] = frozenset()
    answers: bool = False
    own_words: frozenset[str] = frozenset()  # to be known as well as the lexicon's
    topical: frozenset[str] = frozenset()  # words that a sentence is likely to hold
    lead_ins: frozenset[str] = frozenset()  # what may come before one of the phrases, as "I'm" does before a name

    @property
    def is_off(self) -> bool:
        return not self.phrases and not self.answers


class Show(Effect):
    view: View


class Save(Effect):
    records: tuple[Record, ...]  # to be written durably, and together, before the next effect


class Reassign(Effect):
    """Gives all that is stored of one person to another. With nobody to give it to, the person is forgotten."""

    old: Person
    new: Person | None


class Remember(Effect):
    word: str  # for the family's list


class Ballot(Effect):
    phone: str  # which asked to settle a vote, and so has only its own say
    stands: bool


class SwitchScreens(Effect):
    on: bool  # on the home network. The answer is `ScreensChanged`


class ForgetPhones(Effect):
    """The answer is `ScreensChanged`."""


class PressOutcome(Enum):
    PRESSED = auto()
    NOT_PRESSED = auto()
    BUSY = auto()  # the button is wanted for something else


class PressAnswered(Effect):
    outcome: PressOutcome


class AdjustMicrophone(Effect):
    """The answer is `LoudnessChecked`."""

    since: float  # when the table was asked to speak
    was_heard: bool


class Quit(Effect): ...
