"""Slots for who is playing: a name, the reply when it is read back, and people coming or going."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.english import common
from companion.english.grammar import without_padding, words_of
from companion.english.intents import Phrasings
from companion.english.names import LEAD_INS, given_names, spoken
from companion.english.talk import after_no, core
from companion.messages.inputs import Heard
from companion.understanding.meanings import Slot
from companion.understanding.names import ANYONE, anonymous, begins_with_no, names_said, strangers_in
from companion.understanding.templates import fits
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

SURE, PLAUSIBLE = 0.9, 0.2  # a name's share of all that it could have been
_INSTEAD = re.compile(r"(?i)\W*(?:(?:no|nope|sorry|actually|i said|i meant?)\b\W*)+(?P<name>[^,]+)")


@dataclass(frozen=True)
class Name:
    text: str
    needs_read_back: bool
    tries: Counter[str]  # all that has been said for this name so far, to hand back with the next try
    is_a_guess: bool = False
    follows_a_no: bool = False  # as in "no, it's David", but not "no, Ra" for Nora


@dataclass(frozen=True)
class NameSlot(Slot[Name]):
    lead_ins, given_in = LEAD_INS, "naming"
    known: Sequence[str]
    denied: Sequence[str]  # the names that the table has turned down
    tries: Counter[str]

    def phrases(self, lexicon: Lexicon) -> frozenset[str]:
        return given_names().union(filter(None, map(spoken, self.known)))

    def answers_in(self, text: str, lexicon: Lexicon) -> list[str]:
        return strangers_in(text, lexicon)

    def read(self, heard: Heard, lexicon: Lexicon) -> Name | None:
        if not (said := Counter(names_said(heard, self.known, lexicon))):
            return None
        tries = said if heard.typed else self.tries + said
        name = _likeliest(tries, self.denied, lexicon)
        if heard.doubt and name not in self.known:
            return None
        needs_read_back = not self.is_certain(name, heard, lexicon)
        is_a_name = core(heard.transcript) in heard.candidates or spoken(name) in given_names()
        is_clear = is_a_name and tries[name] >= SURE * tries.total()
        follows_a_no = begins_with_no(heard.transcript) and letters(name) in letters(after_no(heard.transcript))
        return Name(name, needs_read_back, tries, needs_read_back and not is_clear, follows_a_no)

    def is_certain(self, name: str, heard: Heard, lexicon: Lexicon) -> bool:
        """A known name needs no read-back, but a newcomer Stan must not become Dan unasked."""
        sounds = lexicon.spellings(letters(spoken(name)))
        share = sum(share for text, share in heard.candidates.items() if letters(text) in sounds)
        is_in_the_transcript = any(word in sounds for word in words_of(heard.transcript))
        is_expected = name in self.known and name not in self.denied
        return bool(heard.typed) or (is_expected and (share >= PLAUSIBLE or is_in_the_transcript))


@dataclass(frozen=True)
class ReadBackSlot(Slot[Name]):
    """As in "No, Priya". The same name again is a yes, unless it follows a no: then it was misheard twice."""

    asked: NameSlot
    read_back: str

    def read(self, heard: Heard, lexicon: Lexicon) -> Name | None:
        said = Counter(names_said(heard, self.asked.known, lexicon))
        tries = self.asked.tries
        if not said or heard.doubt:
            return None
        name = max(said, key=said.__getitem__)
        if name == self.read_back and not heard.typed and begins_with_no(heard.transcript):
            return Name(_likeliest(tries + said, [*self.asked.denied, name], lexicon), True, tries)
        return Name(name, name != self.read_back and not self.asked.is_certain(name, heard, lexicon), tries)


@dataclass(frozen=True)
class LastNameSlot(Slot[Name]):
    """As in "No, it's David", when the box has already gone on to something else."""

    asked: NameSlot

    def read(self, heard: Heard, lexicon: Lexicon) -> Name | None:
        instead = _INSTEAD.fullmatch(heard.transcript)
        name = instead and self.asked.read(replace(heard, transcript=instead["name"]), lexicon)
        if not name or not strangers_in(name.text, lexicon):
            return None
        return replace(name, needs_read_back=True)  # "No, Dan!" may be a telling-off


@dataclass(frozen=True)
class RosterChange:
    leavers: Sequence[str] = ()
    joiners: Sequence[str] = ()
    needs_read_back: bool = False


@dataclass(frozen=True)
class RosterSlot(Slot[RosterChange]):
    """Sentences that name several people, or someone new."""

    playing: Sequence[str]
    someone_joins: Phrasings

    def read(self, heard: Heard, lexicon: Lexicon) -> RosterChange | None:
        if heard.doubt:
            return None
        leavers = _named_in(heard.transcript, self.playing, common.SEVERAL_LEAVE)
        if len(leavers) > 1:
            return RosterChange(leavers=leavers)
        joiners = _joiners(heard.transcript, strangers_in(heard.transcript, lexicon), self.someone_joins)
        return RosterChange(joiners=joiners, needs_read_back=not heard.typed) if joiners else None


def _joiners(text: str, strangers: Sequence[str], someone_joins: Phrasings) -> list[str]:
    if len(strangers) > 1 and (several := _named_in(text, strangers, common.SEVERAL_JOIN)):
        return several
    return [name for name in strangers if _named_in(text, [name], someone_joins)][:1]


def _named_in(text: str, names: Sequence[str], sentences: Phrasings) -> list[str]:
    """Those of the names that the text holds, if it is one of those sentences."""
    words, found = anonymous(text, names)
    return found if any(fits(each, sentences, [ANYONE]) for each in without_padding(words)) else []


def _likeliest(tries: Counter[str], denied: Sequence[str], lexicon: Lexicon) -> str:
    """A name that was turned down comes last."""
    wrong = {sound for name in denied for sound in lexicon.spellings(letters(name))}
    return max(tries, key=lambda name: (letters(name) not in wrong, tries[name]))
