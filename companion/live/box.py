"""`companion play`: opens every device, joins them to the host, and closes them whatever happens."""

import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import date
from functools import partial
from random import Random
from uuid import uuid4

from companion.devices.panel.keyboard import read_keyboard
from companion.devices.screen.address import Address
from companion.family.family import Family
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.live.backup import finish_restoring
from companion.live.controls import BoxControls
from companion.live.devices import Devices
from companion.live.faults import keeping_faults
from companion.live.loop import Loop, Outlet
from companion.live.process import notify_systemd, only_copy
from companion.live.saving import Saver
from companion.live.screens import ScreenSwitch
from companion.messages.effects import Hush, Ticking
from companion.messages.inputs import DeviceChanged
from companion.sentences.classifier import load_classifier
from companion.settings.configuration import Configuration
from companion.support.errors import UserError
from companion.support.memory import give_back_memory
from companion.support.paths import state_folder
from companion.words.lexicon import load_lexicon

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def _on_stop(stop: Callable[[], object]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop())


class Box:
    def __init__(
        self, configuration: Configuration, listen: Callable[[Address], socket.socket], *, headless: bool
    ) -> None:
        self._loop = Loop()
        self._configuration, self._headless = configuration, headless
        self._screens = ScreenSwitch(configuration, state_folder(), self._loop.post, listen, has_terminal=not headless)

    def play(self, game: str | None, players: Sequence[str], displays: Sequence[Outlet]) -> None:
        _on_stop(sys.exit)  # until there is a loop to stop
        configuration, loop = self._configuration, self._loop
        with only_copy(state_folder()), keeping_faults(), closing(loop), ExitStack() as opened:
            with suppress(UserError):  # it has been logged
                finish_restoring(state_folder(), configuration)  # if a power cut interrupted that
            devices = Devices(configuration.current, loop, opened, headless=self._headless)
            for mistake in configuration.mistakes:
                devices.report_fault(mistake)
            self._saver = opened.enter_context(closing(Saver(state_folder(), configuration.folder, loop.post)))
            stage = self._set_the_stage()
            controls = BoxControls(configuration, devices, self._screens, loop, self._take_up_the_backup)
            self._screens.controls = opened.enter_context(closing(controls))
            opened.callback(self._screens.close)
            with devices.mistakes_reported_if_headless():
                self._screens.start()
            stage.screens = self._screens.status
            devices.wait_until_ready()
            read_keyboard(loop.post)
            _on_stop(loop.stop)
            give_back_memory()
            notify_systemd("READY=1")
            outlets = [self._saver.apply, devices.apply, self._screens.apply, controls.apply, *displays]
            loop.run(Host(stage, partial(Lobby(stage).open, game, players)), outlets)
            notify_systemd("STOPPING=1")

    def _set_the_stage(self) -> Stage:
        family = Family(self._saver.records(), today=lambda: str(date.today()), new_id=lambda: uuid4().hex)
        options = self._configuration.options_for(family, stay_on=self._headless)
        return Stage(load_lexicon(), load_classifier(), options, Luck(Random()), family)

    def _take_up_the_backup(self) -> list[str]:
        """Begins a new evening with the restored family. Returns the files that could not be restored."""
        before = self._loop.host.stage
        with self._saver.changing_the_family():
            left_out = finish_restoring(state_folder(), self._configuration)
        stage = self._set_the_stage()
        stage.screens = self._screens.status
        stage.speech.count_on_from(before.speech)
        faults = [DeviceChanged(time.monotonic(), device, working=False) for device in before.health.faults]
        self._loop.carry_out([Hush(), Ticking(on=False)])
        self._loop.begin(Host(stage, Lobby(stage).open), faults)
        return left_out
