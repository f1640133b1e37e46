"""Turns the button's raw edges into presses and holds. It reads no clock."""

import math
from dataclasses import dataclass

from companion.messages.inputs import ButtonDown, Device, DeviceChanged, Hold, Input, Press

# In seconds.
HOLD = 0.8
BOUNCE = 0.06  # a release shorter than this is the contact bouncing
STUCK = 15.0


@dataclass(frozen=True)
class Edge:
    at: float
    down: bool
    at_power_on: bool = False  # found down, which is no gesture


class Gestures:
    """Tracks the button. Each gesture is dated from when the button went down."""

    def __init__(self) -> None:
        self._down_at: float | None = None
        self._up_at: float | None = None
        self._is_held = self._is_stuck = False

    @property
    def wake_at(self) -> float:
        if self._up_at is not None:
            return self._up_at + BOUNCE
        if self._down_at is None or self._is_stuck:
            return math.inf
        return self._down_at + (STUCK if self._is_held else HOLD)

    def edge(self, edge: Edge) -> list[Input]:
        inputs = self.advance(edge.at)
        if not edge.down:
            if self._down_at is not None and self._up_at is None:
                self._up_at = edge.at
        elif self._down_at is None:
            self._down_at, self._is_held = edge.at, edge.at_power_on
            if not edge.at_power_on:
                inputs.append(ButtonDown(edge.at))
        else:
            self._up_at = None
        return inputs

    def advance(self, now: float) -> list[Input]:
        inputs: list[Input] = []
        while self._down_at is not None and now >= self.wake_at:
            if self._up_at is not None:
                if not self._is_held:
                    inputs.append(Press(self._down_at))
                if self._is_stuck:
                    inputs.append(DeviceChanged(now, Device.BUTTON, working=True))
                self._down_at, self._up_at, self._is_stuck = None, None, False
            elif self._is_held:
                self._is_stuck = True
                inputs.append(DeviceChanged(now, Device.BUTTON, working=False))
            else:
                self._is_held = True
                inputs.append(Hold(self._down_at))
        return inputs
