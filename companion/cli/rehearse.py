"""`companion replay`, `judge`, `understand` and `demo`. They ignore the settings, to give the same results anywhere."""

import json
import sys
from argparse import Namespace
from functools import cache

from companion.cli.flags import with_flags
from companion.devices.terminal import Terminal
from companion.hearing.ear import Ear
from companion.hearing.engine import open_engine
from companion.rehearsal import judge as judging
from companion.rehearsal import phrase_check
from companion.rehearsal import replay as replaying
from companion.rehearsal.demo import play_demo
from companion.settings.keys import Settings
from companion.support.audio import write_sound
from companion.support.errors import UserError
from companion.words.lexicon import load_lexicon


def replay(flags: Namespace) -> None:
    print(json.dumps(replaying.replay(flags.scenario)))


def judge(flags: Namespace) -> None:
    trials = judging.read_trials(flags.listing)
    ear = _ear(flags)
    options = with_flags(Settings(), flags).options
    for trial in trials:
        print(json.dumps(judging.judge(trial, judging.read_recording(trial.audio), ear, options)), flush=True)


def understand(flags: Namespace) -> None:
    ear = cache(lambda: _ear(flags))  # a list with no recordings needs no engine
    for scene, said in phrase_check.read_rows(flags.listing):
        if isinstance(said, str):
            understood = phrase_check.read(scene, said)
        else:
            understood = phrase_check.hear(scene, judging.read_recording(said), ear())
        print(json.dumps(understood), flush=True)


def demo(flags: Namespace) -> None:
    if not flags.output.parent.is_dir():
        raise UserError(f"{flags.output}: there is no such folder")
    terminal = Terminal(sys.stderr)
    write_sound(flags.output, play_demo(_ear(flags), terminal, flags.seed))
    terminal.write(f"To hear that game, play {flags.output}")


def _ear(flags: Namespace) -> Ear:
    settings = with_flags(Settings(), flags)
    return Ear(open_engine(settings.engine, settings.model, load_lexicon()))
