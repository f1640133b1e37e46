"""Hearing a name, and what the box says while it asks for one."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from companion.english.commands import PHRASINGS, Command, command, saying
from companion.english.patterns import line
from companion.english.talk import ASSENT, core
from companion.english.templates import weight, words_of
from companion.messages.inputs import Heard
from companion.words.lexicon import Lexicon
from companion.words.romanising import romanised
from companion.words.spelling import letters

_TITLES = (
    "mum mummy mom mommy mam mammy mama mother dad daddy papa father nana nan nanny gran granny grandma grandpa "
    "grandad granddad gramps grammy nonna nonno oma opa abuela abuelo nani dadi dada baba bubbe yaya pop pops "
    "auntie aunty aunt uncle"
)
TITLES = frozenset(_TITLES.split())
LONGEST = 3  # words
FAMILIAR = 20  # how much likelier a name is once the box knows it
LIKELY = 0.02  # the share at which a listed name is preferred to the transcript; it is read back at once

_BEFORE = (
    r"no|nope|um+|er+m?|uh|oh|hi|hello|hey|well|okay|just|please|actually|and|me|that would be|that'd be|"
    r"(?:(?:my|his|her|their|the) )?name(?:'s| is)|(?:you can )?call (?:me|him|her)|(?:they|everyone|people) calls? me|"
    r"(?:i'm|i am|he's|she's|he is|she is)(?: called)?|it's|it is|that's|that is|this is|i said|i go by|"
    r"(?:the )?youngest is|i want to be|i'll be|can i be|put(?: me)?(?: down)?(?: as)?|spel(?:t|led)|next is|then"
)
_AFTER = r"please|here|thanks|is(?: the)?(?: youngest| next)?|that's (?:me|my name)|is my name"
_CARRIED = re.compile(rf"(?i)\W*(?P<before>(?:(?:{_BEFORE})\W+)*)(?P<name>.+?)(?:\W+(?:{_AFTER}))*\W*")
_NO_NAME = ASSENT | {"not", "who", "how", "why", "where", "when", "which", "your", "he", "she", "they", "up", "know"}

ITS_ME = Command("me", "Me", saying("[it's|that's] me", "i am"))
SPELL = command("spell", "Spell it")

WHO_IS_YOUNGEST = "Who is youngest?"
YOUNGEST_BY_NAME = "Who is youngest? Say their name."
WHO_IS_JOINING = "Who is joining? Say their name."
SAY_A_NAME = "Say any name, or say: spell it."
YOUR_NAME = "What's your name?"
ONCE_MORE = "Say it once more, or say: spell it."
SPELL_IT = "Say a word for each letter, like banana for B. Then say: that's it."
ANOTHER_NAME = "I can't use that name. Try a nickname."

who_is_next = line("And who is on {}'s left?")
read_back = line("{}. Is that right?")
is_taken = line("We have {} already. Try a nickname.")


@cache
def given_names() -> frozenset[str]:
    lines = (PHRASINGS / "names.txt").read_text("utf-8").splitlines()
    return TITLES.union(name for each in lines if not each.startswith("#") for name in each.split())


def letters_aloud(spelt: str) -> str:
    return " ".join(f"{letter.upper()}." for letter in spelt)


def spoken(name: str) -> str:
    return core(romanised(name))


def name_said(heard: Heard, known: Sequence[str], denied: Collection[str], lexicon: Lexicon) -> str | None:
    """The name that was most likely meant, spelt as the family spells it."""
    by_sound = {sound: name for name in known for sound in lexicon.spellings(letters(spoken(name)))}
    written = _written(heard.transcript, lexicon, is_typed=bool(heard.typed))
    shares = Counter[str]()
    for text, share in {} if heard.typed else heard.candidates.items():
        if (word := letters(text)) in by_sound or word in given_names():
            shares[by_sound.get(word, word.title())] += share * (FAMILIAR if word in by_sound else 1)  # type: ignore[assignment]
    likely = [name for name, share in shares.most_common() if share >= LIKELY]
    if written:
        as_known = next((name for name in known if letters(name) == letters(written)), written)
        likely.append(as_known if heard.typed else by_sound.get(letters(written), as_known))
    wrong = {sound for name in denied for sound in lexicon.spellings(letters(name))}
    return next((name for name in likely if heard.typed or letters(name) not in wrong), None)


def strangers_in(text: str, lexicon: Lexicon) -> list[str]:
    """The words of a sentence that could be someone's name, as written."""
    words = (re.sub(r"(?i)'s$", "", word) for word in re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", text))
    return [_capitalised(word) for word in words if weight(letters(word)) >= 1 and _is_a_name(letters(word), lexicon)]


def _is_a_name(word: str, lexicon: Lexicon) -> bool:
    return word in given_names() or word not in lexicon or lexicon.entry(word).is_name


def _written(text: str, lexicon: Lexicon, *, is_typed: bool) -> str | None:
    """ "Sam" from "Um, my name is Sam", "Sam, Sam" or "S, A, M"."""
    if not (carried := _CARRIED.fullmatch(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))):
        return None
    name, words = carried["name"], words_of(carried["name"])
    if len(words) > 1 and all(len(word) == 1 for word in words) and name.isascii():
        return letters(name).title()
    name = re.split(r"[,.!?]| with (?:an?|two) ", name)[0]
    words = words_of(name)
    is_ordinary = any(word in _NO_NAME or weight(word) < 1 for word in words)
    if not 0 < len(words) <= LONGEST or (is_ordinary and letters(name) not in given_names()):
        return None
    if not is_typed and len(words) == LONGEST and not any(_is_a_name(word, lexicon) for word in words):
        return None
    return " ".join(map(_capitalised, dict.fromkeys(name.split())))


def _capitalised(word: str) -> str:
    return word.title() if word.islower() else word
