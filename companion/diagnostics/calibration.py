"""`companion calibrate`: which engine hears this voice best, on this microphone."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.diagnostics.workbench import TOO_LOUD, Workbench, decibels, level_advice
from companion.hearing.ear import Ear
from companion.hearing.engine import Engine, EngineName, open_engine
from companion.hearing.guess import Guess
from companion.messages.effects import Listen
from companion.messages.inputs import Heard
from companion.settings.keys import Settings
from companion.support.audio import Samples
from companion.support.errors import UserError
from companion.words.lexicon import Lexicon
from companion.words.spelling import letters

# Long and short, with a spread of sounds.
WORDS = (
    "window", "garden", "chocolate", "brick", "holiday", "yellow",
    "thunder", "family", "fish", "village", "morning", "elephant",
)  # fmt: skip
PATIENCE, TRIES = 6.0, 2  # seconds for each word, and askings
ECHO_FADES = 0.25  # seconds
FEWEST_WORDS = 8


@dataclass(frozen=True, order=True)
class Score:
    right: int  # words that it ranked first
    share: float  # the mean probability that it gave them, which settles a tie


class Recorder:
    """An engine that keeps the clip, so that each real one is tried on just what the ear would give it."""

    clip: Samples

    def expect(self, listen: Listen) -> None:
        pass

    def hear(self, clip: Samples) -> Guess:
        self.clip = clip
        return Guess({"word": 1.0})


def installed_engines(
    settings: Settings, lexicon: Lexicon, tell: Callable[[str], None]
) -> dict[EngineName, tuple[Engine, Path | None]]:
    engines = {}
    for name in EngineName:
        model = settings.model if name is settings.engine else None
        try:
            engines[name] = open_engine(name, model, lexicon), model
        except UserError as error:
            if name is settings.engine:
                raise
            tell(f"Leaving out {name.value}: {error}")
    return engines


def record_words(bench: Workbench, tell: Callable[[str], None]) -> dict[str, Samples]:
    if not bench.microphone.working:
        raise UserError(f"there is no microphone: {bench.microphone.fault}")
    ear = Ear(recorder := Recorder())
    ear.listen(Listen(answers=True))
    bench.say("Sit where you will play, and say each word after me.")
    clips = {}
    for number, word in enumerate(WORDS):
        for _ in range(TRIES):
            bench.say(f"{word}.")
            tell(f"Say: {word}")
            ear.reset()
            blocks = bench.record(PATIENCE, after=ECHO_FADES)
            if any(isinstance(news, Heard) for block, at in blocks for news in ear.feed(block, at)):
                clips[word] = recorder.clip
                break
        if number + 1 - len(clips) > len(WORDS) - FEWEST_WORDS or not clips:
            raise UserError("too few words were heard, so nothing is changed; `companion doctor` checks the microphone")
    return clips


def check_level(clips: Sequence[Samples]) -> str:
    peak = statistics.median(map(decibels, clips))
    if advice := level_advice(peak):
        raise UserError(f"your voice is too {'loud' if peak > TOO_LOUD else 'quiet'} ({peak:.0f} dB). {advice}")
    return f"The level is good ({peak:.0f} dB)."


def score(engine: Engine, clips: Mapping[str, Samples], lexicon: Lexicon) -> Score:
    right, shares = 0, []
    for word, clip in clips.items():
        heard, spellings = engine.hear(clip).shares, lexicon.spellings(word)
        right += letters(max(heard, key=heard.__getitem__, default="")) in spellings
        shares.append(sum(share for text, share in heard.items() if letters(text) in spellings))
    return Score(right, statistics.mean(shares))
