"""Who may use the screen: the join code, the limit on guesses, and a ticket for each phone."""

import contextlib
import hmac
import logging
import secrets
from collections import deque
from pathlib import Path

from companion.support.errors import UserError
from companion.validation.textfiles import write_bytes

CODE_DIGITS = 6
KEY_BYTES = 32
WINDOW = 60.0  # seconds
MOST_GUESSES_EACH, MOST_GUESSES = 5, 20  # wrong ones in that time: from one address, and from all

log = logging.getLogger(__name__)


class AccessControl:
    def __init__(self, *, locked: bool, key_file: Path | None = None) -> None:
        """The key that signs the tickets goes into `key_file` when a phone joins. Deleting that shuts them all out."""
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if locked else ""
        self._key_file = key_file if locked else None
        kept = self._kept_key()
        self.has_phones = len(kept) == KEY_BYTES
        self._key = kept if self.has_phones else secrets.token_bytes(KEY_BYTES)
        self._wrong: deque[tuple[float, str]] = deque(maxlen=MOST_GUESSES)

    def must_wait(self, address: str, now: float) -> bool:
        recent = [guesser for at, guesser in self._wrong if at > now - WINDOW]
        return len(recent) >= MOST_GUESSES or recent.count(address) >= MOST_GUESSES_EACH

    def admit(self, guess: str, address: str, now: float) -> str | None:
        """Return a new ticket, if the guess is right. Tickets are signed, so there is no list of them to grow."""
        if self.code and not hmac.compare_digest("".join(guess.split()).encode(errors="replace"), self.code.encode()):
            self._wrong.append((now, address))
            return None
        self._keep_the_key()
        return self._signed(secrets.token_hex(8))

    def is_valid(self, ticket: str) -> bool:
        return ticket.isascii() and hmac.compare_digest(ticket, self._signed(ticket.partition(".")[0]))

    def _signed(self, phone: str) -> str:
        return f"{phone}.{hmac.new(self._key, phone.encode(), 'sha256').hexdigest()}"

    def _kept_key(self) -> bytes:
        with contextlib.suppress(OSError):
            return self._key_file.read_bytes() if self._key_file else b""
        return b""

    def _keep_the_key(self) -> None:
        if self._key_file and not self.has_phones:
            try:
                write_bytes(self._key_file, self._key, mode=0o600)
                self.has_phones = True
            except UserError as error:
                log.warning("phones will have to join again after a restart: %s", error)
