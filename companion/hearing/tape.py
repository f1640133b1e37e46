"""The last few seconds of sound, to be looked at without the box's own voice."""

from collections import deque

import numpy as np

from companion.hearing.echo import OwnVoice
from companion.hearing.encoder import Window
from companion.hearing.endpoints import CHUNK, CHUNK_SECONDS
from companion.support.audio import Samples, silence


class Tape:
    def __init__(self, own_voice: OwnVoice, chunks: int) -> None:
        self._own_voice = own_voice
        self._heard = deque([silence(CHUNK_SECONDS)] * chunks, chunks)
        # Taking out the voice is as dear as a look, so the last result is kept, with what has been heard since.
        self._cleaned: deque[Samples] = deque(maxlen=chunks)
        self._cleaned_at = 0.0

    def add(self, chunk: Samples) -> None:
        self._heard.append(chunk)
        if self._cleaned:
            self._cleaned.append(chunk)

    def window(self, chunks: int, now: float) -> Window:
        """The latest chunks, which end at `now`."""
        began = now - chunks * CHUNK_SECONDS
        if not self._own_voice.could_be_heard(began, now):
            return Window(_last(chunks, self._heard), began)
        if len(self._cleaned) < chunks or self._own_voice.could_be_heard(self._cleaned_at, now):
            self._cleaned.clear()
            self._cleaned.extend(self._own_voice.remove(_last(chunks, self._heard), began).reshape(-1, CHUNK))
            self._cleaned_at = now
        return Window(_last(chunks, self._cleaned), began)


def _last(count: int, chunks: deque[Samples]) -> Samples:
    return np.concatenate(list(chunks)[-count:])
