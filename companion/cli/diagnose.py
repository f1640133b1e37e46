"""`companion doctor`, `report`, `calibrate`, `settings` and `fetch`."""

import logging
import sys
from argparse import Namespace

from companion.cli.flags import settings_and_mistakes, settings_path, valid_settings
from companion.diagnostics import calibration
from companion.diagnostics.doctor import examine
from companion.diagnostics.report import make_report
from companion.live.process import only_copy
from companion.settings.file import store
from companion.support import download, models
from companion.support.paths import models_folder, state_folder


def doctor(flags: Namespace) -> int:
    _hide_warnings(flags)
    current, mistakes = settings_and_mistakes(flags)
    faults = 0
    with only_copy(state_folder()):
        for finding in examine(current, settings_path(flags), mistakes):
            print(f"{finding.status:6}{finding.part:12}{finding.text}", flush=True)
            if finding.cure:
                faults += 1
                print(f"{'':18}{finding.cure}", flush=True)
    return min(faults, 1)


def report(flags: Namespace) -> None:
    _hide_warnings(flags)
    current, mistakes = settings_and_mistakes(flags)
    with only_copy(state_folder()):
        print(make_report(current, settings_path(flags), mistakes))


def _hide_warnings(flags: Namespace) -> None:
    """The findings say it better, and a warning may name somebody."""
    if not flags.verbose:
        logging.getLogger("companion").setLevel(logging.ERROR)


def calibrate(flags: Namespace) -> None:
    calibration.calibrate(valid_settings(flags), settings_path(flags))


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
