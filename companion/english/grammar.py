"""The small words of a request: those that add nothing to it, and those that turn it round."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.english.talk import FILLERS, is_lead_in, spelt_out

Words = tuple[str, ...]
AN_ANSWER = "[MASK]"  # the classifier reads this in place of a word that may be the answer

_CONTRACTIONS = {
    r"^(?:why don't|can't|couldn't)(?= we| you)": "can",  # these deny nothing
    "can't|cannot": "can not", "won't": "will not", "shan't": "shall not", "ain't": "is not", "let's": "let us",
    r"\b(do|does|did|is|was|are|have|has|should)nt": r"\1 not", r"\bcant": "can not",  # as people type them
    "dinnae?": "do not", "cannae?": "can not", r"\b(does|did|is|was|would|could|should|will)nae": r"\1 not",  # Scots
    "n't": " not", "'s": " is", "'re": " are", "'m": " am", "'ve": " have", "'ll": " will", "'d": " would",
    "wanna": "want to", "gonna": "going to", "gotta": "got to", "gimme": "give me", "dunno": "do not know",
    "(?<=thing )but|other than|rather than|instead of": "except",
    "alright": "all right", "goodnight": "good night",
}  # fmt: skip

CALLS = "please|box|computer|everyone|everybody|guys|kids|folks|love|mate|dear|darling|honey|buddy"
_BEFORE = re.compile(
    rf"^({'|'.join(sorted(FILLERS))}|{CALLS}|okay|ok|all right|right|so|well|now|then|just|actually|hey|and|but|maybe"
    r"|hello|hi|oi|oops|whoops|ugh|yay"
    r"|yes|yeah|sorry|let us|(can|could|shall|will|would) (we|you)|(can|could|may) i|(i|we) (want|would like) to"
    r"|is it (okay|ok|all right) if (we|i)|i think|no(?= (it|that|i|we|let|you|what|wait)\b))( |$)"
)
_AFTER = re.compile(rf" ({CALLS}|thanks|thank you|now|then|instead|i think|for (me|us))$")
_WITHIN = FILLERS | {"please", "just", "really"}

# A suggestion, such as "can we" or "why not", is no question.
_QUESTION = re.compile(r"(who|which|is|are|was|does|did|do (you|we)|should) ")

DENIALS = frozenset(
    {"no", "not", "never", "nobody", "nothing", "none", "neither", "nor", "without", "except", "hardly", "doubt",
     "hate", "almost", "nearly"}
)  # fmt: skip

_SMALL_WORDS = (
    "okay ok right so well now then please just actually hey box computer thanks a an the and but really all bit "
    "little quite very even yeah go on let us can could would shall will we you do think love mate guys everyone "
    "ah ugh yay heck dang gosh righto pet dear darling honey buddy dude man also pretty indeed sure anyway thank ever "
    "i me my it that this is are am was be have got to of for in at with one there here some want need like again"
)
SMALL_WORDS = FILLERS.union(_SMALL_WORDS.split())  # which say nothing about what or who is meant


@lru_cache(1024)
def words_of(text: str) -> Words:
    """Return plain words, with contractions and numbers written out."""
    text = spelt_out(text)
    for short, full in _CONTRACTIONS.items():
        text = re.sub(rf"(?:{short})\b", full, text)
    return tuple(text.split())


def without_padding(words: Sequence[str]) -> list[str]:
    """Return the sentence with ever more of its politeness and hesitation taken off, starting with none."""
    whole = " ".join(words)
    bare = " ".join(word for word in words if word not in _WITHIN)
    texts = {text for each in (whole, bare) for rest in _peeled(each, _BEFORE) for text in _peeled(rest, _AFTER)}
    return sorted(texts, key=lambda text: (-len(text.split()), text))


def is_an_opening(text: str) -> bool:
    """Whether all of it only leads up to something, as "um, right" and "let me see" do."""
    words = words_of(text)
    return bool(words) and (is_lead_in(text) or not without_padding(words)[-1])


def is_a_question(words: Sequence[str]) -> bool:
    return bool(_QUESTION.match(without_padding(words)[-1]))


def _peeled(text: str, padding: re.Pattern[str]) -> Iterator[str]:
    yield text
    if padding.search(text):
        yield from _peeled(padding.sub("", text), padding)
