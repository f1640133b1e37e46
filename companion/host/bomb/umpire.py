"""Rules on what the holder says, in the light of what they said just before."""

from companion.host.inputs import Heard
from companion.host.stage import Stage
from companion.words.referee import Ruling, rule, said_twice
from companion.words.romanising import romanised
from companion.words.spelling import letters
from companion.words.talk import core, sole_word
from companion.words.verdicts import Puzzle, Reason

SECOND_SAYING = 5.0  # seconds; a word this soon after an unclear one is weighed with it
ECHO_SHARE = 0.05


class Umpire:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._refused: tuple[Heard, Ruling] | None = None

    @property
    def unknown_word(self) -> str | None:
        """The word just refused, if its only fault was that the lexicon lacks it."""
        return self._refused[1].word if self._refused and self._refused[1].reason is Reason.UNKNOWN_WORD else None

    def remember(self, heard: Heard, refusal: Ruling) -> None:
        self._refused = heard, refusal

    def forget(self) -> None:
        self._refused = None

    def rule_on(self, heard: Heard, puzzle: Puzzle, holder: str) -> Ruling | None:
        if self._is_own_echo(heard, holder):
            return None
        strictness = self._stage.options.strictness
        if heard.typed and (word := sole_word(core(heard.typed), puzzle.lexicon)):
            return rule({word: 1.0}, puzzle, strictness)
        ruling = rule(heard.candidates, puzzle, strictness, heard.noise)
        if ruling is not None and ruling.reason is None and self._refused is not None:
            earlier, earlier_ruling = self._refused
            if earlier_ruling.reason is None and heard.began < earlier.at + SECOND_SAYING:
                return said_twice(earlier.candidates, heard.candidates, puzzle, strictness) or ruling
        return ruling

    def _is_own_echo(self, heard: Heard, holder: str) -> bool:
        """The ear removes the box's voice. Should any get through, it will be the holder's name."""
        name = self._stage.lexicon.spellings(letters(romanised(holder)))
        return heard.over_own_voice and sum(heard.candidates.get(spelling, 0) for spelling in name) > ECHO_SHARE
