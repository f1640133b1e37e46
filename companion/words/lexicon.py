"""The words that the box knows, and how they are related."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from companion.words.spelling import letters, plain

LEXICON_FILE = Path(__file__).parent / "data" / "lexicon.tsv"
COMMON_ZIPF = 3.0  # used once in a million words
OWN_ZIPF = 2.9  # familiar to the ear, but not for the box to offer
MASK = "****"


@dataclass(frozen=True, slots=True)
class Entry:
    word: str  # letters only
    zipf: float  # log10 of its uses in a billion words
    is_name: bool
    is_rude: bool
    is_grown_up: bool  # a good answer, but not one for the box to offer
    written: tuple[str, ...]  # with apostrophes and spaces, commonest first
    twins: tuple[str, ...]  # the UK or US spelling
    sound_alikes: tuple[str, ...]
    roots: tuple[str, ...]  # what it is an inflection of

    @property
    def is_common(self) -> bool:
        """Whether a family could be expected to think of it, and be happy to hear it."""
        return self.zipf >= COMMON_ZIPF and not self.is_name and not self.is_rude

    @property
    def is_fit_to_offer(self) -> bool:
        """Whether the box may bring it up unasked, with children at the table."""
        return self.is_common and not self.is_grown_up


class Lexicon:
    """Looks words up by their letters. Rows are parsed on use, so loading is one pass over the file."""

    def __init__(self, rows: Iterable[str]) -> None:
        self._rows = dict(row.split("\t", 1) for row in rows)

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.entry, self._rows)

    def entry(self, word: str) -> Entry:
        """What is known of the word. An unknown word has no uses and no relations."""
        zipf, flags, *lists = (self._rows.get(word, "0") + "\t" * 5).split("\t")[:6]
        written, twins, alikes, roots = (tuple(cell.split(",")) if cell else () for cell in lists)
        name, rude, grown_up = "n" in flags, "r" in flags, "g" in flags
        return Entry(word, float(zipf), name, rude, grown_up, written or (word,), twins, alikes, roots)

    def with_words(self, words: Iterable[str]) -> "Lexicon":
        """A copy that knows a family's own words too."""
        larger = Lexicon(())
        larger._rows = dict.fromkeys(words, str(OWN_ZIPF)) | self._rows
        return larger

    @cached_property
    def by_frequency(self) -> list[str]:
        """The words that are used often enough to be common, the most used first."""
        zipfs = {word: zipf for word, row in self._rows.items() if (zipf := row[:3]) >= str(COMMON_ZIPF)}  # all "n.n"
        return sorted(zipfs, key=zipfs.__getitem__, reverse=True)

    def written_forms(self) -> Iterator[str]:
        for word, row in self._rows.items():
            yield from self.entry(word).written if "'" in row or " " in row else (word,)

    def spellings(self, word: str) -> tuple[str, ...]:
        """Every way to spell the word's sound, itself first."""
        entry = self.entry(word)
        return (word, *entry.twins, *entry.sound_alikes)

    def family(self, word: str) -> frozenset[str]:
        """The word and its roots, in both spellings. Derivatives are words whose families overlap."""
        members = (word, *self.entry(word).roots)
        return frozenset(members).union(*(self.entry(member).twins for member in members))

    def for_display(self, text: str) -> str:
        """The text as the box may show it: as people write it, and never rude."""
        entry = self.entry(letters(text))
        if entry.is_rude or any(self.entry(letters(part)).is_rude for part in plain(text).split()):
            return MASK
        return entry.written[0]


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(LEXICON_FILE.read_text(encoding="ascii").splitlines())
