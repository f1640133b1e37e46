"""The microphone's level: a meter, and setting its volume control so that a voice comes in well."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.devices.soundcard.choosing import identity
from companion.devices.soundcard.gain import Gain, gain_of
from companion.live.state import keep, recall
from companion.messages.effects import AdjustMicrophone, Effect
from companion.messages.inputs import Input, Loudness, LoudnessChecked
from companion.messages.sound import Captured, Opened
from companion.support.loudness import SILENT, TOO_LOUD, TOO_QUIET, decibels

log = logging.getLogger(__name__)

LEVELS_FILE = "microphones.json"
# A voice's peak, in dB below full scale. The aim leaves room for shouting.
LOWEST_GOOD, AIM, HIGHEST_GOOD = -26.0, -14.0, -4.0
STANDS_OUT = 20.0  # over the room, so it was somebody speaking even if the word was missed
CLIPPED_BY = 10.0  # a guess, since a clipped peak does not show how loud it was
DECIBELS_A_DECADE = 60  # of the mixer's percentage
LOWEST, RESCUE, HIGHEST = 5, 80, 100  # per cent
BLOCKS_KEPT = 250  # 16 seconds
SHORTEST_SOUND = 3  # blocks; a click or a knock is over sooner
METER_SECONDS = 0.4


def percent_for(peak: float, percent: int, *, is_a_voice: bool) -> int:
    """Return where the volume control should be. Silence never turns it right up: nobody may have spoken."""
    if LOWEST_GOOD <= peak <= HIGHEST_GOOD:
        return percent
    if peak < AIM and not is_a_voice:
        return max(percent, RESCUE) if peak < TOO_QUIET else percent
    change = AIM - peak - (CLIPPED_BY if peak > TOO_LOUD else 0)
    wanted = round(max(percent, LOWEST) * 10 ** (change / DECIBELS_A_DECADE))
    return max(percent, min(wanted, HIGHEST)) if change > 0 else min(percent, max(wanted, LOWEST))


class MicrophoneLevel:
    def __init__(self, folder: Path, post: Callable[[Input], None]) -> None:
        self._file, self._post = folder / LEVELS_FILE, post
        self._peaks: deque[tuple[float, float]] = deque(maxlen=BLOCKS_KEPT)  # with the time of each
        self._microphone: Opened | None = None
        self._mixer_thread = ThreadPoolExecutor(1, "mixer")

    def note(self, microphone: Opened, block: Captured) -> None:
        if microphone is not self._microphone:
            self._microphone = microphone
            self._mixer_thread.submit(self._put_back, microphone.name)
        frames = block.frames
        self._peaks.append((block.ends_at, decibels(frames - frames.mean(axis=0))))

    def now(self) -> float:
        return max(self._peaks_since(time.monotonic() - METER_SECONDS), default=SILENT)

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, AdjustMicrophone):
            self._mixer_thread.submit(self._answer, effect)

    def _peaks_since(self, moment: float) -> list[float]:
        return [peak for at, peak in self._peaks.copy() if at > moment]

    def _answer(self, order: AdjustMicrophone) -> None:
        loudness = self._adjust(order)
        self._post(LoudnessChecked(time.monotonic(), loudness))

    def _adjust(self, order: AdjustMicrophone) -> Loudness:
        peaks = sorted(self._peaks_since(order.since))
        if self._microphone is None or len(peaks) < SHORTEST_SOUND:
            return Loudness.UNKNOWN
        peak, name = peaks[-SHORTEST_SOUND], self._microphone.name
        if gain := gain_of(name):
            is_a_voice = order.was_heard or peak - peaks[len(peaks) // 4] > STANDS_OUT
            percent = percent_for(peak, gain.percent, is_a_voice=is_a_voice)
            if self._turn(gain, percent, name):
                return Loudness.TURNED_DOWN if percent < gain.percent else Loudness.TURNED_UP
        return Loudness.TOO_QUIET if peak < TOO_QUIET else Loudness.TOO_LOUD if peak > TOO_LOUD else Loudness.GOOD

    def _turn(self, gain: Gain, percent: int, name: str) -> bool:
        """Return whether that changed anything. Some controls have only a few steps."""
        if (percent == gain.percent and not gain.is_muted) or not gain.set(percent) or gain_of(name) == gain:
            return False
        log.info("the microphone's level is now %d%%", percent)
        keep(self._file, recall(self._file) | {identity(name): str(percent)})
        return True

    def _put_back(self, name: str) -> None:
        """ALSA keeps a level only at a shutdown, and a box is simply unplugged."""
        percent = recall(self._file).get(identity(name), "")
        if percent.isdecimal() and (gain := gain_of(name)):
            gain.set(int(percent))
