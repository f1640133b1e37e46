"""Beam search for every word or phrase that a clip could be."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from companion.hearing.moonshine.network import END, Decoder
from companion.hearing.moonshine.vocabulary import Vocabulary

TOKENS_TRIED = 600
MOST_STEPS = 26
TOPICAL = 2.0  # the log of how much likelier such a word is than the model thinks
_STOP, _SPELLING = re.compile(r"[.!?,]+"), re.compile(r" ?[A-Za-z0-9']+| ")

Rows = NDArray[np.float32]


@dataclass(frozen=True)
class Effort:
    """How hard to search. Every spelling that is followed costs a row in each step of the decoder."""

    width: int  # spellings followed at once
    depth: float  # drop a spelling this far below the best, in log probability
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
    tokens: list[int] = field(default_factory=list)  # of the transcript
    is_whole: bool = False  # the transcript came to an end, and was not cut off
    lead_in: str = ""  # what came before the transcript
    is_announced: bool = False  # it follows words such as "I said", so it is an answer and not talk

    def pooled_with(self, other: "Reading") -> "Reading":
        """This transcript, with the mean of the two readings' probabilities."""
        if self.lead_in or other.lead_in:  # they may be of different words
            return self
        texts = self.found | other.found
        return replace(self, found={text: (self.found.get(text, 0) + other.found.get(text, 0)) / 2 for text in texts})


class Search:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens
        self._pieces = [self._piece(token) for token in tokens]
        self._stops = [END, *(n for n, token in enumerate(tokens) if _STOP.fullmatch(token))]
        self._unusable = np.array([0 if piece else -np.inf for piece in self._pieces], np.float32)

    @staticmethod
    def _piece(token: str) -> str:
        if _SPELLING.fullmatch(token):
            return token.lower()
        return {"-": " ", ",": ",", ".": ",", "...": ",", "!": ","}.get(token, "")

    def read(
        self, decoder: Decoder, rows: Rows, vocabularies: Sequence[Vocabulary], effort: Effort, topical: Vocabulary
    ) -> Reading:
        """From the row that the decoder began with. The first vocabulary is the phrases.

        The free transcript leans to the `topical` words.
        """
        reading = Reading()
        beam: list[_Path] = [_Path(0.0, "")]
        free_row: int | None = 0
        for _ in range(MOST_STEPS):
            self._finish(beam, rows, vocabularies, reading)
            beam = self._grow(beam, rows, vocabularies, effort, best=max(reading.found.values(), default=0.0))
            parents, tokens = [path.parent for path in beam], [path.token for path in beam]
            if free_row is not None:
                token = self._next_token(rows[free_row], reading.transcript, topical)
                reading.transcript_probability *= math.exp(rows[free_row, token])
                if token == END:
                    reading.is_whole, free_row = True, None
                else:
                    reading.transcript += self._tokens[token]
                    reading.tokens.append(token)
                    parents.append(free_row)
                    tokens.append(token)
                    free_row = len(beam)
            if not tokens:
                break
            rows = decoder.extend(parents, tokens)
        return reading

    def _next_token(self, row: Rows, transcript: str, topical: Vocabulary) -> int:
        def score(token: int) -> float:
            piece = self._pieces[token]
            word = (transcript.lower() + piece).rpartition(" ")[2]
            is_topical = piece.strip(" ,") and (topical.meaning(word) or (len(word) > 2 and topical.has_prefix(word)))
            return float(row[token]) + TOPICAL * bool(is_topical)

        return int(max(np.flatnonzero(row >= row.max() - TOPICAL).tolist(), key=score))

    def _finish(self, beam: list[_Path], rows: Rows, vocabularies: Sequence[Vocabulary], reading: Reading) -> None:
        for path, row in zip(beam, rows, strict=False):
            for vocabulary in vocabularies:
                if not self._pieces[path.token].endswith(",") and (meaning := vocabulary.meaning(path.text)):
                    reading.found[meaning] += math.exp(path.score) * float(np.exp(row[self._stops]).sum())
                    break

    def _grow(
        self, beam: list[_Path], rows: Rows, vocabularies: Sequence[Vocabulary], effort: Effort, best: float
    ) -> list[_Path]:
        """`best` is the probability of the likeliest text that is finished."""
        if not beam:
            return []
        floor = math.log(best + 1e-9) - effort.depth
        scores = rows[: len(beam)] + self._unusable
        scores += np.array([path.score for path in beam], np.float32)[:, None]
        flat = scores.ravel()
        tried = _best_above(flat, max(floor, flat.max() - 2 * effort.depth))
        grown: dict[tuple[str, bool], _Path] = {}
        for index, score in zip(tried.tolist(), flat[tried].tolist(), strict=True):
            parent, token = divmod(index, scores.shape[1])
            is_pause, before = self._pieces[token] == ",", beam[parent].text
            text = before if is_pause else (before + self._pieces[token]).lstrip()
            if twin := grown.get((text, is_pause)):
                # "Brick" and "brick" share one place in the beam.
                twin.score = float(np.logaddexp(twin.score, score))
            elif score > floor and len(grown) < effort.width + effort.places_for_phrases:
                allowed = vocabularies if len(grown) < effort.width and not is_pause else vocabularies[:1]
                if any(vocabulary.has_prefix(text + " " * is_pause) for vocabulary in allowed):
                    grown[text, is_pause] = _Path(score, text, parent, token)
                    floor = max(floor, score - effort.depth)
        return list(grown.values())


def _best_above(scores: Rows, floor: float) -> NDArray[np.intp]:
    """The indexes of as many as are worth trying, best first."""
    best = np.flatnonzero(scores > floor)
    if len(best) > TOKENS_TRIED:
        best = best[np.argpartition(-scores[best], TOKENS_TRIED)[:TOKENS_TRIED]]
    return best[np.argsort(-scores[best])]
