"""The recogniser's process. It is sent the engine to open, and then sound."""

from companion.errors import UserError
from companion.hearing.ear import Ear
from companion.hearing.engine import open_engine
from companion.host.effects import Listen
from companion.soundcard.conversion import Converter
from companion.soundcard.messages import Captured
from companion.voice.mixer import Played
from companion.words.lexicon import load_lexicon
from companion.workers import parent


def main() -> None:
    with parent() as connection:
        name, model = connection.recv()
        try:
            ear = Ear(open_engine(name, model, load_lexicon()))
        except UserError as error:
            connection.send(error)
            return
        connection.send("ready")
        converter = Converter()
        while True:
            match message := connection.recv():
                case Listen():
                    ear.listen(message)
                case Played():
                    ear.played(message)
                case Captured():
                    for news in ear.feed(*converter.convert(message)):
                        connection.send(news)


if __name__ == "__main__":
    main()
