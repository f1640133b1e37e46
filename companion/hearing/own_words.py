"""What the box has just said, for when taking its voice out of the sound leaves enough to be read as a word."""

import math
from collections import deque
from dataclasses import dataclass

from companion.english.talk import is_echo_of
from companion.hearing.echo import LATEST, OwnVoice
from companion.messages.effects import Hush, Say
from companion.messages.events import Quiet
from companion.messages.inputs import Candidates
from companion.words.lexicon import load_lexicon

MOST_LINES = 10

SpeechNews = Say | Hush | Quiet  # a line was queued; all were cut short; all have been spoken


@dataclass
class _Line:
    text: str
    ended_at: float = math.inf


class OwnWords:
    def __init__(self, own_voice: OwnVoice) -> None:
        self._own_voice = own_voice
        self._lines: deque[_Line] = deque(maxlen=MOST_LINES)

    def note(self, news: SpeechNews, now: float) -> None:
        if isinstance(news, Say):
            self._lines.append(_Line(news.text))
            return
        for line in self._lines:
            line.ended_at = min(line.ended_at, now)

    def explain(self, candidates: Candidates, moment: float) -> bool:
        """Whether the box could be heard at that moment, in a line that has one of these words, or garbled."""
        if not self._own_voice.could_be_heard(moment, moment):
            return False
        audible = [line.text for line in self._lines if moment < line.ended_at + self._own_voice.lag + LATEST]
        likeliest = max(candidates, key=candidates.__getitem__, default="")
        is_garbled = likeliest.isalpha() and likeliest not in load_lexicon()
        return bool(audible and is_garbled) or is_echo_of(" ".join(audible), candidates, load_lexicon())
