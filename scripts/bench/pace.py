"""How long a family that has played before waits for a fuse, with the real voice and ear and synthetic players."""

import argparse
import statistics
from contextlib import closing
from random import Random

from companion.family.family import Family
from companion.games.options import Options
from companion.hearing.ear import Ear
from companion.host.dialogue.luck import Luck
from companion.host.dialogue.stage import Stage
from companion.host.host import Host
from companion.host.lobby.lobby import Lobby
from companion.messages import events
from companion.messages.effects import Cue, Effect, Say, Sound
from companion.messages.records import Record
from companion.rehearsal.simulated_room import SimulatedRoom
from companion.sentences.classifier import load_classifier
from companion.voice.cache import SpeechCache
from companion.words.lexicon import load_lexicon
from scripts.bench.common import add_engine_flags, engine_of, the_boxs_voice
from tests.rig.table import Table
from tests.rig.voices import spoken

FAMILY = ("Ann", "Bob", "Grandma", "Sam")
REACTION = 0.4  # seconds from the end of a question to its answer
THINKING = (1.5, 6.0)  # seconds for a word
LONGEST_GAME = 1800


def an_earlier_evening(*, has_a_child: bool) -> list[Record]:
    """So that the box has news to greet them with. A child who cannot read is the youngest, and starts."""
    table = Table("bomb", FAMILY, cards=1)
    table.say(f"{FAMILY[0]} can't read" if has_a_child else "the score")
    while not table.game.winner:
        table.press()
        table.wait(130)
    records: list[Record] = table.store
    return records


class Evening:
    """One game. Players hear out every line, and answer aloud."""

    def __init__(self, ear: Ear, speech_cache: SpeechCache, seed: int, *, transcribe: bool) -> None:
        family = Family(an_earlier_evening(has_a_child=seed % 2 == 1))
        options = family.over_the_settings(Options())
        self._stage, self._random = (
            Stage(load_lexicon(), load_classifier(), options, Luck(Random(seed)), family),
            Random(seed),
        )
        self._lobby, self._transcribe = Lobby(self._stage), transcribe
        self._studio = SimulatedRoom(Host(self._stage, self._lobby.open), ear, speech_cache, [self._note])
        self.lit, self.banged = list[float](), list[float]()
        self.idle: dict[float, float] = {}  # by bang: how long the box waited for a player who was still thinking
        self._quiet_at = 0.0

    def play(self) -> None:
        self._studio.loop.start()
        self._answer("play pass the bomb")
        self._answer("yes")
        match = self._lobby.match
        while not match.state.winner:
            assert self._studio.loop.now < LONGEST_GAME, "the game is stuck"
            if self.banged and not self._stage.speech.is_speaking:
                self.idle.setdefault(self.banged[-1], self._studio.loop.now - self._quiet_at)
            self._answer("ready")
            self._studio.wait(1)
            self._studio.wait_for_the_box()
            while match.state.round:
                assert self._studio.loop.now < LONGEST_GAME, "the round is stuck"
                self._studio.wait(self._random.uniform(*THINKING))
                if len(self._stage.scenes) > 1:  # a word was misheard as "wait"
                    self._answer("carry on")
                elif match.state.round:
                    self._studio.speak(spoken(self._random.choice(match.ideas(20) or ["um"])))

    def gaps(self) -> dict[float, float]:
        """The seconds to the next fuse, by bang."""
        between_rounds = (bang for bang in self.banged if bang < self.lit[-1])
        return {bang: min(at for at in self.lit if at > bang) - bang for bang in between_rounds}

    def _answer(self, text: str) -> None:
        self._studio.wait_for_the_box()
        self._studio.wait(REACTION)
        self._studio.speak(spoken(text))
        self._studio.wait(0.5)

    def _note(self, effect: Effect) -> None:
        now = self._studio.loop.now
        self.lit += [now] * isinstance(effect, events.FuseLit)
        self.banged += [now] * (effect == Sound(Cue.BANG))
        if isinstance(effect, events.Quiet):
            self._quiet_at = now
        if self._transcribe and isinstance(effect, Say):
            print(f"{now:6.1f}  {effect.text}")


def report(title: str, waits: list[float]) -> None:
    print(f"{title}: {statistics.mean(waits):.1f} s on average, {max(waits):.1f} s at most, of {len(waits)}")


def main() -> None:
    parser = add_engine_flags(argparse.ArgumentParser(description=__doc__))
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--transcript", action="store_true")
    flags = parser.parse_args()
    engine, starts, gaps, prompt_gaps = engine_of(flags), list[float](), list[float](), list[float]()
    with closing(the_boxs_voice()) as speech_cache:
        for seed in range(flags.games):
            (evening := Evening(Ear(engine), speech_cache, seed, transcribe=flags.transcript)).play()
            starts.append(evening.lit[0])
            gaps += evening.gaps().values()
            prompt_gaps += (gap - evening.idle.get(bang, 0) for bang, gap in evening.gaps().items())
    report('from "Hello" to the first fuse', starts)
    report("from a bang to the next fuse", gaps)
    report("the same, less the time that a player went on thinking after the bang", prompt_gaps)


if __name__ == "__main__":
    main()
