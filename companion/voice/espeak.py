"""The synthesiser's process. It is sent (text, voice, speed, path), writes a WAV, and replies with any error.

pyttsx3 loses phrases and settings when hurried, so each step waits for the last.
"""

import threading
import time

import pyttsx3

from companion.workers import parent

AFTER_INIT, BETWEEN_PHRASES = 0.2, 0.02


def main() -> None:
    with parent() as connection:
        engine = pyttsx3.init()
        finished, errors = threading.Event(), []
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.connect("error", lambda exception, **_: errors.append(str(exception)))
        time.sleep(AFTER_INIT)
        while True:
            text, voice, speed, path = connection.recv()
            errors.clear()
            finished.clear()
            engine.setProperty("voice", voice)
            engine.setProperty("rate", speed)
            engine.save_to_file(text, path)
            engine.runAndWait()
            finished.wait()
            connection.send(errors[0] if errors else None)
            time.sleep(BETWEEN_PHRASES)


if __name__ == "__main__":
    main()
