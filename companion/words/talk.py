"""What people say at the table that is not an answer."""

from companion.words.spelling import plain

FILLERS = frozenset({"ah", "eh", "er", "erm", "hm", "hmm", "mm", "oh", "ooh", "uh", "uhh", "um", "umm"})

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
    }
)  # fmt: skip


def core(text: str) -> str:
    """The text without hesitation, politeness or echo: "Um, brick! Brick!" is "brick"."""
    words = [_NUMBER_WORDS.get(word, word) for word in plain(text).split()]
    if len(set(words)) > 1:
        words = [word for word in words if word != "please"]
    while len(words) > 1 and words[0] in FILLERS and words[:2] not in (["oh", "no"], ["oh", "dear"]):
        del words[0]
    for size in range(1, len(words) // 2 + 1):
        if words == words[:size] * (len(words) // size):
            return " ".join(words[:size])
    return " ".join(words)
