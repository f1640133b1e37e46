"""`companion demo`: two synthetic players play a short game. Nothing tells the box what they said."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from random import Random

import numpy as np

from companion.devices.terminal import DIM, Terminal
from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.host.bomb.game import PASS_THE_BOMB
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.stage import Stage
from companion.host.fuse.match import FuseMatch
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages.inputs import Press
from companion.rehearsal.studio import Studio
from companion.support.audio import RATE, Samples, resample
from companion.support.paths import cache_folder
from companion.voice.cache import SpeechCache
from companion.voice.synthesiser import SPEECH_RATE, Accent, Synthesiser
from companion.words.lexicon import Lexicon

VOICES = {"Red": Accent("en-us+f2", 145), "Blue": Accent("en-gb-x-rp", 145)}
OPTIONS = Options(cards=3, fuse=(9, 15))
REPEATS, DITHERS = 0.15, 0.1  # the chance of each slip on a turn
STUCK = "I can't think of one"


class Demo:
    def __init__(self, ear: Ear, lexicon: Lexicon, terminal: Terminal, seed: int) -> None:
        self._terminal, self._random = terminal, Random(seed)
        self._players, self._box = Synthesiser(), SpeechCache(Accent(), cache_folder() / "speech")
        stage = Stage(lexicon, OPTIONS, Luck(Random(seed)))
        self._lobby = Lobby(stage)
        host = Host(stage, partial(self._lobby.open, PASS_THE_BOMB.id, tuple(VOICES)))
        self._studio = Studio(host, ear, self._box, [terminal.apply])

    def play(self) -> Samples:
        """Returns the game as the microphone heard it."""
        studio = self._studio
        with closing(self._players), closing(self._box):
            studio.clockwork.start()
            match = self._lobby.match
            assert isinstance(match, FuseMatch)
            while match.game.winner is None:
                studio.wait_for_the_box()
                studio.wait(self._random.uniform(0.5, 1.2))
                if match.game.round is not None:
                    self._take_turn(match)
                elif not studio.clockwork.host.stage.speech.is_speaking:
                    studio.clockwork.send(Press(studio.clockwork.now))
            studio.wait_for_the_box()
        return np.concatenate(studio.tape)

    def _take_turn(self, match: FuseMatch) -> None:
        said, now = next(self._ideas(match)), match.round
        self._terminal.write(f'  {now.holder} says "{said}"', DIM)
        self._studio.speak(0.6 * resample(self._players.render(said, VOICES[now.holder]), SPEECH_RATE, RATE))
        self._studio.wait(0.5)

    def _ideas(self, match: FuseMatch) -> Iterator[str]:
        if match.round.said and self._random.random() < REPEATS:
            yield self._random.choice(match.round.said)
        if self._random.random() < DITHERS:
            yield STUCK
        words = match.ideas(20)
        yield self._random.choice(words) if words else STUCK
