"""Who may use the screen: the join code, the limit on guesses, and a ticket for each phone."""

import hmac
import secrets
from collections import deque

CODE_DIGITS = 6
WINDOW = 60.0  # seconds
MOST_GUESSES_EACH, MOST_GUESSES = 5, 20  # wrong ones in that time: from one address, and from all


class AccessControl:
    def __init__(self, *, locked: bool) -> None:
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if locked else ""
        self._key = secrets.token_bytes()
        self._wrong: deque[tuple[float, str]] = deque(maxlen=MOST_GUESSES)

    def must_wait(self, address: str, now: float) -> bool:
        recent = [guesser for at, guesser in self._wrong if at > now - WINDOW]
        return len(recent) >= MOST_GUESSES or recent.count(address) >= MOST_GUESSES_EACH

    def admit(self, guess: str, address: str, now: float) -> str | None:
        """Return a new ticket, if the guess is right. Tickets are signed, so there is no list of them to grow."""
        if self.code and not hmac.compare_digest("".join(guess.split()).encode(errors="replace"), self.code.encode()):
            self._wrong.append((now, address))
            return None
        return self._signed(secrets.token_hex(8))

    def is_valid(self, ticket: str) -> bool:
        return ticket.isascii() and hmac.compare_digest(ticket, self._signed(ticket.partition(".")[0]))

    def _signed(self, phone: str) -> str:
        return f"{phone}.{hmac.new(self._key, phone.encode(), 'sha256').hexdigest()}"
