"""`companion doctor`: tries each part in turn, and says how to mend what fails."""

import queue
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.devices.panel.gestures import Edge
from companion.devices.panel.gpio import Panel, Pins, pin_factory
from companion.devices.soundcard.device import SoundDevice
from companion.diagnostics.sound_check import SoundCheck, level_advice
from companion.english.patterns import counted
from companion.family.store import Store
from companion.hearing.engine import EngineName
from companion.hearing.listener import check_engine
from companion.messages.effects import Cue, Sound
from companion.messages.records import SavedGame
from companion.settings.keys import Settings
from companion.support.errors import UserError
from companion.support.loudness import SILENT, decibels
from companion.support.paths import state_folder
from companion.voice.cache import SpeechCache
from companion.voice.choice import open_voice
from companion.voice.synthesiser import Voice

LISTEN_SECONDS, BUTTON_SECONDS = 3, 10
METER_WIDTH, METER_FLOOR = 30, -60


@dataclass(frozen=True)
class Finding:
    part: str
    text: str
    cure: str = ""  # only a fault has one
    public: str = ""  # what `report` may show: never a name, a path or an error's own words

    @property
    def status(self) -> str:
        return "FAULT" if self.cure else "ok"


def examine(settings: Settings, file: Path, mistakes: Sequence[str]) -> Iterator[Finding]:
    yield from (Finding("settings", mistake, "Correct that line, or delete it.") for mistake in mistakes)
    if not mistakes:
        yield Finding("settings", f"{file}{'' if file.exists() else ' is absent, so the defaults apply'}")
    yield from (Finding("settings", warning) for warning in settings.warnings)
    yield _storage(state_folder())
    yield from (_model(engine, settings) for engine in EngineName)
    speech_cache, finding = try_voice(settings.voice)
    yield finding
    with SoundCheck(settings, speech_cache) as audio:
        yield _speaker(audio)
        yield _microphone(audio)
    yield from _panel(settings.pins)


def instruct(text: str) -> None:
    print(f"{'':18}{text}", file=sys.stderr, flush=True)


def _plain(part: str, text: str, cure: str = "") -> Finding:
    """Return a finding whose text has nothing personal in it."""
    return Finding(part, text, cure, public=text)


def _storage(folder: Path) -> Finding:
    damage: list[str] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(1 << 16))
        games = sum(isinstance(record, SavedGame) for record in Store(folder, damage.append).records())
        if damage:
            return Finding("storage", damage[0], f"Start the box. It will keep {counted(games, 'game')}.")
        return Finding("storage", f"{counted(games, 'game')} in {folder}")
    except OSError as error:
        return Finding("storage", f"{folder}: {error.strerror}", "Free some space, or make the folder writable.")
    except UserError as error:
        return Finding("storage", str(error), "Upgrade if it is newer; otherwise check the disk.")


def _model(engine: EngineName, settings: Settings) -> Finding:
    in_use = engine is settings.engine
    try:
        check_engine(engine, settings.model_for(engine))
    except UserError as error:
        if in_use:
            return Finding(engine.value, str(error), "Put hearing.model right, or run ./setup.sh again.")
        return Finding(engine.value, f"not in use: {error}", public="does not load, and is not in use")
    return _plain(engine.value, "loads, and is in use" if in_use else "loads, but is not in use")


def try_voice(wanted: Voice) -> tuple[SpeechCache, Finding]:
    """Also returns a voice for the checks that follow."""
    try:
        speech_cache, reason = open_voice(wanted)
        if not speech_cache.can_synthesise:  # the fallback voice has not been tried yet
            speech_cache.check_voice()
    except UserError as error:
        cure = "Run ./setup.sh again, and check voice.name against `espeak-ng --voices=en`."
        return SpeechCache(Voice()), Finding("voice", str(error), cure)
    voice = speech_cache.voice
    speaking = f"Piper's {voice.piper_model.stem}" if voice.piper_model else f"espeak-ng's {voice.name}, by pyttsx3"
    return speech_cache, Finding("voice", f"{speaking}, because {reason}")


def _described(device: SoundDevice) -> str:
    assert device.opened is not None
    others = f" (others: {', '.join(device.opened.others)})" if device.opened.others else ""
    return f"{device.opened.name} {_unnamed(device)}{others}"


def _unnamed(device: SoundDevice) -> str:
    assert device.opened is not None
    return f"at {device.opened.rate} Hz, chosen because {device.opened.why}"


def _absent(part: str, device: SoundDevice, key: str) -> Finding:
    cure = f"Plug it in, or set {key} to part of its name. Your user must be in the group audio."
    return Finding(part, device.fault, cure, public="none would open")


def _speaker(audio: SoundCheck) -> Finding:
    if not audio.speaker.working:
        return _absent("speaker", audio.speaker, "voice.speaker")
    instruct("You should hear my voice now. If not, turn it up with alsamixer, or set voice.speaker.")
    audio.say("This is my voice. Now say a few words.")
    return Finding("speaker", _described(audio.speaker), public=_unnamed(audio.speaker))


def _microphone(audio: SoundCheck) -> Finding:
    peak = SILENT
    if audio.microphone.working:
        instruct("Say a few words, from where you will sit.")
        for block, _ in audio.record(LISTEN_SECONDS, after=0.5):
            peak = max(peak, decibels(block))
            if sys.stderr.isatty():
                print(f"{'':18}{meter(decibels(block))}", end="\r", file=sys.stderr, flush=True)
    if not audio.microphone.working:
        return _absent("microphone", audio.microphone, "hearing.microphone")
    text = f"{meter(peak)} at most, from {_described(audio.microphone)}"
    public = f"heard {peak:.0f} dB at most, {_unnamed(audio.microphone)}"
    return Finding("microphone", text, level_advice(peak), public)


def meter(level: float) -> str:
    bars = round(METER_WIDTH * min(1, max(0, 1 - level / METER_FLOOR)))
    return f"[{'#' * bars:{METER_WIDTH}}] {level:4.0f} dB"


def _panel(pins: Pins) -> Iterator[Finding]:
    edges: queue.SimpleQueue[Edge] = queue.SimpleQueue()
    try:
        if (factory := pin_factory()) is None:
            yield _plain("button", "no GPIO here, so Enter is the button")
            yield _plain("buzzer", "no GPIO here, so the speaker makes its sounds")
            return
        panel = Panel(pins, factory, edges.put)
    except UserError as error:
        yield Finding("pins", str(error), "Run ./setup.sh again, log in afresh, and stop any other copy.")
        return
    with closing(panel):
        panel.apply(Sound(Cue.WIN))
        if panel.buzzer is not None:
            instruct('The buzzer should play four notes. If it only clicks, set pins.buzzer_kind = "passive".')
            instruct("If it is silent, check its wiring against hardware/wiring.svg.")
        yield _plain("buzzer", f"driven on GPIO {pins.buzzer}" if panel.buzzer else "none; the speaker stands in")
        instruct("Press the button.")
        yield _button(edges, pins.button)


def _button(edges: queue.SimpleQueue[Edge], pin: int) -> Finding:
    is_down = False
    try:
        while edges.get(timeout=BUTTON_SECONDS).down:
            is_down = True
    except queue.Empty:
        if is_down:
            return _plain("button", "stuck down", "Free it. On a four-legged switch, use legs at opposite corners.")
        return _plain("button", "no press seen", f"Wire it between GPIO {pin} and ground, or set pins.button.")
    return _plain("button", f"pressed and released on GPIO {pin}")
