"""How often a judge accepts good words, wrong words, talk and noise. docs/benchmark.md gives the method."""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.support.audio import Samples, write_sound
from companion.support.errors import UserError
from companion.words.spelling import letters
from scripts.bench import recordings
from scripts.bench.errors import run
from scripts.bench.hearing_clips import recorded_words, synthetic_noises, synthetic_talk, synthetic_words
from scripts.bench.hearing_rooms import (
    PARTY,
    ROOMS,
    Surroundings,
    recorded_surroundings,
    render,
    scene_in,
    synthetic_surroundings,
)
from scripts.bench.hearing_trials import SHARES, WORD_KINDS, Trial, build_trials, public_trials

OUR_JUDGE = [sys.executable, "-m", "companion", "judge"]
SURROUNDINGS = {"recorded": recorded_surroundings, "synthetic": synthetic_surroundings}
TOO_EARLY = -0.5  # seconds from the end of the voice; an earlier pass was for something else


@dataclass(frozen=True)
class Call:
    trial: Trial
    accepted: bool
    word: str = ""
    wait: float | None = None  # seconds from the end of the voice


def scene_of(trial: Trial, room: str) -> str:
    return scene_in(room, trial.key, is_word=trial.kind in WORD_KINDS)


def sound_of(trial: Trial, room: str, surroundings: Surroundings) -> tuple[Samples, float]:
    """What is heard, and when the voice ends. A trial sounds the same whichever others are drawn with it."""
    random = np.random.default_rng(zlib.crc32((trial.key + trial.card.upper()).encode()))
    return render(trial.clip.load(), scene_of(trial, room), surroundings, random)


def judge_in(room: str, surroundings: Surroundings, trials: Sequence[Trial], judge: Sequence[str]) -> list[Call]:
    rows, ends = ["audio\tcard\tdie\tsaid"], []
    with tempfile.TemporaryDirectory() as folder:
        for number, trial in enumerate(trials):
            sound, end = sound_of(trial, room, surroundings)
            wav = Path(folder, f"{number}.wav")  # the name tells the judge nothing
            write_sound(wav, sound)
            rows.append(f"{wav}\t{trial.card.upper()}\t{trial.die}\t{','.join(trial.said)}")
            ends.append(end)
        listing = Path(folder, "trials.tsv")
        listing.write_text("\n".join(rows) + "\n", encoding="utf-8")
        lines = _run(judge, listing)
    if len(lines) != len(trials):
        raise UserError(f"the judge printed {len(lines)} lines for {len(trials)} trials")
    return list(map(_call, trials, lines, ends))


def _run(judge: Sequence[str], listing: Path) -> list[str]:
    done = subprocess.run([*judge, listing], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise UserError(f"the judge exited with status {done.returncode}")
    return done.stdout.splitlines()


def _call(trial: Trial, line: str, end: float) -> Call:
    try:
        verdict = json.loads(line)
        wait = verdict["decided_at"] - end if "decided_at" in verdict else None
        call = Call(trial, bool(verdict["accepted"]), letters(verdict.get("word") or ""), wait)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"the judge printed {line[:60]!r}, which is not a verdict") from error
    if trial.kind == "fair" and wait is not None and wait < TOO_EARLY:
        return Call(trial, accepted=False)
    return call


def scores(calls: Sequence[Call], room: str) -> dict[str, str]:
    figures = {kind: _share([call.accepted for call in calls if call.trial.kind == kind]) for kind in SHARES}
    fair = [call for call in calls if call.trial.kind == "fair"]
    passes = [call for call in fair if call.accepted]
    figures["named"] = _share([call.word in call.trial.spellings for call in passes])
    waits = [call.wait for call in passes if call.wait is not None]
    figures["wait"] = _percentile(waits, 50)
    figures["wait-p95"] = _percentile(waits, 95)
    if room == "party":
        for scene in PARTY:
            figures[scene] = _share([call.accepted for call in fair if scene_of(call.trial, room) == scene])
    return figures


def _percentile(seconds: Sequence[float], percent: int) -> str:
    return f"{1000 * np.percentile(seconds, percent):.0f} ms" if seconds else "-"


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)}/{len(outcomes)})" if outcomes else "-"


def _print_errors(calls: Sequence[Call], room: str) -> None:
    for call in calls:
        trial = call.trial
        if call.accepted != (trial.kind == "fair"):
            heard = f"{trial.clip.text!r} ({trial.clip.source}, {scene_of(trial, room)})"
            verdict = f"taken for {call.word!r}" if call.accepted else "refused"
            print(f"  {heard}, {trial.kind} for {trial.card} {trial.die}: {verdict}")


def _trials(flags: argparse.Namespace) -> list[Trial]:
    if flags.voices in recordings.VOICES:
        return public_trials(flags.voices, flags.trials, flags.seed)
    if flags.recordings:
        words, unknown = recorded_words(flags.recordings)
        different = len({clip.text for clip in words})
        print(f"{len(words)} recordings of {different} words; {unknown} more left out, as not in the lexicon")
    else:
        words = synthetic_words(flags.seed)
    return build_trials(words, synthetic_talk(), synthetic_noises(), flags.trials, flags.seed)


def _flags(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.hearing", description=__doc__)
    voices = parser.add_mutually_exclusive_group()
    voices.add_argument("--voices", choices=["synthetic", *recordings.VOICES], help="(default: synthetic)")
    voices.add_argument("--recordings", type=Path, metavar="DIR", help="labelled words of your own")
    parser.add_argument("--room", choices=ROOMS, help="(default: quiet, then table)")
    parser.add_argument(
        "--surroundings", choices=SURROUNDINGS, help="(default: recorded for the downloaded voices, else synthetic)"
    )
    parser.add_argument("--judge", type=shlex.split, metavar="COMMAND", help="(default: companion judge)")
    parser.add_argument("--trials", type=int, default=600, help="for each room (default: 600)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--errors", action="store_true", help="list each wrong call")
    flags = parser.parse_args(arguments)
    if flags.trials < 1 or flags.seed < 0:
        parser.error("--trials must be 1 or more, and --seed 0 or more")
    if flags.surroundings is None:
        flags.surroundings = "recorded" if flags.voices in recordings.VOICES else "synthetic"
    return flags


def measure(flags: argparse.Namespace) -> None:
    judge = flags.judge or OUR_JUDGE
    programs = [judge[0]]
    if flags.voices not in recordings.VOICES or flags.surroundings == "synthetic":
        programs += ["flite", "espeak-ng"]
    for program in programs:
        if not shutil.which(program):
            raise UserError(f"{program}: no such program")
    trials = _trials(flags)
    surroundings = SURROUNDINGS[flags.surroundings]()
    for room in [flags.room] if flags.room else ["quiet", "table"]:
        calls = judge_in(room, surroundings, trials, judge)
        print(room, *(f"  {name:<15}{score}" for name, score in scores(calls, room).items()), sep="\n", flush=True)
        if flags.errors:
            _print_errors(calls, room)


def main(arguments: Sequence[str] | None = None) -> int:
    return run(lambda: measure(_flags(arguments)))


if __name__ == "__main__":
    sys.exit(main())
