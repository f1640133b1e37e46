import numpy as np
import pytest

from companion.soundcard.capture import Stamper
from companion.soundcard.conversion import Converter
from companion.soundcard.messages import Captured
from companion.soundcard.probing import NoDeviceError, matching, open_first

DEVICES = [
    {"index": n, "name": name, "max_input_channels": channels, "default_samplerate": 16_000}
    for n, (name, channels) in enumerate([("HDMI", 0), ("Built-in", 2), ("USB Audio (hw:2,0)", 2)])
]


def test_a_device_is_chosen_by_name_and_usb_is_the_best_guess():
    assert [device["index"] for device in matching(DEVICES, "input", "built", -1)] == [1]
    assert [device["index"] for device in matching(DEVICES, "input", "", -1)] == [2, 1]
    with pytest.raises(NoDeviceError, match="found: 'Built-in'"):
        matching(DEVICES, "input", "hdmi", -1)


def test_a_microphone_that_refuses_16_khz_and_mono():
    def start(device, rate, channels):
        if (rate, channels) != (44_100, 2):
            raise ValueError("Invalid sample rate")
        return "stream"

    assert open_first(DEVICES[2:], start, ValueError)[1].rate == 44_100


def test_its_sound_reaches_the_ear_at_the_right_pitch():
    tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(44_100) / 44_100)).astype("<i2")
    block, ends_at = Converter().convert(Captured(1.0, tone.repeat(2).tobytes(), 44_100, 2))
    assert np.abs(np.fft.rfft(block, 16_000)).argmax() == 440
    assert ends_at == pytest.approx(len(block) / 16_000, abs=0.001)


def test_late_callbacks_do_not_make_a_word_late():
    stamper = Stamper()
    stamps = [stamper.stamp(0.1, now) for now in (10.1, 10.5, 10.5, 10.5, 10.5)]
    assert stamps == pytest.approx([10.1, 10.2, 10.3, 10.4, 10.5], abs=0.002)
