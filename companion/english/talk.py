"""What people say at the table that is not an answer."""

import re
from collections.abc import Mapping

from unicode_rbnf import RbnfEngine

from companion.words.lexicon import Lexicon
from companion.words.romanising import romanised
from companion.words.spelling import letters, plain

HESITATIONS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "uh", "uhh", "um", "umm"})
FILLERS = HESITATIONS | {"oh", "ooh"}  # which may also start an exclamation
# On their own these answer whoever spoke last, who may not be the box.
ASSENT = frozenset(
    {"yes", "yeah", "yep", "yup", "no", "nope", "nah", "okay", "ok", "right", "all", "sure", "fine", "good", "great",
     "what", "sorry", "huh", "eh", "correct", "wrong", "absolutely", "definitely", "certainly"}
)  # fmt: skip
_TO_THE_BOX = re.compile(r"(^\W*|, |\b(hey|ok|okay) )(box|computer|alexa)\b|\b((can|could|would) you|can we)\b")
_ARTICLE = re.compile("^(a|an|the) ")

# What people say on the way to an answer, in any number and order.
LEAD_INS = FILLERS | {
    "i know", "i said", "i say", "i'll say", "i got it", "i've got it", "i've got one", "i got one", "i have one",
    "got it", "got one", "how about", "what about", "my word is", "the word is", "let's see", "let me see",
    "let me think", "hang on", "okay", "ok", "well", "maybe", "aha", "i'd say", "i just said", "let's try",
    "i'll go with", "let's go with", "i'm going with", "i'm going to say", "i'm gonna say", "let's say", "i'll try",
    "no i said", "okay then", "oh gosh", "may be", "it's a", "it's an",
}  # fmt: skip
_LEAD_IN = (
    f"(?:(?:{'|'.join(sorted(LEAD_INS, key=lambda text: (-len(text), text)))}|u+[hm]+|e+r+m*|h+m+|o+h+|a+h+)(?: |$))+"
)
_LEAD_OUT = " (i think|i guess|there you go|that's a word)$"
# After a lead-in, these make a remark: "I said so", "I know that".
_ENDINGS = "that this it so you me him her them what why how now then not one again already done"
_PARTICLES = frozenset({"up", "down", "on", "off", "in", "out", "over", "back", "away"})

_NUMBER_SPELLER = RbnfEngine.for_language("en")
NUMBERS = {number: _NUMBER_SPELLER.format_number(number).text for number in (*range(20), *range(20, 100, 10))}
_NUMBER_WORDS = {str(number): word for number, word in NUMBERS.items()} | {"ii": "two", "iii": "three"}

# "Oh, brick!", "brick, please" and "brick! brick!" are answers, but with these words they are not.
_EXCLAMATIONS = (
    "no dear man well yes yeah right wow god gosh goodness heavens great good brilliant bother blast drat rats "
    "shoot crumbs honestly really seriously please sorry look wait"
)
_REQUESTS = "quiet silence next quick quickly faster hurry wait"
_URGINGS = "quick wait hurry go ha"

# Engines listen for these as rivals to the words that they resemble or contain.
TABLE_TALK = frozenset(
    {
        "oh my god", "oh my gosh", "oh come on", "uh oh", "hurry up", "come on", "go on", "hang on",
        "hold on", "i don't know", "i dunno", "i can't think", "let me think", "no idea", "no way",
        "not fair", "that's not fair", "your turn", "my turn", "your go", "too late", "well done",
        "good one", "nice one", "got it", "i know", "thank you", "what is it", "good luck", "bad luck",
        "never mind", "i give up",
        *(f"oh {word}" for word in _EXCLAMATIONS.split()),
        *(f"{word} please" for word in _REQUESTS.split()),
        *(f"{word} {word}" for word in _URGINGS.split()),
    }
)  # fmt: skip

# Any of these makes a sentence or an exclamation of what might have been the name of a thing.
_OF_A_CLAUSE = (
    "i me we us you he him she it they them that this there here who what where when why how which is are am was were "
    "be do does did have has had can could will would should let go get got think know say said come hurry not no yes "
    "yeah okay ok oh please thanks sorry too so just again now turn your as"
)
_OPENS_A_THING = re.compile("(an?|the|some) ")

ECHO_SHARE = 0.001  # what is left of an echo is garbled, so the box's own word may hold as little as this
LONGEST_COMPOUND = 3  # words

_REMARKS = frozenset(f"{_ENDINGS} {_EXCLAMATIONS}".split())


def spelt_out(text: str) -> str:
    """Return plain words, with "two" for "2" and "and" for "&"."""
    words = plain(text.replace(" & ", " and ")).split()
    return " ".join(_NUMBER_WORDS.get(word, word) for word in words)


def core(text: str) -> str:
    """Return the text without hesitation, politeness or echo: "Um, brick! Brick!" is "brick"."""
    words = spelt_out(text).split()
    if " ".join(words) in TABLE_TALK:
        return " ".join(words)
    if len(set(words)) > 1:
        words = [word for word in words if word != "please"]
    while len(words) > 1 and words[0] in FILLERS and " ".join(words) not in TABLE_TALK:
        del words[0]
    for size in range(1, len(words) // 2 + 1):
        if words == words[:size] * (len(words) // size):
            return " ".join(words[:size])
    return " ".join(words)


def number_counted(text: str) -> int | None:
    """Return the number, if it is said as someone who counts pieces would say it."""
    said = re.sub(r"^(and )?(that's )?| pieces?$", "", core(text))
    return next((number for number, word in NUMBERS.items() if said == word), None)


def is_assent(text: str) -> bool:
    words = set(plain(text).split()) - FILLERS - {"so", "well", "and", "but", "then", "that's", "it's"}
    return bool(words) and words <= ASSENT


def after_no(text: str) -> str:
    """Return what is put forward instead: "No, I said dynamite" gives "dynamite"."""
    return re.sub(r"(?i)^\W*(?:(?:no|nope|nah|i said|i meant?)\b\W*)+", "", text)


def is_acknowledgement(text: str) -> bool:
    return core(text) in ("okay", "ok", "right", "all right", "alright")


def addresses_the_box(text: str) -> bool:
    return bool(_TO_THE_BOX.search(text.lower()))


def is_lead_in(text: str) -> bool:
    """Whether all of it leads up to an answer, as "oh, I know" does."""
    return bool(re.fullmatch(_LEAD_IN, plain(text)))


def is_led_in(text: str) -> bool:
    """Whether it is like "how about brick". Much talk starts the same way, as "well, I lived there once" does."""
    said = spelt_out(text)
    return bool(re.match(_LEAD_IN, said)) and may_be_led_in(without_lead_in(said))


def is_an_answer_of_several_words(text: str, lexicon: Lexicon) -> bool:
    """Whether it is like "how about brick", "brick! brick!" or "polar bear"."""
    return " " in plain(text) and (is_in_the_lexicon(core(text), lexicon) or is_led_in(text))


def may_be_led_in(text: str) -> bool:
    """Whether it could be the answer after a lead-in. A recogniser may write one word as two."""
    words = core(text).split()
    return 0 < len(words) <= 2 and _REMARKS.isdisjoint(words) and " ".join(words) not in TABLE_TALK


def is_echo_of(line: str, candidates: Mapping[str, float], lexicon: Lexicon) -> bool:
    """Whether what was heard may be a word of the box's line, in any spelling."""
    words = spelt_out(romanised(line)).split()
    runs = (words[at : at + size] for size in range(2, LONGEST_COMPOUND + 1) for at in range(len(words)))
    compounds = [letters("".join(run)) for run in runs]
    said = [*map(letters, words), *(compound for compound in compounds if compound in lexicon)]
    sounds = {spelling for word in said for spelling in lexicon.spellings(word)}
    return sum(share for text, share in candidates.items() if letters(text) in sounds) > ECHO_SHARE


def without_lead_in(said: str) -> str:
    return re.sub(f"^{_LEAD_IN}|{_LEAD_OUT}", "", said)


def names_a_thing(said: str) -> bool:
    """Whether a `core` is like "sticky toffee pudding", and not like "hurry up" or "he's stuck"."""
    stems = {word.partition("'")[0].removesuffix("n" if word.endswith("n't") else "") for word in said.split()}
    return said not in TABLE_TALK and stems.isdisjoint(_OF_A_CLAUSE.split()) and not is_phrasal_verb(said)


def has_an_article(said: str) -> bool:
    return bool(_OPENS_A_THING.match(said))


def is_phrasal_verb(text: str) -> bool:
    """Whether it is like "slow down", which is far likelier at a table than the noun "slowdown"."""
    return " " in text and text.split()[-1] in _PARTICLES


def is_in_the_lexicon(said: str, lexicon: Lexicon) -> bool:
    """A word may be written as two, as in "foot ball". But "to me" is talk, and not a tome."""
    if letters(said) not in lexicon:
        return False
    return " " not in said or said in lexicon.entry(letters(said)).written or names_a_thing(said)


def sole_word(said: str, lexicon: Lexicon) -> str | None:
    """Return the one answer in a `core`, if there is one: "a brick" is brick, and "every day" is everyday."""
    if said in TABLE_TALK or said in HESITATIONS:
        return None
    led_in = without_lead_in(said.removeprefix("and "))  # which is how "um" is often heard
    for text in (_ARTICLE.sub("", led_in if may_be_led_in(led_in) else said), said):
        if is_in_the_lexicon(text, lexicon):
            return lexicon.entry(letters(text)).written[0]
    return None
