"""The lines that the box has queued, and how far the voice has got."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.messages import events
from companion.messages.effects import Effect, Hush, Say


@dataclass
class Line:
    number: int
    must_be_heard: bool = False  # the button does not cut it short
    is_long: bool = False
    was_cut: bool = False


class Speech:
    def __init__(self, do: Callable[[Effect], None]) -> None:
        self._do = do
        self._queue: list[Line] = []
        self.latest = Line(0)

    @property
    def is_speaking(self) -> bool:
        return bool(self._queue)

    @property
    def must_be_heard(self) -> bool:
        return any(line.must_be_heard for line in self._queue)

    @property
    def is_explaining(self) -> bool:
        return any(line.is_long for line in self._queue)

    def count_on_from(self, earlier: "Speech") -> None:
        """The voice outlives a host, and drops any line with a number that it has been told to hush."""
        self.latest = Line(earlier.latest.number)

    def has_reached(self, line: Line) -> bool:
        return not self._queue or self._queue[0].number >= line.number

    def say(self, *sentences: str, must_be_heard: bool = False, is_long: bool = False) -> None:
        if text := " ".join(filter(None, sentences)):
            self.latest = Line(self.latest.number + 1, must_be_heard, is_long)
            self._queue.append(self.latest)
            self._do(Say(text, self.latest.number))

    def hush(self) -> None:
        if self._queue:
            self._do(Hush())
        while self._queue:
            self._queue.pop().was_cut = True

    def spoken(self, number: int) -> None:
        if self._queue and number >= self.latest.number:
            self._do(events.Quiet())
        self._queue = [line for line in self._queue if line.number > number]
