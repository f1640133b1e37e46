"""How each part of the running box is doing, for the settings page. `companion doctor` needs the box stopped."""

from collections.abc import Collection

from companion.devices.soundcard.device import SoundDevice
from companion.english import settings as lines
from companion.live.devices import Devices
from companion.live.faults import recent_faults
from companion.messages import Json
from companion.messages.inputs import Device
from companion.settings.configuration import Configuration


def describe_parts(devices: Devices, configuration: Configuration, faults: Collection[Device]) -> Json:
    pins, has_pins = configuration.current.pins, devices.panel is not None
    has_buzzer = devices.panel is not None and devices.panel.buzzer is not None
    voice = devices.speech_cache.voice.name
    when_working = {
        Device.MICROPHONE: _sound_device(devices.listener.microphone),
        Device.SPEAKER: _sound_device(devices.announcer.speaker),
        Device.RECOGNISER: devices.listener.engine.value,
        Device.VOICE: lines.because(lines.VOICES.get(voice, voice), devices.why_this_voice),
        Device.BUTTON: lines.on_pin(pins.button) if has_pins else lines.NO_PINS,
        Device.PINS: lines.on_pin(pins.buzzer) if has_buzzer else lines.NO_BUZZER,
        Device.STORAGE: lines.SAVING,
    }
    parts = [_part(device, text, is_working=device not in faults) for device, text in when_working.items()]
    parts += [_part(Device.SETTINGS, mistake, is_working=False) for mistake in configuration.mistakes]
    return {"parts": parts, "faults": recent_faults()}


def _part(device: Device, text: str, *, is_working: bool) -> Json:
    is_described = is_working or device in (Device.MICROPHONE, Device.SPEAKER, Device.SETTINGS)
    cure = "" if is_working else lines.CURES[device]
    return {"part": lines.PARTS[device], "text": text if is_described else "", "cure": cure}


def _sound_device(device: SoundDevice) -> str:
    return lines.because(device.opened.name, device.opened.why) if device.working and device.opened else device.fault
