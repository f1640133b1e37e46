"""`companion say`."""

import logging
from argparse import Namespace
from contextlib import closing

from companion.cli.flags import valid_settings
from companion.diagnostics.speaking import Speaking
from companion.family.family import Family
from companion.family.store import Store
from companion.support.audio import write_sound
from companion.support.errors import UserError
from companion.support.paths import state_folder
from companion.voice.choice import open_voice
from companion.voice.synthesiser import SPEECH_RATE

LONGEST = 2000  # characters


def say(flags: Namespace) -> None:
    text = " ".join(flags.text)
    if not any(char.isalnum() for char in text):
        raise UserError("there are no words to say")
    if len(text) > LONGEST:
        raise UserError(f"the text is longer than the limit of {LONGEST} characters")
    settings, family = valid_settings(flags), Family(Store(state_folder()).records())
    options = family.over_the_settings(settings.options)
    if not flags.verbose:
        logging.getLogger("companion").setLevel(logging.ERROR)  # a missing speaker is reported once, as the error
    speech_cache, _ = open_voice(settings.voice)
    with closing(speech_cache):
        speech_cache.pronounce(family.pronunciations)
        speech_cache.set_pace(options.pace)
        sound = speech_cache.sound_of_line(text)  # first, so that a voice that fails is reported
        if flags.output:
            write_sound(flags.output, sound, SPEECH_RATE)
            return
        with Speaking(speech_cache, settings.speaker, options.volume) as audio:
            audio.say(text)
            if not audio.speaker.working:
                raise UserError(f"there is no speaker ({audio.speaker.fault}); --output FILE.wav saves it instead")
