"""Where things are kept. systemd's own directories come first, then the XDG ones."""

import os
from pathlib import Path

_APP = "companion"
_CHECKOUT = Path(__file__).resolve().parents[2]


def _folder(systemd: str, xdg: str, default: str) -> Path:
    if given := os.environ.get(systemd):
        return Path(given.split(":")[0])
    return Path(os.environ.get(xdg) or Path.home() / default) / _APP


def config_folder() -> Path:
    return _folder("CONFIGURATION_DIRECTORY", "XDG_CONFIG_HOME", ".config")


def state_folder() -> Path:
    return _folder("STATE_DIRECTORY", "XDG_STATE_HOME", ".local/state")


def cache_folder() -> Path:
    return _folder("CACHE_DIRECTORY", "XDG_CACHE_HOME", ".cache")


def models_folder() -> Path:
    """Return a checkout's models/, or else the user's data directory."""
    if given := os.environ.get("COMPANION_MODELS"):
        return Path(given)
    if (_CHECKOUT / "models" / "README.md").is_file():
        return _CHECKOUT / "models"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / _APP / "models"
