"""The synthesiser's process. It is sent (text, voice, speed, path), writes a WAV, and replies with any error.

pyttsx3 loses phrases and settings when hurried, so each step waits for the last.
"""

import threading
import time
from typing import Any

import pyttsx3

from companion.workers import parent

AFTER_INIT, BETWEEN_PHRASES = 0.2, 0.02
TRIES = 3  # on a busy machine, pyttsx3 may cancel a change of speed that espeak has not yet reached


def voice_files(engine: Any) -> dict[str, str]:
    """By language. espeak's own command takes "en-gb", but its library knows that voice only as "gmw/en"."""
    voices = reversed(engine.getProperty("voices"))
    return {language.lower(): voice.id for voice in voices for language in voice.languages}


def main() -> None:
    with parent() as connection:
        engine = pyttsx3.init()
        finished, errors = threading.Event(), []
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.connect("error", lambda exception, **_: errors.append(str(exception)))
        files = voice_files(engine)
        time.sleep(AFTER_INIT)
        while True:
            text, voice, speed, path = connection.recv()
            errors.clear()
            language, plus, variant = voice.partition("+")
            for _ in range(TRIES):
                finished.clear()
                engine.setProperty("voice", files.get(language.lower().replace("_", "-"), language) + plus + variant)
                engine.setProperty("rate", speed)
                engine.save_to_file(text, path)
                engine.runAndWait()
                finished.wait()
                if errors or engine.getProperty("rate") == speed:
                    break
                time.sleep(BETWEEN_PHRASES)
            connection.send(errors[0] if errors else None)
            time.sleep(BETWEEN_PHRASES)


if __name__ == "__main__":
    main()
