"""`companion calibrate`: which engine hears this voice best, on this microphone."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.diagnostics.sound_check import SoundCheck, level_advice
from companion.hearing.ear import Ear
from companion.hearing.encoder import Speech
from companion.hearing.engine import Engine, EngineName, open_engine
from companion.hearing.guess import Guess
from companion.live.process import only_copy
from companion.messages.effects import Listen
from companion.messages.inputs import Heard
from companion.settings.file import store
from companion.settings.keys import Settings
from companion.support.audio import Samples
from companion.support.errors import UserError
from companion.support.loudness import TOO_LOUD, decibels
from companion.support.paths import state_folder
from companion.voice.choice import open_voice
from companion.words.lexicon import load_lexicon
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
    """An engine that keeps the speech, so that each real one is tried on just what the ear would give it."""

    speech: Speech

    def expect(self, listen: Listen) -> None:
        pass

    def hear(self, speech: Speech) -> Guess:
        self.speech = speech
        return Guess({"word": 1.0})


def calibrate(settings: Settings, file: Path) -> None:
    """Record a dozen words, try each engine on them, and save the best in the settings file."""
    engines = _installed_engines(settings)
    with only_copy(state_folder()), SoundCheck(settings, open_voice(settings.voice)[0]) as audio:
        clips = _record_words(audio)
    print(check_level([clip.sound for clip in clips.values()]), flush=True)
    scores = {name: _score(engine, clips) for name, engine in engines.items()}
    for name, score in scores.items():
        print(f"{name.value}: {score.right} of {len(clips)} right, {score.share:.0%} sure on average")
    best = max(scores, key=scores.__getitem__)
    model = settings.model_for(best)
    store(file, {"hearing.engine": best.value, "hearing.model": str(model.resolve() if model else "")})
    print(f"Saved {best.value} as the engine in {file}")


def _installed_engines(settings: Settings) -> dict[EngineName, Engine]:
    engines = {}
    for name in EngineName:
        try:
            engines[name] = open_engine(name, settings.model_for(name), load_lexicon())
        except UserError as error:
            if name is settings.engine:
                raise
            print(f"Leaving out {name.value}: {error}", flush=True)
    return engines


def _record_words(audio: SoundCheck) -> dict[str, Speech]:
    if not audio.microphone.working:
        raise UserError(f"there is no microphone: {audio.microphone.fault}")
    recorder = Recorder()
    ear = Ear(recorder)
    ear.listen(Listen(answers=True))
    audio.say("Sit where you will play, and say each word after me.")
    clips = {}
    for number, word in enumerate(WORDS):
        for _ in range(TRIES):
            audio.say(f"{word}.")
            print(f"Say: {word}", flush=True)
            ear.reset()
            blocks = audio.record(PATIENCE, after=ECHO_FADES)
            if any(isinstance(news, Heard) for block, at in blocks for news in ear.feed(block, at)):
                clips[word] = recorder.speech
                break
        if number + 1 - len(clips) > len(WORDS) - FEWEST_WORDS or not clips:
            raise UserError("too few words were heard, so nothing is changed; `companion doctor` checks the microphone")
    return clips


def check_level(clips: Sequence[Samples]) -> str:
    peak = statistics.median(map(decibels, clips))
    if advice := level_advice(peak):
        raise UserError(f"your voice is too {'loud' if peak > TOO_LOUD else 'quiet'} ({peak:.0f} dB). {advice}")
    return f"The level is good ({peak:.0f} dB)."


def _score(engine: Engine, clips: Mapping[str, Speech]) -> Score:
    right, shares = 0, []
    for word, clip in clips.items():
        heard = engine.hear(clip).shares
        spellings = load_lexicon().spellings(word)
        right += letters(max(heard, key=heard.__getitem__, default="")) in spellings
        shares.append(sum(share for text, share in heard.items() if letters(text) in spellings))
    return Score(right, statistics.mean(shares))
