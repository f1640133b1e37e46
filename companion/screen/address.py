"""Where the screen is served."""

import contextlib
import socket
from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def name(self) -> str:
        """What to type on a phone."""
        if ip_address(self.host).is_unspecified:
            return f"{_own_name()}.local"
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def url(self) -> str:
        return f"http://{self.name}:{self.port}/"


def is_ours(host: str) -> bool:
    """Whether a browser could mean this box. Any other name is some web site's, pointed at us by its DNS."""
    with contextlib.suppress(ValueError):
        return bool(ip_address(host))
    return host.lower().rstrip(".") in ("localhost", _own_name(), f"{_own_name()}.local")


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()
