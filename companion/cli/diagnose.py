"""`companion doctor`, `calibrate`, `settings` and `fetch`."""

import logging
import sys
from argparse import Namespace

from companion.cli.flags import settings_and_mistakes, settings_path, valid_settings
from companion.diagnostics import calibration
from companion.diagnostics.doctor import examine
from companion.diagnostics.workbench import Workbench
from companion.live.lock import only_copy
from companion.settings.file import store
from companion.support import download, models
from companion.support.paths import models_folder, state_folder
from companion.words.lexicon import load_lexicon


def doctor(flags: Namespace) -> int:
    if not flags.verbose:
        logging.getLogger("companion").setLevel(logging.ERROR)  # the findings say it better
    current, mistakes = settings_and_mistakes(flags)
    faults = 0
    with only_copy(state_folder()):
        for finding in examine(current, settings_path(flags), mistakes):
            print(f"{'FAULT' if finding.cure else 'ok':6}{finding.part:12}{finding.text}", flush=True)
            if finding.cure:
                faults += 1
                print(f"{'':18}{finding.cure}", flush=True)
    return min(faults, 1)


def calibrate(flags: Namespace) -> None:
    def tell(line: str) -> None:
        print(line, flush=True)

    current, lexicon = valid_settings(flags), load_lexicon()
    engines = calibration.installed_engines(current, lexicon, tell)
    with only_copy(state_folder()), Workbench(current) as bench:
        clips = calibration.record_words(bench, tell)
    tell(calibration.check_level(list(clips.values())))
    scores = {name: calibration.score(engine, clips, lexicon) for name, (engine, _) in engines.items()}
    for name, score in scores.items():
        tell(f"{name.value}: {score.right} of {len(clips)} right, {score.share:.0%} sure on average")
    best = max(scores, key=scores.__getitem__)
    model = engines[best][1]
    store(settings_path(flags), {"hearing.engine": best.value, "hearing.model": str(model.resolve() if model else "")})
    tell(f"Saved {best.value} as the engine in {settings_path(flags)}")


def settings(flags: Namespace) -> None:
    if not settings_path(flags).exists():
        store(settings_path(flags), {})
    valid_settings(flags)
    print(settings_path(flags))


def fetch(flags: Namespace) -> None:
    shown = -1

    def progress(done: float) -> None:
        nonlocal shown
        if (tenths := int(done * 10)) > shown:
            shown = tenths
            print(f"Downloading: {done:.0%}", end="\r" if done < 1 and sys.stderr.isatty() else "\n", file=sys.stderr)

    print(download.fetch(models.MODELS[flags.what], models_folder(), progress))
