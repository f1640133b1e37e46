"""One intention, one move: a press, tap or word belongs to the turn or question in which it was made.

Invariants:
- Every move begins a new turn. A tap that names an earlier turn is dropped.
- The button and the phones are blocked for a moment after any move or tap, and a spoken command after itself.
- A wait for the button is reported only once it is free, so a press made on that report counts.
"""

import math
from dataclasses import dataclass

from companion.messages.inputs import ByHand, Hold, Press

# In seconds.
DOUBLE_TAP = 0.8  # a child's takes up to 0.7
IN_CHORUS = 0.4  # a command begun this soon after itself is someone joining in


@dataclass
class Clock:
    now: float = 0.0  # only the host sets it


class TurnGuard:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.longest_block = math.inf  # a script has no fingers, and sets it to nothing
        self.turn, self.scene_began = 0, -math.inf
        self.active_at = 0.0  # when the table last did anything that counted, or the box last spoke
        self.button_down_at = math.inf  # infinity while it is up
        self.free_at = self._holds_free_at = -math.inf
        self.wants_button = False  # a wait for the button is still to be reported
        self._obeyed_at: dict[str, float] = {}  # by intent

    def block_hands(self, seconds: float = DOUBLE_TAP) -> None:
        """Drops presses and taps for that long. A hold still counts, since it only asks for the menu."""
        self.free_at = max(self.free_at, self._clock.now + min(seconds, self.longest_block))

    def new_turn(self, block: float = DOUBLE_TAP) -> None:
        self.turn += 1
        self.block_hands(block)

    def new_scene(self, block: float = DOUBLE_TAP) -> None:
        """Begins a turn in which a hold may mean something new, so holds are blocked too."""
        self.new_turn(block)
        self.scene_began = self._clock.now
        self._holds_free_at = self.free_at
        self.wants_button = False

    def should_report_waiting(self) -> bool:
        """Whether to report now that the box is waiting for the button."""
        is_due = self.wants_button and self._clock.now >= self.free_at
        if is_due:
            self.wants_button = False
        return is_due

    def is_stale_or_double(self, hand: ByHand) -> bool:
        """Whether it was meant for a moment that has passed. Lines from the keyboard never are."""
        if hand.turn not in (None, self.turn):
            return True
        if isinstance(hand, Hold):
            return hand.at < self._holds_free_at
        return hand.at < self.free_at and (isinstance(hand, Press) or bool(hand.phone))

    def admit(self, intent: str, began: float) -> bool:
        """Whether to obey a command that began then, and not take it for a second voice asking the same."""
        if began < self._obeyed_at.get(intent, -math.inf) + IN_CHORUS:
            return False
        self._obeyed_at[intent] = self._clock.now
        return True
