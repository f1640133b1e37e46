import subprocess
import sys

import pytest

from companion.devices.soundcard import listing
from companion.devices.soundcard.capture import BLOCK_SECONDS, Stamper


def test_late_callbacks_do_not_make_a_word_late():
    stamper = Stamper()
    stamps = [stamper.stamp(0.1, now) for now in (10.1, 10.5, 10.5, 10.5, 10.5)]
    assert stamps == pytest.approx([10.1, 10.2, 10.3, 10.4, 10.5], abs=0.002)


def test_lost_sound_does_not_make_every_later_word_early():
    stamper = Stamper()
    stamps = [stamper.stamp(0.1, now, after_a_gap=now == 10.55) for now in (10.1, 10.55, 10.6, 10.7)]
    assert stamps == pytest.approx([10.1, 10.55, 10.6, 10.7], abs=0.002)


@pytest.mark.parametrize(("lost", "slowness"), [(0.1, 1), (0.4, 1), (0, 1.001)])
def test_nor_does_a_loss_that_the_driver_keeps_quiet_about_or_a_slow_clock(lost, slowness):
    stamper = Stamper()
    callbacks = [10 + 0.1 * slowness * number + lost * (number > 200) for number in range(300)]
    stamps = [stamper.stamp(0.1, now) for now in callbacks]
    assert stamps[-30:] == pytest.approx(callbacks[-30:], abs=0.01)


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_alsa_hands_over_one_block_at_a_time(room, rate):
    code = (
        "import sounddevice; from companion.devices.soundcard.capture import open_stream;"
        f"print(open_stream(sounddevice, 'mic', {rate}, 2, lambda *_: None).latency, flush=True);"
        "import os; os._exit(0)"
    )
    buffered = float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert round(buffered / BLOCK_SECONDS) == 3  # periods of two blocks would make it even


def test_the_free_devices_are_listed_without_opening_a_stream(room):
    listing._listed.cache_clear()
    assert {"mic", "speaker"} <= set(listing.free_devices("input"))
