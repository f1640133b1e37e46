"""`companion play`: opens every device, joins them to the host, and closes them whatever happens."""

import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random
from uuid import uuid4

from companion.devices.panel.gpio import Panel, pin_factory
from companion.devices.panel.keyboard import read_keyboard
from companion.family.family import Family
from companion.family.tally import Tally
from companion.hearing.engine import EngineName
from companion.hearing.listener import Listener
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.live import systemd
from companion.live.lock import only_copy
from companion.live.loop import Loop, Outlet
from companion.live.saving import Saver
from companion.messages.effects import Cue, Sound
from companion.messages.inputs import Device, DeviceChanged
from companion.settings.keys import Settings
from companion.support.errors import UserError
from companion.support.paths import cache_folder, state_folder
from companion.voice.announcer import Announcer
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import Accent
from companion.words.lexicon import load_lexicon

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def _on_stop(stop: Callable[[], object]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop())


class Box:
    def __init__(self, settings: Settings, *, headless: bool) -> None:
        self.loop = Loop()
        self._settings = replace(settings, options=replace(settings.options, stay_on=headless))
        self._headless = headless
        self._devices = ExitStack()

    def report_mistake(self, mistake: str) -> None:
        """With no screen to refuse on, the box says that the settings are wrong and plays on."""
        log.error("%s", mistake)
        self.loop.post(DeviceChanged(time.monotonic(), Device.SETTINGS, working=False))

    def play(self, game: str | None, players: Sequence[str], displays: Sequence[Outlet]) -> None:
        _on_stop(sys.exit)  # until there is a loop to stop
        with only_copy(state_folder()), self._devices:
            listener = self._open_listener(self._settings)
            panel = self._open_panel()
            announcer = self._open_announcer()
            saver = self._devices.enter_context(closing(Saver(state_folder(), self._settings.folder, self.loop.post)))
            family = Family(saver.records(), today=lambda: str(date.today()), new_id=lambda: uuid4().hex)
            stage = Stage(load_lexicon(), self._settings.options, Luck(Random()), family)
            lobby = Lobby(stage)
            screen = self._open_screen(stage)
            listener = self._ready(listener)
            announcer.overhear, listener.on_lag = listener.overhear, announcer.allow_for
            announcer.speaker.known.wait()
            outlets = [
                saver.apply,
                *([panel.apply] if panel else []),
                announcer.apply,
                listener.apply,
                *screen,
                *displays,
            ]
            read_keyboard(self.loop.post)
            _on_stop(self.loop.stop)
            systemd.notify("READY=1")
            watchdog = systemd.Watchdog()
            self.loop.run(Host(stage, partial(lobby.open, game, players)), outlets, watchdog)
            systemd.notify("STOPPING=1")

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not self._headless:
                raise
            self.report_mistake(str(error))

    def _open_listener(self, settings: Settings) -> Listener:
        listener = Listener(settings.engine, settings.model, settings.microphone, self.loop.post)
        self._devices.callback(listener.stop)
        listener.start()
        return listener

    def _ready(self, listener: Listener) -> Listener:
        with self._forgiving():
            listener.wait_until_ready()
            return listener
        listener.stop()
        listener = self._open_listener(replace(self._settings, engine=EngineName.MOONSHINE, model=None))
        listener.wait_until_ready()
        return listener

    def _open_screen(self, stage: Stage) -> list[Outlet]:
        with self._forgiving():
            if self._settings.screen is not None:
                from companion.devices.screen.server import Screen  # most boxes need not pay for a web server

                screen = self._devices.enter_context(
                    closing(Screen(self._settings.screen, Tally(state_folder()), self.loop.post))
                )
                stage.invitation = screen.invitation
                if not self._headless:
                    screen.introduce(sys.stderr)
                return [screen.apply]
        return []

    def _open_speech_cache(self) -> SpeechCache:
        accent, folder = self._settings.accent, cache_folder() / "speech"
        if accent.voice != Accent.voice:
            with self._forgiving():
                speech_cache = self._devices.enter_context(closing(SpeechCache(accent, folder)))
                speech_cache.prove()
                return speech_cache
        return SpeechCache(replace(accent, voice=Accent.voice), folder)

    def _open_panel(self) -> Panel | None:
        try:
            if (factory := pin_factory()) is None:
                return None
            panel = Panel(self._settings.pins, factory, self.loop.post)
        except UserError as error:
            log.error("%s", error)
            self.loop.post(DeviceChanged(time.monotonic(), Device.PINS, working=False))
            return None
        self._devices.callback(panel.close)
        panel.apply(Sound(Cue.LIT))  # a sign of life, while the models load
        return panel

    def _open_announcer(self) -> Announcer:
        announcer = Announcer(self._open_speech_cache(), self._settings.speaker, self.loop.post)
        self._devices.callback(announcer.stop)
        announcer.start()
        return announcer
