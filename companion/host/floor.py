"""One intention, one move: a press, tap or word belongs to the turn or question in which it was made.

Invariants:
- Every move begins a new turn. A tap that names an earlier turn is dropped.
- The button is barred for a moment after a move, and a command is barred for a moment after itself.
- A wait for the button is reported only once it is free, so a press made on that report counts.
"""

import math
from dataclasses import dataclass

from companion.messages.inputs import ByHand, Press

SLIP = 0.4  # seconds; a finger that bounces, or two people reaching together


@dataclass
class Clock:
    now: float = 0.0  # only the host sets it


class Floor:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.turn, self.scene_began = 0, -math.inf
        self.button_down_at = math.inf  # while it is up
        self.free_at = self._holds_from = -math.inf
        self._last_command: dict[str, float] = {}
        self.is_inviting = False  # a wait for the button is still to be reported

    def new_turn(self, slip: float = SLIP) -> None:
        """A hold still counts, since it only asks for the menu."""
        self.turn += 1
        self.free_at = max(self.free_at, self._clock.now + slip)

    def new_scene(self, slip: float = SLIP) -> None:
        self.new_turn(slip)
        self.scene_began, self._holds_from, self.is_inviting = self._clock.now, self.free_at, False

    def invite(self) -> None:
        self.is_inviting = True

    def take_invitation(self) -> bool:
        is_due = self.is_inviting and self._clock.now >= self.free_at
        self.is_inviting &= not is_due
        return is_due

    def is_stale(self, tap: ByHand) -> bool:
        return tap.turn not in (None, self.turn)

    def is_slip(self, gesture: ByHand) -> bool:
        return gesture.at < (self.free_at if isinstance(gesture, Press) else self._holds_from)

    def is_doubled(self, name: str, began: float) -> bool:
        return name in self._last_command and began < self._last_command[name] + SLIP

    def note(self, *names: str) -> None:
        """A command was obeyed. Its names are its intent and its words, which may mean something else now."""
        self._last_command = dict.fromkeys(names, self._clock.now)
