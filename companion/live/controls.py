"""What the settings page does to the running box."""

import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from companion.devices.screen.address import Address
from companion.english import settings as lines
from companion.live import backup
from companion.live.devices import Devices
from companion.live.loop import Loop
from companion.live.parts import describe_parts
from companion.live.screens import ScreenSwitch
from companion.messages import Json
from companion.messages.effects import Cue, Effect, PressAnswered, PressOutcome, Sound
from companion.messages.inputs import PressWanted, Purpose, Reconfigured, SampleWanted
from companion.settings import form, lists
from companion.settings.configuration import Configuration
from companion.settings.keys import Settings, changed
from companion.support.errors import UserError
from companion.support.paths import state_folder
from companion.validation import values
from companion.words.spelling import letters

LONGEST_WAIT_FOR_A_PRESS = 60.0  # seconds; the host gives up well before

Result = TypeVar("Result")


class BoxControls:
    def __init__(
        self,
        configuration: Configuration,
        devices: Devices,
        screens: ScreenSwitch,
        loop: Loop,
        take_up_the_backup: Callable[[], list[str]],
    ) -> None:
        self._configuration, self._devices, self._screens, self._loop = configuration, devices, screens, loop
        self._take_up_the_backup = take_up_the_backup
        self._thread = ThreadPoolExecutor(1, "controls")
        self._press: Future[PressOutcome] | None = None  # that the host is asking for

    def in_turn(self, job: Callable[..., Result], *arguments: Any) -> Future[Result]:
        return self._thread.submit(job, *arguments)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.apply(PressAnswered(PressOutcome.NOT_PRESSED))

    # The button

    def ask_for_a_press(self, purpose: Purpose) -> Future[PressOutcome]:
        """The host's answer goes to whoever asked first. It refuses both if another asks meanwhile."""
        answer = Future[PressOutcome]()

        def ask() -> None:
            if self._press:
                _settle(answer, PressOutcome.BUSY)
            else:
                self._press = answer
            self._loop.post(PressWanted(time.monotonic(), purpose))

        self._loop.call_soon(ask)
        return answer

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, PressAnswered) and self._press:
            _settle(self._press, effect.outcome)
            self._press = None

    # Settings

    def overview(self) -> Json:
        return self._overview(self._screens.address)

    def _overview(self, screen: Address | None) -> Json:
        in_force, spellings = self._loop.call(self._in_force)
        return {
            "sections": form.sections(replace(in_force, screen=screen), self._sound_devices()),
            "names": [{"name": name, "spelling": spelling} for name, spelling in spellings.items()],
            "earlier": backup.earlier_backups(state_folder()),
        }

    def change(self, key: str, text: str | None) -> Json:
        """With no text, it goes back to the default. The devices try it first, and only what works is written."""
        before = self._configuration.current
        value = form.read(key, text, replace(before, screen=self._screens.address), self._sound_devices())
        after = changed(before, {key: value})
        target = form.target(key)
        if target == "screen":
            self._screens.check(after.screen)
        self._devices.change(after)
        try:
            self._prove_the_button(before, after)
            self._configuration.set(key, value)
        except UserError:
            self._devices.change(before)
            raise
        if target.startswith("options."):
            self._tell_the_host(target.removeprefix("options."))
        if target != "screen":
            return self.overview()
        overview = self._overview(after.screen)  # first, since the move closes the server that must send it
        self._loop.call_soon(self._screens.follow_the_setting)
        return overview

    def respell(self, name: str, spelling: str) -> None:
        name = values.name(name)
        self._configuration.respell(name, values.name(spelling) if spelling.strip() else "")
        self._devices.respell(self._configuration.current.voice.pronunciations)
        self._tell_the_host(respelt=name)

    def say_a_sample(self, name: str) -> None:
        self._loop.post(SampleWanted(time.monotonic(), name and values.name(name)))

    # The family's lists

    def read_list(self, name: str) -> Json:
        return lists.read(self._configuration.folder, name)

    def preview_list(self, name: str, text: str) -> Json:
        return lists.preview(name, text)

    def save_list(self, name: str, text: str, version: str) -> Json:
        self._tell_the_host(self._configuration.save_list(name, text, version))
        return self.read_list(name)

    # The parts

    def parts(self) -> Json:
        return describe_parts(self._devices, self._configuration, self._loop.faults)

    def level(self) -> float:
        return round(self._devices.level.now(), 1)

    def buzz(self) -> None:
        """The buzzer alone, if there is one, or the speaker would hide a dead one."""
        devices = self._devices
        if devices.panel and devices.panel.buzzer:
            self._loop.call_soon(lambda: devices.buzz(Cue.WIN))
        else:
            devices.announcer.apply(Sound(Cue.WIN))

    # Backups

    def back_up(self, earlier: str) -> bytes:
        if earlier:
            return backup.read_earlier_backup(state_folder(), earlier)
        return backup.back_up(state_folder(), self._configuration.file)

    def restore(self, data: bytes) -> Json:
        summary = backup.prepare_to_restore(data, state_folder(), self._configuration)
        left_out = self._loop.call(self._take_up_the_backup)
        self._loop.call_soon(lambda: self.apply(PressAnswered(PressOutcome.NOT_PRESSED)))  # that host has gone
        notes = [summary["note"], lines.not_written(left_out)]
        try:
            self._devices.change(self._configuration.current)  # only the voice can differ
        except UserError as error:
            notes.append(f"{lines.VOICE_KEPT}: {error}")
        return {**summary, "note": " ".join(filter(None, notes))}

    def _in_force(self) -> tuple[Settings, dict[str, str]]:
        """The settings, with whatever the table has asked for over them; and how each name is said."""
        stage, current = self._loop.host.stage, self._configuration.current
        given = (*current.voice.pronunciations, *stage.family.pronunciations)
        spellings = {letters(name): spelling for name, spelling in given}
        names = {letters(name): name for name in (*dict(given), *stage.known_names)}
        settings = replace(current, options=stage.next_options)
        return settings, {name: spellings.get(key, "") for key, name in sorted(names.items())}

    def _sound_devices(self) -> dict[str, list[str]]:
        microphone, speaker = self._devices.listener.microphone, self._devices.announcer.speaker
        return {"hearing.microphone": microphone.names(), "voice.speaker": speaker.names()}

    def _prove_the_button(self, before: Settings, after: Settings) -> None:
        """With the wrong pin, nobody could ever open the settings again."""
        if after.pins.button != before.pins.button and self._devices.panel:
            outcome = self.ask_for_a_press(Purpose.TEST).result(LONGEST_WAIT_FOR_A_PRESS)
            if outcome is not PressOutcome.PRESSED:
                raise UserError(lines.BUTTON_BUSY if outcome is PressOutcome.BUSY else lines.WRONG_PIN)

    def _tell_the_host(self, *options: str, respelt: str = "") -> None:
        news = Reconfigured(time.monotonic(), self._configuration.in_the_file.options, frozenset(options), respelt)
        self._loop.post(news)


def _settle(answer: Future[PressOutcome], outcome: PressOutcome) -> None:
    with suppress(InvalidStateError):  # the phone has stopped waiting
        answer.set_result(outcome)
