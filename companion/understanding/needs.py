"""What a sentence of several parts says about who reads and who is helped: "Tom can read, but Rosie and Sam can't".

Each part is written out as a whole sentence about one person, which must then fit a template.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.english.grammar import without_padding, words_of
from companion.english.intents import phrasings
from companion.english.names import spoken
from companion.understanding.names import ANYONE
from companion.understanding.templates import fits
from companion.words.romanising import romanised

KINDS = ("cannot-read", "can-read", "helping", "not-helping")  # keys of phrasings
_ONE = r"#\d+"  # a name, by its place among those known
_SEVERAL = rf"{_ONE}(?:(?: ,)? {_ONE})*(?: ,)? (?:and|nor) {_ONE}"
_GROUP = re.compile(r"#[\d#]+")
_JOINT = re.compile(r"(?:^| )(?:,|and(?! a half)|but|because|so(?! can)|though)(?= |$)")
_SINGULAR = {"are": "is", "do": "does", "have": "has", "need": "needs", "want": "wants"}
_REWORDINGS = {
    rf"\bneither ({_GROUP.pattern}) can\b": r"\1 can not",
    rf"^(?:nor|neither) can ({_GROUP.pattern})$": r"\1 can not",
    rf"^so can ({_GROUP.pattern})$": r"\1 can",
    r"\b(?:both|either|too$|as well$)": "",
    r"^only ": "",
}
_ALL_EXCEPT = re.compile(rf"\b(read|spell) (?:, )?(?:except(?: for)?|apart from) ({_GROUP.pattern})")
_WITHOUT_ITS_VERB = re.compile(rf"({_GROUP.pattern} can(?: not)?)(?: yet| now)?")


@dataclass(frozen=True)
class Need:
    kind: str
    name: str


def needs_in(text: str, known: Sequence[str]) -> list[Need]:
    """Return nothing for a sentence of one part about one person, or if any part says something else."""
    parts = _whole_parts(_marked(text, known))
    if len(parts) == 1 and len(_people_in(parts[0])) == 1:
        return []
    needs = list[Need]()
    for part in parts:
        words = _GROUP.sub(ANYONE, part).split()
        if kind := next((kind for kind in KINDS if _is_one_of(words, kind)), None):
            needs += (Need(kind, known[number]) for number in _people_in(part))
        elif not _is_one_of(words, "needs-nothing"):
            return []
    return list(dict.fromkeys(needs))


def group_in(text: str, known: Sequence[str]) -> list[str]:
    """Return the names, if the text is only a list of them."""
    group = without_padding(_marked(text, known).strip(" ,").split())[-1].strip(" ,")
    return [known[number] for number in _people_in(group)] if _GROUP.fullmatch(group) else []


def _marked(text: str, known: Sequence[str]) -> str:
    """Return plain words and commas, with "#0#2" in place of "Tom and Sam"."""
    text = " , ".join(" ".join(words_of(clause)) for clause in re.split("[,.;!]", romanised(text)))
    for name in sorted(known, key=len, reverse=True):  # "Auntie Sue" before "Sue"
        if words := " ".join(words_of(spoken(name))):
            text = re.sub(rf"\b{re.escape(words)}\b", f"#{known.index(name)}", text)
    text = re.sub(_SEVERAL, lambda several: "".join(re.findall(_ONE, several[0])), text)
    return _ALL_EXCEPT.sub(r"\1 , \2 can not", text)


def _whole_parts(marked: str) -> list[str]:
    """A part takes any subject or verb that it lacks from the one before: "Rosie is five, and can't read"."""
    parts, subject, verb = list[str](), "", ""
    for part in map(_reworded, _JOINT.split(marked)):
        if not without_padding(part.split())[-1]:
            continue
        part = re.sub(r"^(?:she|he|they)\b|^(?=(?:can|is|does|needs) (?!#|s?he\b))", f"{subject} ", part)
        part = _in_the_singular(" ".join(part.split()))
        if short := _WITHOUT_ITS_VERB.fullmatch(part):
            part = f"{short[1]} {verb}"
        subject = "".join(_GROUP.findall(part)[-1:])
        verb = "".join(re.findall(r"\b(?:read|spell)\b", part)[:1])
        parts.append(part)
    return parts


def _reworded(part: str) -> str:
    for said, plain in _REWORDINGS.items():
        part = re.sub(said, plain, part.strip())
    return part


def _in_the_singular(part: str) -> str:
    return re.sub(r"(?<=\d )\w+", lambda verb: _SINGULAR.get(verb[0], verb[0]), part)


def _people_in(part: str) -> list[int]:
    return [int(number) for number in re.findall(r"#(\d+)", part)]


def _is_one_of(words: Sequence[str], key: str) -> bool:
    return any(fits(each, phrasings(key), [ANYONE]) for each in without_padding(words))
