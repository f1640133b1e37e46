"""Beam search for every word or phrase that a clip could be."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from companion.audio import Samples
from companion.english.talk import HESITATIONS
from companion.hearing.moonshine.network import END, Network
from companion.hearing.moonshine.vocabulary import Vocabulary

TOKENS_TRIED = 600
MOST_STEPS = 12
_STOP, _SPELLING = re.compile(r"[.!?,]+"), re.compile(r" ?[A-Za-z0-9']+| ")


@dataclass(frozen=True)
class Effort:
    """How hard to search. Every spelling that is followed costs a row in each step of the decoder."""

    width: int  # spellings followed at once
    depth: float  # drop a spelling this far below the best finished one, in log probability
    places_for_phrases: int = 0  # beyond the width, so that likelier words cannot crowd them out


@dataclass(slots=True)
class _Path:
    score: float
    text: str
    parent: int = 0
    token: int = 0


@dataclass
class Reading:
    """Raw probabilities: of each text in the vocabularies, and of the model's own free transcript."""

    found: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    transcript: str = ""
    transcript_probability: float = 1.0


class Search:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._pieces = [self._piece(token) for token in network.tokens]
        self._stops = [END, *(n for n, token in enumerate(network.tokens) if _STOP.fullmatch(token))]
        self._unusable = np.array([0 if piece else -np.inf for piece in self._pieces], np.float32)

    @staticmethod
    def _piece(token: str) -> str:
        if _SPELLING.fullmatch(token):
            return token.lower()
        return {"-": " ", ",": ",", ".": ",", "...": ",", "!": ","}.get(token, "")

    def read(self, sound: Samples, vocabularies: Sequence[Vocabulary], effort: Effort, opening: str = "") -> Reading:
        """The first vocabulary is the phrases. `opening` is the words that the sound is known to start with."""
        reading = Reading()
        rows = self._network.begin(sound, [self._network.tokens.index(f" {word}") for word in opening.split()])
        beam: list[_Path] = [_Path(0.0, "")]
        free_row: int | None = 0
        for _ in range(MOST_STEPS):
            self._finish(beam, rows, vocabularies, reading)
            best = max(reading.found.values(), default=0.0)
            beam = self._grow(beam, rows, vocabularies, effort, floor=math.log(best + 1e-9) - effort.depth)
            parents, tokens = [path.parent for path in beam], [path.token for path in beam]
            if free_row is not None:
                token = int(rows[free_row].argmax())
                reading.transcript_probability *= math.exp(rows[free_row, token])
                if token == END:
                    free_row = None
                else:
                    reading.transcript += self._network.tokens[token]
                    parents.append(free_row)
                    tokens.append(token)
                    free_row = len(beam)
            if not tokens:
                break
            rows = self._network.extend(parents, tokens)
        return reading

    def _finish(
        self, beam: list[_Path], rows: NDArray[np.float32], vocabularies: Sequence[Vocabulary], reading: Reading
    ) -> None:
        for path, row in zip(beam, rows, strict=False):
            for vocabulary in vocabularies:
                if not self._pieces[path.token].endswith(",") and (meaning := vocabulary.meaning(path.text)):
                    reading.found[meaning] += math.exp(path.score) * float(np.exp(row[self._stops]).sum())
                    break

    def _grow(
        self,
        beam: list[_Path],
        rows: NDArray[np.float32],
        vocabularies: Sequence[Vocabulary],
        effort: Effort,
        floor: float,
    ) -> list[_Path]:
        if not beam:
            return []
        scores = rows[: len(beam)] + self._unusable
        scores += np.array([path.score for path in beam], np.float32)[:, None]
        flat = scores.ravel()
        tried = np.flatnonzero(flat > floor)
        if len(tried) > TOKENS_TRIED:
            tried = tried[np.argpartition(-flat[tried], TOKENS_TRIED)[:TOKENS_TRIED]]
        tried = tried[np.argsort(-flat[tried])]
        grown: dict[tuple[str, bool], _Path] = {}
        for index, score in zip(tried.tolist(), flat[tried].tolist(), strict=True):
            parent, token = divmod(index, scores.shape[1])
            piece = self._pieces[token]
            text = _join(beam[parent].text, piece)
            if twin := grown.get((text, piece == ",")):
                # "Brick" and "brick" share one place in the beam.
                twin.score = float(np.logaddexp(twin.score, score))
            elif len(grown) < effort.width + effort.places_for_phrases:
                allowed = vocabularies if len(grown) < effort.width else vocabularies[:1]
                if _may_go_on(beam[parent].text, piece, text, allowed):
                    grown[text, piece == ","] = _Path(score, text, parent, token)
        return list(grown.values())


def _join(text: str, piece: str) -> str:
    if piece == ",":
        return text
    if text in HESITATIONS and piece.startswith(" "):
        return piece.lstrip()
    return (text + piece).lstrip()


def _may_go_on(before: str, piece: str, text: str, vocabularies: Sequence[Vocabulary]) -> bool:
    if piece == ",":  # a pause within a phrase, or after a filler
        return before in HESITATIONS or (bool(before) and vocabularies[0].has_prefix(before + " "))
    return text in HESITATIONS or any(vocabulary.has_prefix(text) for vocabulary in vocabularies)
