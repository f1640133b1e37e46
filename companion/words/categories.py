"""Categories, and whether a word belongs to one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from companion.words.lexicon import Lexicon
from companion.words.puzzle import Reason
from companion.words.spelling import letters
from companion.words.suggestions import load_offered

CATEGORIES_FILE = Path(__file__).parent / "data" / "categories.tsv"
_PLURALS = {
    "(?<=..[^s])s": "", "(?<=[sxzho])es": "", "ies": "y", "(?<=[lrao])ves": "f", "ives": "ife", "(?<=[ml])ice": "ouse",
    "men": "man", "eeth": "ooth", "feet": "foot", "geese": "goose", "children": "child", "oxen": "ox",
}  # fmt: skip
_ENDINGS = [(re.compile(f"{plural}$"), singular) for plural, singular in _PLURALS.items()]
_ARTICLE = re.compile(r"(?i)^\W*(an?|the|some) ")

OwnCategories = tuple[tuple[str, tuple[str, ...]], ...]  # each one's name, and its answers


@dataclass(frozen=True, eq=False)
class Category:
    id: str
    prompt: str  # such as "an animal"
    picture: str  # an emoji
    offered: Sequence[str]  # the answers that the box may give
    answers: Sequence[str]
    is_own: bool = False

    @cached_property
    def listed(self) -> frozenset[str]:
        return frozenset(form for answer in self.answers for form in _singulars(letters(answer)))


@cache
def load_categories() -> dict[str, Category]:
    rows = (line.split("\t") for line in CATEGORIES_FILE.read_text(encoding="utf-8").splitlines())
    return {row[0]: Category(row[0], row[1], row[2], row[3].split(","), row[4].split(",")) for row in rows}


@lru_cache(1)
def with_own(own: OwnCategories) -> dict[str, Category]:
    """Return all categories. A family's own joins the built-in one with that id or prompt, if there is one."""
    categories = dict(load_categories())
    for name, answers in own:
        same = (each for each in categories.values() if _singulars(_bare(name)) & _names(each))
        if known := next(same, None):
            categories[known.id] = replace(known, answers=[*known.answers, *answers])
        else:
            offered = [answer for answer in answers if answer in load_offered()]
            categories[letters(name)] = Category(letters(name), name, "", offered, answers, is_own=True)
    return categories


class Belonging:
    """What the holder must solve: a category, less the answers that are used up."""

    def __init__(self, lexicon: Lexicon, category: Category, said: Iterable[str] = ()) -> None:
        self.lexicon, self._category = lexicon, category
        sounds = (spelling for word in said for spelling in lexicon.spellings(_bare(word)))
        self._used = {form for sound in sounds for form in self._forms(sound)}

    def written(self, text: str) -> Reason:
        forms = self._forms(_bare(text))
        if forms & self._used:
            return Reason.REPEATED
        return Reason.OK if forms & self._category.listed else Reason.NOT_LISTED

    def spoken(self, text: str) -> tuple[Reason, str]:
        """Judge a sound, which is good if any spelling of it is. Also return the spelling that decided it."""
        verdicts = ((self.written(spelling), spelling) for spelling in self.lexicon.spellings(letters(text)))
        return next((each for each in verdicts if each[0] is not Reason.NOT_LISTED), (Reason.NOT_LISTED, letters(text)))

    def _forms(self, word: str) -> frozenset[str]:
        return frozenset[str]().union(*map(_singulars, (word, *self.lexicon.entry(word).twins)))


def is_built_in(name: str) -> bool:
    """Whether it names one of the box's own categories."""
    return any(_singulars(_bare(name)) & _names(category) for category in load_categories().values())


def is_in_some_category(word: str) -> bool:
    return not _singulars(word).isdisjoint(_every_answer())


def without_article(text: str) -> str:
    return _ARTICLE.sub("", text)


@cache
def _every_answer() -> frozenset[str]:
    return frozenset[str]().union(*(category.answers for category in load_categories().values()))


def _bare(text: str) -> str:
    return letters(without_article(text))


def _names(category: Category) -> frozenset[str]:
    return _singulars(category.id) | _singulars(category.id.replace("our", "or")) | {_bare(category.prompt)}


@lru_cache(4096)
def _singulars(word: str) -> frozenset[str]:
    """Return the word, and whatever it could be the plural of."""
    return frozenset({word, *(ending.sub(singular, word) for ending, singular in _ENDINGS)})
