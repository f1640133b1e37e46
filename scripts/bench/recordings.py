"""The public recordings: which there are, where each comes from, and where `download` puts it."""

import csv
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from companion.support.errors import UserError

FOLDER = Path(__file__).resolve().parents[2] / "recordings"
MANIFEST = Path(__file__).with_name("recordings.tsv")

# The sources of each set of voices. Nothing may be trained or tuned on the unseen ones.
VOICES = {
    "clear": ("listen", "robotutor", "gcompris", "asterisk"),
    "unseen": ("gcompris", "asterisk"),
    "crowd": ("speechcommands",),
    "children": ("speechocean",),
}


@dataclass(frozen=True)
class Recording:
    name: str  # its path within FOLDER
    source: str  # a key of download.SOURCES
    file: str  # within the source's folder
    cut: slice  # in samples at 16 kHz

    @property
    def word(self) -> str:
        """The label of a lone word, which its name begins with."""
        return Path(self.name).stem.partition("-")[0]

    @property
    def is_downloaded(self) -> bool:
        return (FOLDER / self.name).is_file()

    @property
    def path(self) -> Path:
        """Where it is. A missing one is an error, since a run on fewer recordings would give other figures."""
        if not self.is_downloaded:
            raise UserError(f"{FOLDER / self.name} is missing; run python -m scripts.bench.download")
        return FOLDER / self.name


@cache
def manifest() -> dict[str, Recording]:
    """Every recording, by name. Seeded draws depend on the order."""
    with MANIFEST.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", restval=""))
    return {row["name"]: Recording(row["name"], row["source"], row["file"], _cut(row["cut"])) for row in rows}


def words(voices: str) -> list[Recording]:
    """The lone words of one set of voices."""
    return [each for each in manifest().values() if each.name.startswith("words/") and each.source in VOICES[voices]]


def paths(pattern: str) -> list[Path]:
    """The recordings whose names match a pattern such as "talk/ami_*", in order of name."""
    return [manifest()[name].path for name in sorted(manifest()) if fnmatchcase(name, pattern)]


def _cut(text: str) -> slice:
    if not text:
        return slice(None)
    start, stop = text.split(":")
    return slice(int(start), int(stop))
