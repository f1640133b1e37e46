"""Adds the companion to a Raspberry Pi OS card, so that the Pi installs it, or upgrades to it, when next plugged in.

It needs only Python 3.8 or later, on any computer. What Raspberry Pi Imager wrote to the card is not changed.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tarfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
FIRST_BOOT = PROJECT / "hardware" / "first-boot"
FOR_PIP = ("companion", "pyproject.toml", "README.md", "LICENSE")
FOR_SETUP = ("setup.sh", "hardware", "scripts/install.sh", "models/README.md")
OUR_MARK = b"companion-first-boot"


class CardError(Exception):
    pass


def check(card: Path) -> None:
    if not (card / "config.txt").is_file():
        raise CardError(f"{card} is not a Raspberry Pi card's boot drive, which is called bootfs and has a config.txt")
    if not (card / "meta-data").is_file():
        raise CardError("this card's system is too old to install itself; write Raspberry Pi OS Trixie or later")
    vendor_data = card / "vendor-data"
    if vendor_data.exists() and OUR_MARK not in vendor_data.read_bytes():
        raise CardError(f"{vendor_data} is somebody else's, and would be lost; write the card afresh")


def prepare(card: Path) -> None:
    folder = card / "companion"
    folder.mkdir(exist_ok=True)
    request = folder / "install-wanted"
    request.unlink(missing_ok=True)  # so that a copy that is cut short is never installed
    with tarfile.open(folder / "project.tar.gz", "w:gz") as archive:
        for name in FOR_PIP + FOR_SETUP:
            archive.add(PROJECT / name, name, filter=as_the_pi_needs_it)
    for name in ("install.sh", "companion-first-boot.service"):
        shutil.copyfile(FIRST_BOOT / name, folder / name)
    (folder / "status.txt").write_text("Not started. Put this card in the Pi, and plug the Pi in.\n")
    shutil.copyfile(FIRST_BOOT / "vendor-data", card / "vendor-data")
    request.write_text("0\n")  # the installer counts its failed upgrades here


def as_the_pi_needs_it(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """A copy on Windows has no permissions, and its owner is nobody on the Pi."""
    entry.mode = 0o755 if entry.isdir() or entry.name.endswith(".sh") else 0o644
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return None if "__pycache__" in entry.name else entry


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card", type=Path, help="the card's boot drive, such as D:\\ or /Volumes/bootfs")
    card = parser.parse_args().card
    try:
        check(card)
        prepare(card)
    except (CardError, OSError) as error:
        print(f"prepare_card: {error}", file=sys.stderr)
        return 2
    print("The card is ready. Eject it, put it in the Pi, and plug the Pi in.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
