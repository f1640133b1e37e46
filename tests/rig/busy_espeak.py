"""The synthesiser's process as on a loaded machine, where a phrase waits in espeak's queue and can be cancelled."""

from threading import Timer
from unittest.mock import patch

from pyttsx3.drivers._espeak import Synth

from companion.voice import espeak

queue = []


def enqueue(*arguments, **options):
    queue.append(Timer(0.05, Synth, arguments, options))
    queue[-1].start()


def cancel():
    while queue:
        queue.pop().cancel()


if __name__ == "__main__":
    with patch.multiple("pyttsx3.drivers._espeak", Synth=enqueue, Cancel=cancel, IsPlaying=lambda: True):
        espeak.main()
