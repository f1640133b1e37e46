"""What the kernel says of each sound card. Unlike PortAudio's list, it is true of a card that is in use."""

from pathlib import Path

from companion.messages.inputs import Device

CARDS = Path("/proc/asound")
_STREAMS = {Device.MICROPHONE: "pcm*c", Device.SPEAKER: "pcm*p"}


def count_usb_cards(device: Device) -> int:
    """Count the USB cards that could serve as this device."""
    return sum((card / "usbid").exists() for card in _cards_with(device))


def two_way_cards() -> set[str]:
    """The numbers of the cards that both listen and play."""
    both = _cards_with(Device.MICROPHONE) & _cards_with(Device.SPEAKER)
    return {card.name.removeprefix("card") for card in both}


def _cards_with(device: Device) -> set[Path]:
    try:
        return {stream.parent for stream in CARDS.glob(f"card[0-9]*/{_STREAMS[device]}")}
    except OSError:  # one was pulled out as we looked
        return set()
