"""How often a judge accepts good words, wrong words, talk and noise. docs/hearing.md gives the method."""

import argparse
import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.support.audio import write_sound
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters
from scripts.bench.hearing_clips import (
    BenchError,
    Clip,
    recorded_words,
    synthetic_noises,
    synthetic_talk,
    synthetic_words,
)
from scripts.bench.hearing_rooms import ROOMS, render
from scripts.bench.hearing_trials import SHARES, Trial, build_trials

OUR_JUDGE = [sys.executable, "-m", "companion", "judge"]


@dataclass(frozen=True)
class Call:
    trial: Trial
    accepted: bool
    word: str = ""
    wait: float | None = None  # seconds from the end of the voice


def judge_in(room: str, trials: Sequence[Trial], judge: Sequence[str], seed: int) -> list[Call]:
    rows, ends = ["audio\tcard\tdie\tsaid"], []
    with tempfile.TemporaryDirectory() as folder:
        for number, trial in enumerate(trials):
            sound, end = render(trial.clip.load(), room, np.random.default_rng([seed, number]))
            write_sound(Path(folder, f"{number}.wav"), sound)  # the name tells the judge nothing
            rows.append(f"{number}.wav\t{trial.card.upper()}\t{trial.die}\t{','.join(trial.said)}")
            ends.append(end)
        listing = Path(folder, "trials.tsv")
        listing.write_text("\n".join(rows) + "\n", encoding="utf-8")
        lines = _run(judge, listing)
    if len(lines) != len(trials):
        raise BenchError(f"the judge printed {len(lines)} lines for {len(trials)} trials")
    return list(map(_call, trials, lines, ends))


def _run(judge: Sequence[str], listing: Path) -> list[str]:
    done = subprocess.run([*judge, listing], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise BenchError(f"the judge exited with status {done.returncode}")
    return done.stdout.splitlines()


def _call(trial: Trial, line: str, end: float) -> Call:
    try:
        verdict = json.loads(line)
        wait = verdict["decided_at"] - end if "decided_at" in verdict else None
        return Call(trial, bool(verdict["accepted"]), letters(verdict.get("word") or ""), wait)
    except (ValueError, KeyError, TypeError) as error:
        raise BenchError(f"the judge printed {line[:60]!r}, which is not a verdict") from error


def scores(calls: Sequence[Call]) -> dict[str, str]:
    shares = {kind: _share([call.accepted for call in calls if call.trial.kind == kind]) for kind in SHARES}
    passes = [call for call in calls if call.trial.kind == "fair" and call.accepted]
    named = [call.word in load_lexicon().spellings(call.trial.clip.text) for call in passes]
    waits = [call.wait for call in passes if call.wait is not None]
    return shares | {"named": _share(named), "wait": f"{1000 * statistics.median(waits):.0f} ms" if waits else "-"}


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)}/{len(outcomes)})" if outcomes else "-"


def _print_errors(calls: Sequence[Call]) -> None:
    for call in calls:
        trial = call.trial
        if call.accepted != (trial.kind == "fair"):
            verdict = f"taken for {call.word!r}" if call.accepted else "refused"
            print(f"  {trial.clip.text!r} ({trial.clip.source}), {trial.kind} for {trial.card} {trial.die}: {verdict}")


def _words(folder: Path | None, seed: int) -> list[Clip]:
    if folder is None:
        return synthetic_words(seed)
    clips, unknown = recorded_words(folder)
    words = len({clip.text for clip in clips})
    print(f"{len(clips)} recordings of {words} words; {unknown} more left out, as not in the lexicon")
    return clips


def _flags(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.hearing", description=__doc__)
    parser.add_argument("--recordings", type=Path, metavar="DIR", help="labelled words (default: synthetic voices)")
    parser.add_argument("--judge", type=shlex.split, metavar="COMMAND", help="(default: companion judge)")
    parser.add_argument("--room", choices=ROOMS, help="(default: both)")
    parser.add_argument("--trials", type=int, default=600, help="for each room (default: 600)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--errors", action="store_true", help="list each wrong call")
    flags = parser.parse_args(arguments)
    if flags.trials < 1 or flags.seed < 0:
        parser.error("--trials must be 1 or more, and --seed 0 or more")
    return flags


def measure(flags: argparse.Namespace) -> None:
    judge = flags.judge or OUR_JUDGE
    for program in ("flite", "espeak-ng", judge[0]):
        if not shutil.which(program):
            raise BenchError(f"{program}: no such program")
    words = _words(flags.recordings, flags.seed)
    trials = build_trials(words, synthetic_talk(), synthetic_noises(), flags.trials, flags.seed)
    for room in [flags.room] if flags.room else ROOMS:
        calls = judge_in(room, trials, judge, flags.seed)
        print(room, *(f"  {name:<10}{score}" for name, score in scores(calls).items()), sep="\n", flush=True)
        if flags.errors:
            _print_errors(calls)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        measure(_flags(arguments))
    except BenchError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
