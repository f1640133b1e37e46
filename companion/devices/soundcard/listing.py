"""The names of the devices that are plugged in. A process of its own asks, since PortAudio can hang or abort."""

from functools import lru_cache

from companion.devices.soundcard.choosing import Direction
from companion.devices.soundcard.probing import CARDS, listing_lock
from companion.support.workers import Child, parent

PATIENCE = 10.0  # seconds


def free_devices(direction: Direction) -> list[str]:
    """PortAudio leaves out any that is in use."""
    try:
        cards = tuple((card.name, card.stat().st_ctime) for card in CARDS.glob("card[0-9]*"))
        return _listed(cards)[direction]
    except OSError:
        return []


@lru_cache(1)
def _listed(cards: object) -> dict[Direction, list[str]]:
    """It takes a second or two, so it is done again only when the kernel's cards have changed."""
    child = Child(__name__)
    try:
        names: dict[Direction, list[str]] = child.receive(PATIENCE)
    finally:
        child.kill()
    return names


def main() -> None:
    with parent() as connection, listing_lock():
        import sounddevice

        devices = sounddevice.query_devices()
        connection.send(
            {way: [each["name"] for each in devices if each[f"max_{way}_channels"]] for way in ("input", "output")}
        )


if __name__ == "__main__":
    main()
