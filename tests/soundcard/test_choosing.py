"""Device lists as PortAudio gives them on a Pi 4 and a Pi 5."""

import os
import queue
from types import SimpleNamespace

import pytest

from companion.devices.soundcard import device, probing
from companion.devices.soundcard.choosing import NoDeviceError, Wanted, Why
from companion.devices.soundcard.probing import open_best
from companion.messages.inputs import Device
from companion.messages.sound import Alive, Opened

# Each is a name, and its channels in and out.
JACK = "bcm2835 Headphones: -", 0, 8
HDMI_0, HDMI_1 = (("vc4-hdmi-0: MAI PCM i2s-hifi-0", 0, 2), ("vc4-hdmi-1: MAI PCM i2s-hifi-0", 0, 2))
SPEAKER, OTHER_SPEAKER = ("UACDemoV1.0: USB Audio", 0, 2), ("Pebble V3: USB Audio", 0, 2)
MICROPHONE = "USB PnP Sound Device: Audio", 1, 0
SPEAKERPHONE = "Jabra SPEAK 410 USB: Audio", 1, 2
WITH_A_SOCKET = "Yeti Stereo Microphone: USB Audio", 2, 2
UNNAMED_WITH_A_SOCKET = "USB PnP Audio Device: Audio", 1, 2
HAT = "seeed-2mic-voicecard: bcm2835-i2s-wm8960-hifi wm8960-hifi-0", 2, 2
NO_SCREEN = "vc4-hdmi", 0, 0  # a card that will not open, and so is not listed
PI_4, PI_5 = (JACK, NO_SCREEN, NO_SCREEN), (NO_SCREEN, NO_SCREEN)


class PortAudio:
    """ALSA's aliases lead to the default card, and an HDMI card refuses plain sound by any other way."""

    PortAudioError = ValueError

    def __init__(self, *cards, desktop=False):
        self._cards, self._desktop = cards, desktop
        self._initialize()

    def _terminate(self):
        pass

    def _initialize(self):
        self._listed = [(f"{card[0]} (hw:{n},0)", card) for n, card in enumerate(self._cards) if any(card[1:])]
        if any((default := self._cards[int(os.environ.get("ALSA_PCM_CARD", 0))])[1:]):
            self._listed += [(alias, default) for alias in ("sysdefault", "dmix", "default")[: 3 - self._desktop]]
        self._listed += [(alias, ("desktop", 32, 32)) for alias in ("pipewire", "default") if self._desktop]
        index = next((n for n, (name, _) in enumerate(self._listed) if name == "default"), 0)
        self.default = SimpleNamespace(device={"input": index, "output": index})

    def query_devices(self):
        return [
            {"index": n, "name": name, "max_input_channels": card[1], "max_output_channels": card[2]}
            | {"default_samplerate": 44_100.0}
            for n, (name, card) in enumerate(self._listed)
        ]

    def open(self, direction, name="", lost=None):
        def start(_, index, rate, channels):
            listed_as, card = self._listed[index]
            if listed_as.startswith("vc4-hdmi") or rate != 48_000 or channels > card[1 + (direction == "output")]:
                raise ValueError("Invalid sample rate")
            return card

        return open_best(self, direction, Wanted(name, lost), start)


@pytest.fixture(autouse=True)
def no_alsa_settings(home, monkeypatch):
    monkeypatch.setattr(probing, "CARDS", home)
    monkeypatch.setattr(probing, "ALSA_SETTINGS", ())
    monkeypatch.delenv("ALSA_CARD", raising=False)


@pytest.mark.parametrize(
    ("cards", "microphone", "speaker"),
    [
        ((*PI_4, MICROPHONE, SPEAKER), MICROPHONE, SPEAKER),
        ((*PI_4, SPEAKERPHONE), SPEAKERPHONE, SPEAKERPHONE),
        ((*PI_4, MICROPHONE), MICROPHONE, JACK),
        ((*PI_4, WITH_A_SOCKET), WITH_A_SOCKET, JACK),
        ((*PI_4, SPEAKERPHONE, WITH_A_SOCKET), WITH_A_SOCKET, SPEAKERPHONE),
        ((*PI_4, HAT), HAT, HAT),
        ((JACK, HDMI_0, NO_SCREEN, MICROPHONE), MICROPHONE, HDMI_0),
        ((JACK, HDMI_0, NO_SCREEN, SPEAKERPHONE), SPEAKERPHONE, SPEAKERPHONE),
        ((*PI_5, SPEAKERPHONE), SPEAKERPHONE, SPEAKERPHONE),
        ((*PI_5, SPEAKERPHONE, SPEAKER), SPEAKERPHONE, SPEAKER),
        ((*PI_5, WITH_A_SOCKET), WITH_A_SOCKET, WITH_A_SOCKET),
        ((HDMI_0, NO_SCREEN, MICROPHONE, SPEAKER), MICROPHONE, SPEAKER),
        ((MICROPHONE, NO_SCREEN, HDMI_1), MICROPHONE, HDMI_1),
    ],
)
def test_the_box_chooses_what_the_family_plugged_in(cards, microphone, speaker):
    assert (PortAudio(*cards).open("input")[0], PortAudio(*cards).open("output")[0]) == (microphone, speaker)


def chosen_in_turn(plugged_in, directions):
    """A direction that one process holds is missing from the list that the other is given."""
    listed, chosen = list(plugged_in), {}
    for direction in directions:
        card, _ = PortAudio(*listed).open(direction)
        name, inputs, outputs = card
        listed[listed.index(card)] = (name, 0, outputs) if direction == "input" else (name, inputs, 0)
        chosen[direction] = name
    return chosen["input"], chosen["output"]


@pytest.mark.parametrize("directions", [("input", "output"), ("output", "input")], ids="-".join)
@pytest.mark.parametrize("step", [1, -1], ids=["microphone first", "speaker first"])
@pytest.mark.parametrize(
    "pair",
    [
        (UNNAMED_WITH_A_SOCKET, SPEAKERPHONE),
        (WITH_A_SOCKET, SPEAKERPHONE),
        (UNNAMED_WITH_A_SOCKET, SPEAKER),
        (SPEAKERPHONE, SPEAKER),
        (MICROPHONE, SPEAKERPHONE),
    ],
)
def test_the_choice_does_not_depend_on_which_was_plugged_in_or_opened_first(home, pair, step, directions):
    plugged_in = (*PI_4, *pair[::step])
    for number, (_, inputs, outputs) in enumerate(plugged_in):
        for stream, channels in (("pcm0c", inputs), ("pcm0p", outputs)):
            if channels:
                (home / f"card{number}" / stream).mkdir(parents=True)
    assert chosen_in_turn(plugged_in, directions) == (pair[0][0], pair[1][0])


def test_a_name_in_the_settings_wins_even_when_its_card_number_has_changed():
    cards = (JACK, HDMI_0, NO_SCREEN, SPEAKER)
    for name, card in (("headphones", JACK), ("hdmi-0", HDMI_0), (f"{SPEAKER[0]} (hw:1,0)", SPEAKER)):
        found, opened = PortAudio(*cards).open("output", name)
        assert (found, opened.why) == (card, "the settings name it")
    with pytest.raises(NoDeviceError, match="found: 'UACDemo"):
        PortAudio(*cards).open("output", "jabra")


def test_a_desktop_keeps_its_own_choice():
    assert PortAudio(*PI_4, SPEAKER, desktop=True).open("output")[0][0] == "desktop"


def test_a_lost_speaker_is_waited_for_and_may_come_back_as_another_card_or_be_replaced():
    _, lost = PortAudio(*PI_4, SPEAKERPHONE, SPEAKER).open("output")
    with pytest.raises(NoDeviceError, match="waiting for UACDemo"):
        PortAudio(JACK, HDMI_0, NO_SCREEN, SPEAKERPHONE).open("output", lost=lost)
    for card in (SPEAKER, OTHER_SPEAKER):
        assert PortAudio(card, *PI_4, SPEAKERPHONE).open("output", lost=lost)[0] == card


def test_a_box_on_its_jack_chooses_again_when_a_usb_speaker_appears(home, monkeypatch):
    def plug_in(card, stream):
        (home / card / stream).mkdir(parents=True)
        (home / card / "usbid").touch()
        speaker._receive(Alive())

    monkeypatch.setattr(device, "LOOK_EVERY", -1)
    monkeypatch.setattr(device.Worker, "restart", lambda worker: greetings.append(worker._greeting()))
    greetings, speaker = [], device.SoundDevice(Device.SPEAKER, "", queue.SimpleQueue().put, lambda _: None)
    speaker._receive(Opened(JACK[0], 48_000, Why.JACK.value))
    plug_in("card3", "pcm0c")
    assert greetings == []
    plug_in("card4", "pcm0p")
    assert greetings == [[Wanted()]]
