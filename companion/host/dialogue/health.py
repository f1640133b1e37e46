"""Which devices have failed, and how far behind the table the ear is."""

from companion.messages.inputs import Device, DeviceChanged, HeardUpTo

EAR = frozenset({Device.MICROPHONE, Device.RECOGNISER})
VOICE = frozenset({Device.SPEAKER, Device.VOICE})


class Health:
    def __init__(self) -> None:
        self.faults: frozenset[Device] = frozenset()
        self.ear_seen_at = 0.0
        self._report: HeardUpTo | None = None  # None without a working ear

    def note_progress(self, report: HeardUpTo, now: float) -> None:
        # A report still on its way when the microphone failed would be the last, and hold up every bang.
        self._report = None if Device.MICROPHONE in self.faults else report
        self.ear_seen_at = now

    def note_change(self, change: DeviceChanged) -> bool:
        """Returns whether it is news."""
        if change.working == (change.device not in self.faults):
            return False
        self.faults ^= {change.device}
        self._report = None if change.device in EAR else self._report
        return True

    def may_yet_hear(self, finished_by: float) -> bool:
        """Whether the ear could still report speech that had finished by then."""
        return self._report is not None and self._report.at < finished_by

    def is_in_doubt(self, finished_by: float) -> bool:
        """Whether a word by then may yet be reported, found in talk, or prove to have been lost to a mute."""
        # It takes the speaker to show that the microphone is muted.
        since = self._report.doubted_since if self._report and not self.faults & VOICE else None
        return self.may_yet_hear(finished_by) or (since is not None and since < finished_by)
