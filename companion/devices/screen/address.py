"""Where the screen is served."""

import contextlib
import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address

# What home routers put after a machine's name. No web site can have a name under these.
HOME_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")
NOWHERE = ("192.0.2.1", 9)  # reserved for examples


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def name(self) -> str:
        """What to type on a phone. Every phone can use an IP address, but not a name."""
        if ip_address(self.host).is_unspecified:
            return _own_ip_address() or f"{_own_name()}.local"
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def url(self) -> str:
        return f"http://{self.name}:{self.port}/"


def is_ours(host: str) -> bool:
    """Whether a browser could mean this box. Any other name is some web site's, pointed at us by its DNS."""
    with contextlib.suppress(ValueError):
        return bool(ip_address(host))
    name, _, domain = host.lower().rstrip(".").partition(".")
    is_own_name = re.fullmatch(rf"{re.escape(_own_name())}(-\d+)?", name)  # avahi numbers a name that is taken
    return (name, domain) == ("localhost", "") or (bool(is_own_name) and domain in HOME_DOMAINS)


def _own_ip_address() -> str:
    """Return our address on the route to the router. Connecting a UDP socket sends nothing."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(NOWHERE)
        return str(probe.getsockname()[0])
    return ""


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()
