"""Which voice speaks, and why."""

from dataclasses import replace

from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import AUTO, ESPEAK, PIPER, Voice, VoiceError


def open_voice(wanted: Voice) -> tuple[SpeechCache, str]:
    """Return the voice, ready to speak, and the reason for it. One that was asked for by name must work."""
    speech_cache = SpeechCache(wanted)
    return speech_cache, change_voice(speech_cache, wanted)


def change_voice(speech_cache: SpeechCache, wanted: Voice) -> str:
    """Return the reason for the voice that it now has."""
    if wanted.name != AUTO:
        _try(speech_cache, wanted)
        return "it was asked for by name"
    try:
        _try(speech_cache, replace(wanted, name=PIPER))
    except VoiceError as error:
        speech_cache.change(replace(wanted, name=ESPEAK))
        return str(error)
    return "it is the natural voice, and no other was asked for"


def _try(speech_cache: SpeechCache, voice: Voice) -> None:
    """If it does not work, the one before it stays."""
    before = speech_cache.from_settings
    speech_cache.change(voice)
    try:
        speech_cache.check_voice()
    except VoiceError:
        speech_cache.change(before)
        raise
