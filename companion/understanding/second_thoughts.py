"""What a speaker meant in the end: "two, sorry, three" is "three", and "skip it, never mind" is nothing."""

import re

from companion.english.grammar import CALLS, DENIALS, without_padding, words_of
from companion.english.names import given_names
from companion.english.talk import FILLERS, NUMBERS

_NUMBER = rf"(?:{'|'.join(NUMBERS.values())}|\d+)\b"
_STOP = r"\s*(?:[,.!?;:\N{HORIZONTAL ELLIPSIS}\N{EM DASH}]| -)[\W]*"
_END = r"\W*$"

# These may come between a slip and what puts it right.
_NO = r"no|nope|nah"
_WAIT = r"wait(?: a (?:second|sec|minute|moment))?|hang on|hold on"
_APOLOGY = r"sorry|oops|whoops|actually|my (?:mistake|bad)|(?:i )?beg your pardon"
# These can hardly be anything but a second thought, so they count even with no pause before them.
_PLAIN_CORRECTION = (
    r"i meant?(?! it\b(?! is| was))|(?:better )?make that|better make it|or rather|on second thoughts?|"
    r"(?:i )?tell a lie"
)
_PLAIN_WITHDRAWAL = (
    r"never ?mind(?: that)?|(?:forget|scratch|scrap|cancel|ignore|strike|disregard) (?:it|that|me)|"
    r"(?:forget|pretend) i (?:never )?(?:said|asked|spoke)(?: that| it| anything)?|(?:i )?didn't mean (?:it|that)|"
    r"(?:i'm |i was )?(?:just|only) (?:kidding|joking)|i take (?:it|that) back|(?:ha\W+)?fooled you|"
    r"(?:i've |we've |i |we )?changed (?:my mind|our minds)"
)
# These take a request back only if nothing follows them.
_LAST_WORDS = (
    r"(?:don't|do not)(?: bother| do (?:it|that))?|(?:maybe|perhaps|better|let's) not|not(?: yet| really| now)?|"
    r"leave it|(?:it )?doesn't matter|kidding|joking|no need|no thanks|no thank you"
)
# After one of those, "that" is the slip itself, and not some earlier move that is to be undone or challenged.
_DISOWNING = (
    r"that(?:'s| is| was) (?:wrong|no good|silly|not (?:it|right|true|allowed|a word|my \w+|what i \w+))\b|"
    r"that (?:doesn't|won't|can't|didn't|wasn't|isn't) (?:count|work|fit|do|right|it|my \w+)\b"
)
_MARKER = rf"(?:{_PLAIN_WITHDRAWAL}|{_PLAIN_CORRECTION}|(?:{_LAST_WORDS})(?={_END})|{_NO}|{_WAIT}|{_APOLOGY})\b"
_FILLER = rf"(?:{'|'.join(FILLERS)}|well)\b"
_MARKERS = re.compile(rf"(?i)\b(?:{_FILLER}\W+)*{_MARKER}(?:\W+(?:{_MARKER}|{_FILLER}|{_DISOWNING}))*")
_PLAIN = re.compile(rf"(?i)\b(?:{_PLAIN_WITHDRAWAL}|{_PLAIN_CORRECTION})\b|{_MARKER}\W+{_MARKER}")
_ONLY_POLITE = re.compile(rf"(?i)(?:(?:{_APOLOGY}|{_FILLER})\W*)+")
_ONLY_WAITING = re.compile(rf"(?i)(?:(?:{_WAIT}|{_APOLOGY}|{_FILLER})\W*)+")
_SAYING_SORRY = re.compile(rf"(?i){_STOP}sorry (?:(?:about|for) .*|{CALLS}|(?P<name>\w+)){_END}")
_NO_OF_A_NOUN = re.compile(rf" (?!(?:an?|the|i|we|it|that|let|make|yes)\b|(?!one\b){_NUMBER})[a-z]")  # "no problem"
# As in "Tim, Tom, I mean".
_MARKED_AFTERWARDS = re.compile(rf"(?i)(?P<stop>{_STOP})(?P<meant>\w[\w' ]*), i mean(?:\W+(?P=meant))?{_END}")
_YES = re.compile(r"(?i)\W*(?:yes|yeah|yep|okay|sure|go on)\b")

# "Three, not two" sets one thing against another. "Not yet" and the like do not.
_NOT_THAT = (
    r"not (?!(?:yet|now|really|so|too|today|tonight|this time|again|fair|sure|for|ready|at|quite|allowed|even|right|"
    r"bad|a chance|an? (?:\w+ )?(?:word|problem)|\w+ enough|.* though)\b)[\w' ]+"
)
_CONTRASTS = (
    re.compile(rf"(?i)(?P<meant>.*?\w){_STOP}{_NOT_THAT}{_END}"),
    re.compile(rf"(?i)\W*{_NOT_THAT}{_STOP}(?P<meant>\w.*)"),
    re.compile(rf"(?i)(?P<meant>.*\b{_NUMBER}) not (?:an? )?{_NUMBER}{_END}"),
    re.compile(rf"(?i)\W*(?P<meant>\w+){_STOP}(?:like|as in) \w.*"),  # "trick, like a magic trick"
)
# In "more rounds? Not on a school night", the request is somebody else's, and is being turned down.
_ASKS = r"can|could|may|shall|will|would|is|does|how|what"
_ECHOED_AND_REFUSED = re.compile(rf"(?i)(?!\W*(?:{_ASKS})\b)[^?]+\?\W*not (?!(?:an? )?{_NUMBER}).*")


def meant_in(text: str) -> str:
    """Return what stands, which is nothing if it was all taken back, and the same text if none of it was."""
    text = _without_apology(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    text = _MARKED_AFTERWARDS.sub(r"\g<stop>I mean \g<meant>", text)
    for found in reversed(list(_MARKERS.finditer(text))):
        before, markers, after = text[: found.start()], found[0], text[found.end() :]
        if _is_a_second_thought(before, markers, after):
            return _put_right(before, after) if words_of(after) else _what_is_left(before, markers)
    return _without_contrast(text)


def _without_apology(text: str) -> str:
    """The name in "brick, sorry Bob" corrects nothing, since no other has been said."""
    found = _SAYING_SORRY.search(text)
    if found is None:
        return text
    before = text[: found.start()]
    if found["name"] and (found["name"].lower() not in given_names() or given_names().intersection(words_of(before))):
        return text
    return before


def _is_a_second_thought(before: str, markers: str, after: str) -> bool:
    if _is_only_padding(before):
        return bool(_YES.match(after))  # "no, actually yes". But "no, I got a two" corrects an earlier sentence
    if markers.lower().endswith("no") and _NO_OF_A_NOUN.match(after) and not _PLAIN.search(markers):
        return False
    if re.search(f"{_STOP}$", before):
        return True
    if not DENIALS.isdisjoint(words_of(before)) and (words_of(after) or _ONLY_WAITING.fullmatch(markers)):
        return False  # "don't make that two"
    is_between_like_things = bool(_sort_of(words_of(before)[-1]) & _sort_of(_lone_word(after)))
    return is_between_like_things or bool(_PLAIN.search(markers))


def _what_is_left(before: str, markers: str) -> str:
    """When nothing takes the place of what was said."""
    is_a_no = bool(re.fullmatch(_NO, words_of(markers)[-1]))
    # As in "I think not, no".
    only_agrees = is_a_no and len(words_of(markers)) == 1 and not DENIALS.isdisjoint(words_of(before))
    if _ONLY_POLITE.fullmatch(markers) or only_agrees:
        return meant_in(before.rstrip(" ,"))
    if _ONLY_WAITING.fullmatch(markers):
        return markers
    follows_a_yes = _YES.match(before) or "yes" in words_of(before)
    return "no" if is_a_no and follows_a_yes else ""


def _put_right(before: str, after: str) -> str:
    """A lone name or number takes the place of the last one: "Bob is leaving, I mean Sam"."""
    word = _lone_word(after)
    slips = [each for each in re.finditer(r"\w+", before) if _sort_of(*words_of(each[0])[:1]) & _sort_of(word)]
    if not slips or not DENIALS.isdisjoint(words_of(before)):
        return _without_contrast(re.sub(r"^\W+", "", after))
    as_written = re.findall(r"\w+", after)[-1]
    return f"{before[: slips[-1].start()]}{as_written}{before[slips[-1].end() :]}".rstrip(" ,")


def _without_contrast(text: str) -> str:
    if _ECHOED_AND_REFUSED.fullmatch(text):
        return text
    for contrast in _CONTRASTS:
        found = contrast.fullmatch(text)
        if found and not _is_only_padding(found["meant"]):
            return found["meant"]
    return text


def _is_only_padding(text: str) -> bool:
    """A yes is padding before a request, but here it may be the answer itself."""
    return not _YES.fullmatch(re.sub(_END, "", text)) and not without_padding(words_of(text))[-1]


def _lone_word(text: str) -> str:
    words = [word for word in words_of(text) if word not in ("a", "an")]
    return words[0] if len(words) == 1 else ""


def _sort_of(word: str = "") -> set[str]:
    sorts = {"number": NUMBERS.values(), "name": given_names(), "direction": ("up", "down")}
    return {sort for sort, words in sorts.items() if word in words}
