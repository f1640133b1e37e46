"""Runs a host in virtual time."""

from collections.abc import Callable

from companion.host.effects import Effect, Say
from companion.host.host import Host
from companion.host.inputs import Input, Spoken, TimePassed


class Clockwork:
    """Stands in for the live loop. With an instant voice, each line is over as soon as it is begun."""

    def __init__(self, host: Host, apply: Callable[[Effect], None], *, instant_voice: bool = True) -> None:
        self.host, self.now = host, 0.0
        self._apply, self._instant_voice = apply, instant_voice

    def start(self) -> None:
        self._carry_out(self.host.start(self.now))

    def send(self, happening: Input) -> None:
        self._carry_out(self.host.handle(happening, self.now))

    def run_to(self, moment: float) -> None:
        """Let time pass. What falls due at that very moment waits, so that an input sent now comes first."""
        while (due := self.host.wake_at) < moment:
            self.now = max(self.now, due)
            self.send(TimePassed(self.now))
        self.now = max(self.now, moment)

    def _carry_out(self, effects: list[Effect]) -> None:
        for effect in effects:
            self._apply(effect)
        if self._instant_voice and (lines := [effect.line for effect in effects if isinstance(effect, Say)]):
            self.send(Spoken(self.now, lines[-1]))
