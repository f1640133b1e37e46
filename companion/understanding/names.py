"""Finds the names in what was said."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

from companion.english.grammar import DENIALS, SMALL_WORDS, words_of
from companion.english.names import PARENTS, TITLES, given_names, spoken
from companion.english.talk import ASSENT, NUMBERS
from companion.messages.inputs import Heard
from companion.words.lexicon import Lexicon
from companion.words.romanising import romanised
from companion.words.spelling import MARKS, letters

LONGEST, LONGEST_INTRODUCTION = 3, 5  # words: of a name, and of "my name is" with a name that is misheard as two
ANYONE = "somebody"  # stands for a name of any length, since a slot takes one word
# How much likelier a name is than the ear makes it. The ear leans to frequent words, such as "Don" for "Aidan".
FAMILIAR, A_TITLE, FOR_EACH_ZIPF = 400, 5, 0.4
RAREST, COMMONEST = 2.0, 4.3  # Zipf
HELD = 0.3  # a name's share that outweighs the transcript, which may have "just him" for Justin
UNLISTED = 0.01  # the share of a transcript that is on no list, if it could be a name

_BEFORE = (
    r"no|nope|um+|er+m?|uh|oh|(?:hi|hello|hey)(?: there)?|well|okay|just|please|actually|and|me|that would be|"
    r"(?:(?:my|his|her|their|the) )?name(?:'s| is)|(?:you can )?call (?:me|him|her)|(?:they|everyone|people) calls? me|"
    r"(?:i'm|i am|he's|she's|he is|she is)(?: called)?|it's|it is|that's|that is|this is|i said|i go by|"
    r"(?:the )?youngest is|i (?:want to|wanna) be|i'll be|can i be|put(?: me)?(?: down)?(?: as)?|spel(?:t|led)|"
    r"next is|then|myself|that'd be|"
    r"(?:my|our|his|her|their) (?:little |baby |big )?(?:sister|brother|son|daughter|cousin|friend)|little|our"
)
_AFTER = (
    r"please|here|thanks|dear|love|will do|is(?: the)?(?: youngest| next)?|that's (?:me|my name)|is my name|"
    r"wants to (?:play|join)|is (?:playing|joining)"
)
_CARRIED = re.compile(rf"(?i)\W*(?P<before>(?:(?:{_BEFORE})\W+)*)(?P<name>.+?)(?![{MARKS}])(?:\W+(?:{_AFTER}))*\W*")
_WORD = rf"(?:[^\W\d_][{MARKS}]*)+"
_GIVING = re.compile(r"(?i)(?:(?<!not )(?<!n't )\b(?:i'm|i am|is|be|called|calls? me)|'s) (?=(?P<name>\w+)\b(?!'))")
_ABOUT_SOMEONE = re.compile(r"(?i)\bs?he(?:'s| is) (?!called)")
_NO_NAME = ASSENT | DENIALS | {"who", "how", "why", "where", "when", "which", "your", "he", "she", "they", "up", "know"}
_NO_NAME |= {*NUMBERS.values(), "back", "everybody", "somebody", "someone", "anybody", "anyone"}


def names_said(heard: Heard, known: Sequence[str], lexicon: Lexicon) -> dict[str, float]:
    """Return the names that may have been meant, spelt as the family spells them, and the share of each."""
    written = _written(heard.transcript, lexicon, is_typed=bool(heard.typed))
    mentioned = _mentioned(heard.transcript)
    if mentioned and mentioned not in written.split():
        written = mentioned
    if heard.typed:
        return {next((name for name in known if letters(name) == letters(written)), written): 1} if written else {}
    by_sound = {sound: name for name in known for sound in lexicon.spellings(letters(spoken(name)))}
    shares = _shares_by_ear(heard, written, given_names().union(by_sound), lexicon)
    return _weighed_by_familiarity(shares, by_sound, lexicon)


def _shares_by_ear(heard: Heard, written: str, listed: frozenset[str], lexicon: Lexicon) -> dict[str, float]:
    """Return the recogniser's candidates that are names, together with the name that its transcript has."""
    shares = {word.title(): share for word, share in heard.candidates.items() if _is_listed(word, listed, lexicon)}
    if not written:
        is_a_sentence = len(set(words_of(heard.transcript))) > LONGEST_INTRODUCTION
        return shares if sum(shares.values()) >= UNLISTED and not is_a_sentence else {}
    if _is_plainly_given(written, heard.transcript) and max(shares.values(), default=0) < HELD:
        rivals = () if letters(written) in listed else shares
        return {written: 1, **dict.fromkeys(rivals, UNLISTED)}
    if not shares or " " in written or _is_a_name(letters(written), lexicon):
        shares[written] = max(shares.get(written, 0), UNLISTED)
    return shares


def _weighed_by_familiarity(shares: dict[str, float], by_sound: dict[str, str], lexicon: Lexicon) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for name, share in shares.items():
        word = letters(name)
        prior: float = FAMILIAR if word in by_sound else A_TITLE if word in TITLES else 1
        prior *= FOR_EACH_ZIPF ** min(max(lexicon.entry(word).zipf, RAREST), COMMONEST)
        weights[by_sound.get(word, name)] += math.sqrt(share * prior)  # the ear is too sure of itself
    return {name: each / sum(weights.values()) for name, each in weights.items()}


def begins_with_no(text: str) -> bool:
    return bool(re.match(r"(?i)\W*(no|nope)\b", text))


def strangers_in(text: str, lexicon: Lexicon) -> list[str]:
    """Return whatever in a sentence could be a name, as written. "Uncle Pete" is one name."""
    names, follows_a_title = list[str](), False
    for found in re.finditer(rf"({_WORD}(?:['-]{_WORD})*)(,?)", text):
        word = _capitalised(re.sub(r"(?i)'s$", "", found[1]))
        is_a_name = letters(word) in given_names() or (
            letters(word) not in SMALL_WORDS and _is_a_name(letters(word), lexicon)
        )
        if is_a_name:
            names.append(f"{names.pop()} {word}" if follows_a_title else word)
        follows_a_title = is_a_name and letters(word) in TITLES - PARENTS and not found[2]
    return names


def anonymous(text: str, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Replace these names with ANYONE. Return the text's words, and the names that were found."""
    said = " ".join(words_of(romanised(text)))
    found = set[str]()
    for name in sorted(names, key=len, reverse=True):  # "Auntie Sue" before "Sue"
        if words := " ".join(words_of(spoken(name))):
            said, times = re.subn(rf"\b{re.escape(words)}\b", ANYONE, said)
            if times:
                found.add(name)
    return said.split(), [name for name in dict.fromkeys(names) if name in found]


def _is_plainly_given(name: str, text: str) -> bool:
    """Whether the name comes within a sentence, or after a title."""
    first, *rest = map(letters, name.split())
    return len(set(words_of(text))) > 1 + len(rest) or (bool(rest) and first in TITLES)


def _mentioned(text: str) -> str | None:
    """Return the name that a sentence gives, as in "he's Theo, he's a bit shy"."""
    given = (each["name"] for each in _GIVING.finditer(text) if letters(each["name"]) not in SMALL_WORDS)
    return next((_capitalised(name) for name in reversed([*given]) if letters(name) in given_names() - TITLES), None)


def _is_listed(word: str, listed: frozenset[str], lexicon: Lexicon) -> bool:
    return word in listed or (word in lexicon and lexicon.entry(word).is_name)


def _is_a_name(word: str, lexicon: Lexicon) -> bool:
    return word not in lexicon or _is_listed(word, given_names(), lexicon)


def _written(text: str, lexicon: Lexicon, *, is_typed: bool) -> str:
    """Return the name in the text, if any: "Sam" from "Um, my name is Sam", "Sam, Sam" or "S, A, M"."""
    carried = _CARRIED.fullmatch(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    name = carried["name"] if carried else ""
    if is_letter_by_letter(name):
        return letters(name).title()
    if is_typed and _is_capitalised_name(name):
        return name
    name = re.split(r"(?: is)?[,.!?]| with (?:an?|two) ", name)[0]
    words = words_of(name)
    if not 0 < len(words) <= LONGEST or _is_ordinary_talk(name):
        return ""
    if not is_typed and len(words) == LONGEST and not any(_is_a_name(word, lexicon) for word in words):
        return ""
    if carried and _belongs_to_the_sentence(name, carried, lexicon):
        return ""
    return " ".join(map(_capitalised, dict.fromkeys(name.split())))


def _belongs_to_the_sentence(name: str, carried: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether it runs on, as in "it's Oliver first", or is a plain remark, like "he's gone" or "whoops, too soon"."""
    before = carried["before"]
    is_plain = [word.islower() and not _is_a_name(letters(word), lexicon) for word in name.split()]
    runs_on = bool(before) and not is_plain[0] and is_plain[-1] and letters(name.split()[0]) not in TITLES
    says_more = bool(set(words_of(carried["name"])) - set(words_of(name)))
    return runs_on or (all(is_plain) and (says_more or bool(_ABOUT_SOMEONE.search(before))))


def is_letter_by_letter(name: str) -> bool:
    words = words_of(name)
    return len(words) > 1 and all(len(word) == 1 for word in words) and name.isascii()


def _is_capitalised_name(name: str) -> bool:
    """Whether it has several parts and is capitalised as a name, like "Mr. Bean" or "So-yeon"."""
    return len(set(words_of(name))) > 1 and "," not in name and all(part[0].isupper() for part in name.split())


def _is_ordinary_talk(name: str) -> bool:
    first, *rest = words_of(name)
    words = [first, *(word for word in rest if word != "man")]  # as in "Spider Man"
    return letters(name) not in given_names() and any(word in _NO_NAME or word in SMALL_WORDS for word in words)


def _capitalised(word: str) -> str:
    return word.title() if word.islower() else word
