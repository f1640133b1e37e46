"""The box's ear, voice, button and buzzer: opens them, and changes them while it runs."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from companion.devices.panel.gpio import Panel, Pins, pin_factory
from companion.hearing.engine import EngineName
from companion.hearing.listener import Listener, check_engine
from companion.live.loop import Loop
from companion.live.microphone import MicrophoneLevel
from companion.messages.effects import Cue, Effect, Listen, Sound
from companion.messages.inputs import Device, DeviceChanged
from companion.settings.keys import Settings
from companion.support.errors import UserError
from companion.support.paths import state_folder
from companion.voice.announcer import Announcer
from companion.voice.cache import SpeechCache
from companion.voice.choice import change_voice, open_voice
from companion.voice.synthesiser import AUTO, Voice

log = logging.getLogger(__name__)


class Devices:
    def __init__(self, settings: Settings, loop: Loop, closing: ExitStack, *, headless: bool) -> None:
        """The ear goes on loading until `wait_until_ready`."""
        self._loop, self._closing, self._headless = loop, closing, headless
        self._settings = settings
        self.panel: Panel | None = None
        self._pin_factory: object = None
        self._listen = Listen()
        self.level = MicrophoneLevel(state_folder(), loop.post)
        self.listener = self._open_listener(settings)
        closing.callback(self._close_panel)
        try:
            self._open_panel(settings.pins)
        except UserError as error:
            self.report_fault(str(error), Device.PINS)
        self.buzz(Cue.LIT)  # a sign of life, while the models load
        self.speech_cache, self.why_this_voice = self._open_voice(settings.voice)
        log.info("the voice is %s, because %s", self.speech_cache.voice.name, self.why_this_voice)
        self.announcer = Announcer(self.speech_cache, settings.speaker, loop.post)
        closing.callback(self.announcer.stop)
        self.announcer.start()

    def wait_until_ready(self) -> None:
        self._wait_for_the_ear()
        self.announcer.overhear, self.listener.on_lag = self.listener.overhear, self.announcer.allow_for
        self.announcer.speaker.known.wait()

    def apply(self, effect: Effect) -> None:
        if isinstance(effect, Listen):
            self._listen = effect
        if self.panel:
            self.panel.apply(effect)
        self.announcer.apply(effect)
        self.listener.apply(effect)
        self.level.apply(effect)

    def buzz(self, cue: Cue) -> None:
        if self.panel:
            self.panel.apply(Sound(cue))

    def change(self, new: Settings) -> None:
        """Takes up whatever differs. It may be slow, so it is not for the loop's own thread."""
        old = self._settings
        if new.voice != old.voice:
            self.why_this_voice = change_voice(self.speech_cache, new.voice)
        if (new.engine, new.model) != (old.engine, old.model):
            check_engine(new.engine, new.model)
            self.listener.change_engine(new.engine, new.model)
        if new.microphone != old.microphone:
            self.listener.microphone.choose(new.microphone)
        if new.speaker != old.speaker:
            self.announcer.speaker.choose(new.speaker)
        if new.pins != old.pins:
            self._loop.call(lambda: self._change_pins(old.pins, new.pins))
        self._settings = new

    def respell(self, pronunciations: tuple[tuple[str, str], ...]) -> None:
        self.speech_cache.change(replace(self.speech_cache.from_settings, pronunciations=pronunciations))
        self._settings = replace(self._settings, voice=replace(self._settings.voice, pronunciations=pronunciations))

    def report_fault(self, message: str, device: Device = Device.SETTINGS) -> None:
        """Log the fault and have the box say so, since it may have no screen to show it on."""
        log.error("%s", message)
        self._loop.post(DeviceChanged(time.monotonic(), device, working=False))

    @contextmanager
    def mistakes_reported_if_headless(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not self._headless:
                raise
            self.report_fault(str(error))

    def _open_listener(self, settings: Settings) -> Listener:
        listener = Listener(settings.engine, settings.model, settings.microphone, self._loop.post)
        listener.on_sound = self.level.note
        self._closing.callback(listener.stop)
        listener.start()
        return listener

    def _wait_for_the_ear(self) -> None:
        with self.mistakes_reported_if_headless():
            self.listener.wait_until_ready()
            return
        self.listener.stop()
        self.listener = self._open_listener(replace(self._settings, engine=EngineName.MOONSHINE, model=None))
        self.listener.wait_until_ready()

    def _open_voice(self, voice: Voice) -> tuple[SpeechCache, str]:
        with self.mistakes_reported_if_headless():
            return open_voice(voice)
        return open_voice(replace(voice, name=AUTO))

    def _open_panel(self, pins: Pins) -> None:
        self._pin_factory = self._pin_factory or pin_factory()
        if self._pin_factory:
            self.panel = Panel(pins, self._pin_factory, self._loop.post)

    def _close_panel(self) -> None:
        panel, self.panel = self.panel, None
        if panel:
            panel.close()

    def _change_pins(self, old: Pins, new: Pins) -> None:
        self._close_panel()
        try:
            self._open_panel(new)
            self._loop.post(DeviceChanged(time.monotonic(), Device.PINS, working=True))
        except UserError:
            self._open_panel(old)
            raise
        finally:
            if self.panel:
                self.panel.apply(self._listen)  # for its light
