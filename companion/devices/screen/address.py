"""Where the screen is served."""

import contextlib
import fcntl
import re
import socket
import struct
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

# What home routers put after a machine's name. No web site can have a name under these.
HOME_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")
ROUTES = Path("/proc/net/route")
AVAHI = Path("/run/avahi-daemon/socket")  # it answers for the machine's .local name
SIOCGIFADDR = 0x8915


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    def names(self, listener: socket.socket | None) -> list[str]:
        """What to type on a phone, surest first. Every phone can use an IP address, but not a name."""
        if not ip_address(self.host).is_unspecified:
            return [str(self).rpartition(":")[0]]
        own = _own_ip_address(listener) if listener else ""
        return [own, local_name()] if own and AVAHI.exists() else [own] if own else []


def listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    return socket.create_server((address.host, address.port), family=family)


def local_name() -> str:
    return f"{_own_name()}.local"


def is_ours(host: str) -> bool:
    """Whether a browser could mean this box. Any other name is some web site's, pointed at us by its DNS."""
    with contextlib.suppress(ValueError):
        return bool(ip_address(host))
    name, _, domain = host.lower().rstrip(".").partition(".")
    is_own_name = re.fullmatch(rf"{re.escape(_own_name())}(-\d+)?", name)  # avahi numbers a name that is taken
    return (name, domain) == ("localhost", "") or (bool(is_own_name) and domain in HOME_DOMAINS)


def _own_ip_address(listener: socket.socket) -> str:
    """Return our address on the way to the router. The listener asks, since the box can open no other socket."""
    with contextlib.suppress(OSError, ValueError):
        routes = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
        interface, *_ = min(routes, key=lambda route: (int(route[7], 16), int(route[6])))  # by mask, and then metric
        reply = fcntl.ioctl(listener, SIOCGIFADDR, struct.pack("40s", interface.encode()))
        return socket.inet_ntoa(reply[20:24])
    return ""


def _own_name() -> str:
    return socket.gethostname().partition(".")[0].lower()
