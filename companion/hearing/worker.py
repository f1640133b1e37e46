"""The recogniser's process. It is sent the engine to open, and then sound."""

import ctypes
import time

from companion.errors import UserError
from companion.hearing.ear import Ear
from companion.hearing.engine import open_engine
from companion.host.effects import Listen, Ticking
from companion.soundcard.conversion import Converter
from companion.soundcard.messages import Captured
from companion.voice.mixer import Played
from companion.words.lexicon import load_lexicon
from companion.workers import parent

TRIM_EVERY = 2.0  # seconds
_LIBC = ctypes.CDLL(None)


def _give_back_memory() -> None:
    """glibc would keep the tens of megabytes that taking out an echo needs for a moment."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)


def main() -> None:
    with parent() as connection:
        name, model = connection.recv()
        try:
            ear = Ear(open_engine(name, model, load_lexicon()))
        except UserError as error:
            connection.send(error)
            return
        connection.send("ready")
        converter, trimmed_at = Converter(), 0.0
        while True:
            match message := connection.recv():
                case Listen():
                    ear.listen(message)
                case Ticking(on):
                    ear.fuse_is_burning = on
                case Played():
                    ear.played(message)
                case Captured():
                    for news in ear.feed(*converter.convert(message), behind=time.monotonic() - message.ends_at):
                        connection.send(news)
                    if message.ends_at > trimmed_at + TRIM_EVERY:
                        trimmed_at = message.ends_at
                        _give_back_memory()


if __name__ == "__main__":
    main()
