"""What people say at the table that is not an answer."""

import re

from companion.words.lexicon import Lexicon
from companion.words.spelling import letters, plain

HESITATIONS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "uh", "uhh", "um", "umm"})
FILLERS = HESITATIONS | {"oh", "ooh"}  # which may also start an exclamation
_LEAD_IN = re.compile("^(a|an|and|the|how about|what about|my word is) ")  # "and" is also how "um" is often heard

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **dict(enumerate(f"{_UNITS} seventeen eighteen nineteen".split())),
    **{20 + 10 * n: word for n, word in enumerate(_TENS.split())},
}
_NUMBER_WORDS = {str(number): word for number, word in NUMBERS.items()}

# Engines listen for these as rivals to the words that they resemble or contain.
TABLE_TALK = frozenset(
    {
        "oh no", "oh dear", "oh my god", "oh my gosh", "uh oh", "hurry up", "come on", "go on", "hang on",
        "hold on", "i don't know", "i dunno", "i can't think", "let me think", "no idea", "no way",
        "not fair", "that's not fair", "your turn", "my turn", "your go", "too late", "well done",
        "good one", "nice one", "got it", "i know", "thank you", "what is it", "quick quick", "ha ha",
        "oh man", "oh well", "oh yes", "oh yeah", "oh right", "oh wow", "oh god", "oh gosh", "good luck", "bad luck",
        "never mind", "i give up",
    }
)  # fmt: skip


def core(text: str) -> str:
    """The text without hesitation, politeness or echo: "Um, brick! Brick!" is "brick"."""
    words = [_NUMBER_WORDS.get(word, word) for word in plain(text).split()]
    if len(set(words)) > 1:
        words = [word for word in words if word != "please"]
    while len(words) > 1 and words[0] in FILLERS and " ".join(words) not in TABLE_TALK:
        del words[0]
    for size in range(1, len(words) // 2 + 1):
        if words == words[:size] * (len(words) // size):
            return " ".join(words[:size])
    return " ".join(words)


def sole_word(said: str, lexicon: Lexicon) -> str | None:
    """The one answer that a `core` holds, if it does: "a brick" is brick, and "every day" is everyday."""
    for text in () if said in TABLE_TALK else (_LEAD_IN.sub("", said), said):
        if letters(text) in lexicon:
            return lexicon.entry(letters(text)).written[0]
    return None
