"""How much talk has gone before. A lone word in a hush is probably an answer; one in a conversation is less so."""

import math
from collections import deque

from companion.hearing.endpoints import CHUNK_SECONDS

REMEMBERED = 10.0  # seconds
AS_LOUD = 0.35  # of a word's loudest moment; fainter talk is in the background, and says nothing about the word
# The odds that a word is an answer fall to an eighth after one second of talk, and to a 500th after five.
A_REMARK, STEEPNESS = 2.0, 5  # the first is in seconds
A_BREATH = 0.5  # seconds; a table falls quiet for the holder, so any longer lull makes up for as much talk
ONSET = 0.15  # seconds; a word's own first sound may come this long before its mark


class Conversation:
    def __init__(self) -> None:
        self._speech: deque[tuple[float, float]] = deque(maxlen=round(REMEMBERED / CHUNK_SECONDS))

    def note(self, at: float, level: float) -> None:
        """Adds one chunk of speech."""
        self._speech.append((at, level))

    def forget(self) -> None:
        self._speech.clear()

    def overlook(self, since: float) -> None:
        while self._speech and self._speech[-1][0] > since:
            self._speech.pop()

    def seconds_of_talk(self, since: float, until: float) -> float:
        return CHUNK_SECONDS * sum(since < at < until for at, _ in self._speech)

    def chance_in_context(self, chance: float, began: float, peak: float) -> float:
        """Corrects the network's chance that a word is an answer. The network hears only two seconds."""
        spoken_at = [at for at, level in self._speech if began - REMEMBERED < at < began and level > AS_LOUD * peak]
        lull = began - max((at for at in spoken_at if at < began - ONSET), default=began)
        talk = max(0, CHUNK_SECONDS * len(spoken_at) - max(0, lull - A_BREATH))
        odds = chance * math.pow(1 + talk / A_REMARK, -STEEPNESS)
        return odds / (odds + 1 - chance)
