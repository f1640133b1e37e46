"""One intention, one move: a press, tap or word belongs to the turn or question in which it was made.

Invariants:
- Every move begins a new turn. A tap that names an earlier turn is dropped.
- The button and the phones are barred for a moment after any move or tap, and a spoken command after itself.
- A wait for the button is reported only once it is free, so a press made on that report counts.
"""

import math
from dataclasses import dataclass

from companion.messages.inputs import ByHand, Hold, Press

SLIP = 0.8  # seconds; a child's double tap takes up to 0.7
IN_CHORUS = 0.4  # seconds; a command begun this soon after itself is someone joining in
MEMORY = 10.0  # seconds; a slow ear may report a command this long after it was said


@dataclass
class Clock:
    now: float = 0.0  # only the host sets it


class Floor:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.longest_slip = math.inf  # a script has no fingers, and sets it to nothing
        self.turn, self.scene_began = 0, -math.inf
        self.active_at = 0.0  # when the table last did anything that counted, or the box last spoke
        self.button_down_at = math.inf  # while it is up
        self.free_at = self._holds_from = -math.inf
        self._barred_until: dict[str, float] = {}
        self.wants_button = False  # a wait for the button is still to be reported

    def new_turn(self, slip: float = SLIP) -> None:
        """A hold still counts, since it only asks for the menu."""
        self.turn += 1
        self.bar_hands(slip)

    def bar_hands(self, slip: float = SLIP) -> None:
        self.free_at = max(self.free_at, self._clock.now + min(slip, self.longest_slip))

    def new_scene(self, slip: float = SLIP) -> None:
        self.new_turn(slip)
        self.scene_began, self._holds_from, self.wants_button = self._clock.now, self.free_at, False

    def take_wait(self) -> bool:
        is_due = self.wants_button and self._clock.now >= self.free_at
        self.wants_button &= not is_due
        return is_due

    def is_stale(self, tap: ByHand) -> bool:
        return tap.turn not in (None, self.turn)

    def is_slip(self, gesture: ByHand) -> bool:
        if isinstance(gesture, Hold):
            return gesture.at < self._holds_from
        return gesture.at < self.free_at and (isinstance(gesture, Press) or bool(gesture.phone))

    def is_doubled(self, request: str, began: float) -> bool:
        return began < self._barred_until.get(request, -math.inf)

    def note(self, request: str) -> None:
        """An intent has been obeyed."""
        self._barred_until = {name: at for name, at in self._barred_until.items() if at > self._clock.now - MEMORY}
        self._barred_until[request] = self._clock.now + IN_CHORUS
