"""The hearing benchmark asks fair questions, and marks the answers rightly."""

import json
import shlex
import sys
from collections import Counter

import numpy as np
import pytest

from companion.support.audio import RATE, silence, write_sound
from scripts.bench.hearing import main
from scripts.bench.hearing_clips import Clip, recorded_words, synthetic_noises, synthetic_talk, synthetic_words
from scripts.bench.hearing_rooms import render
from scripts.bench.hearing_trials import build_trials
from tests.rig.voices import spoken

TONE = np.float32(0.5 * np.sin(np.arange(RATE // 2) / 4))


def trials_of(words, count, seed=0):
    return build_trials(words, synthetic_talk(), synthetic_noises(), count, seed)


def puzzles(trials):
    return [(trial.kind, trial.clip.text, trial.card, trial.die, trial.said) for trial in trials]


def judge_saying(line):
    program = f"import sys; print(*[{line!r} for _ in open(sys.argv[1])][1:], sep='\\n')"
    return shlex.join([sys.executable, "-c", program])


def folder_of(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_sound(folder / name, TONE)
    return folder


@pytest.fixture
def bench(capsys):
    """Runs the benchmark. Returns its status, its output by each line's first word, and its errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        output, errors = capsys.readouterr()
        return status, {line.split()[0]: " ".join(line.split()[1:]) for line in output.splitlines()}, errors

    return run


def test_the_referee_agrees_with_each_kind_of_trial(cli):
    expected = {
        "fair": {"ok"},
        "misplaced": {"at-start", "at-end", "alone"},
        "unrelated": {"missing-letters"},
        "repeat": {"repeated"},
    }
    for trial in trials_of(synthetic_words(0), 100):
        said = ["--said", ",".join(trial.said)] if trial.said else []
        words = trial.clip.text.split() or ["brick"]
        _, output, _ = cli("check", "--card", trial.card, "--die", trial.die, *said, "--json", *words)
        reasons = {json.loads(line)["reason"] for line in output.splitlines()}
        if trial.kind == "talk":
            assert "ok" in reasons, trial
        elif trial.kind != "noise":
            assert reasons.pop() in expected[trial.kind], trial


def test_no_trial_wants_a_word_refused_that_another_spelling_makes_good():
    trials = trials_of([Clip("night", "", lambda: TONE)], 2000)
    assert not [trial for trial in trials if trial.kind == "unrelated" and trial.card in "knight"]
    misplaced = {(trial.card, trial.die) for trial in trials if trial.kind == "misplaced"}
    assert misplaced
    assert ("ni", "tick") not in misplaced
    assert {trial.kind for trial in trials if "night" in trial.said and trial.clip.text == "night"} == {"repeat"}
    assert not [trial for trial in trials if trial.kind == "fair" and "knight" in trial.said]


def test_a_seed_fixes_the_trials():
    first, again, other = (puzzles(trials_of(synthetic_words(seed), 40, seed)) for seed in (1, 1, 2))
    assert first == again != other
    kinds = Counter(kind for kind, *_ in first)
    assert kinds == {"fair": 16, "misplaced": 6, "unrelated": 6, "repeat": 6, "talk": 4, "noise": 2}


@pytest.mark.parametrize(("room", "decibels"), [("quiet", 50), ("table", 15)])
def test_a_rooms_noise_is_as_far_below_the_voice_as_it_says(room, decibels):
    sound, end = render(np.concatenate([TONE, silence(2)]), room, np.random.default_rng(0))
    assert end == pytest.approx(1.5, abs=0.02)
    assert 20 * np.log10(sound[RATE : RATE * 3 // 2].std() / sound[:RATE].std()) == pytest.approx(decibels, abs=1.5)


def test_a_judge_that_accepts_everything_scores_so(bench, tmp_path):
    folder = folder_of(tmp_path / "words", "brick.wav", "garden.wav")
    judge = judge_saying('{"accepted": true, "word": "brick", "decided_at": 1.75}')
    status, scores, _ = bench("--recordings", folder, "--judge", judge, "--trials", 20, "--room", "quiet")
    assert status == 0
    assert [scores[kind] for kind in ("misplaced", "unrelated", "repeat")] == ["100.0% (3/3)"] * 3
    assert (scores["fair"], scores["talk"], scores["noise"]) == ("100.0% (8/8)", "100.0% (2/2)", "100.0% (1/1)")
    assert (scores["named"], scores["wait"]) == ("50.0% (4/8)", "250 ms")


def test_a_judge_that_accepts_nothing_scores_so_with_no_files_at_all(bench):
    status, scores, _ = bench("--judge", judge_saying('{"accepted": false}'), "--trials", 20)
    assert status == 0
    assert {"quiet", "table"} <= scores.keys()
    assert (scores["fair"], scores["repeat"], scores["named"], scores["wait"]) == ("0.0% (0/8)", "0.0% (0/3)", "-", "-")


@pytest.mark.slow
def test_the_real_judge_hears_a_small_folder(bench, tmp_path):
    for word in ("elephant", "basket"):
        write_sound(tmp_path / f"{word}-ann.wav", spoken(word))
    status, scores, _ = bench("--recordings", tmp_path, "--trials", 14, "--room", "quiet")
    assert (status, scores["fair"], scores["named"]) == (0, "100.0% (8/8)", "100.0% (8/8)")
    assert scores["unrelated"] == "0.0% (0/3)"


def test_labels_come_from_a_list_or_else_a_subfolder_or_the_files_name(tmp_path):
    folder_of(tmp_path, "Brick-ann.wav", "cat_2.WAV", "dog3.wav", "garden/bed41f.wav", "zzqx.wav", "._cat.wav")
    clips, unknown = recorded_words(tmp_path)
    assert ([clip.text for clip in clips], unknown) == (["brick", "cat", "dog", "garden"], 1)
    (tmp_path / "words.tsv").write_text("word\tage\tpath\nTiger\t7\tgarden/bed41f.wav\n")
    assert [clip.text for clip in recorded_words(tmp_path)[0]] == ["tiger"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (None, "no such folder"),
        ({"notes.txt": b""}, "no recordings"),
        ({"0001.wav": b""}, "0001.wav is labelled ''"),
        ({"brick.wav": b"not a sound"}, "brick.wav: not a readable recording"),
        ({"words.tsv": b"file,word\n"}, "needs the columns path and word"),
        ({"words.tsv": b"path\tword\ngone.wav\tgone\n"}, "line 2: no such recording: gone.wav"),
        ({"words.tsv": b"\xff\xfe"}, "UTF-8"),
    ],
)
def test_a_bad_folder_gets_one_line(bench, tmp_path, files, cause):
    folder = tmp_path / "words"
    for name, content in (files or {}).items():
        folder.mkdir()
        (folder / name).write_bytes(content)
    status, _, errors = bench("--recordings", folder, "--trials", 1)
    assert (status, errors.count("\n")) == (2, 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("judge", "cause"),
    [
        ("no-such-judge", "no such program"),
        ("false", "status 1"),
        ("true", "0 lines for 1 trials"),
        (judge_saying("yes"), "not a verdict"),
    ],
)
def test_a_broken_judge_gets_no_score(bench, judge, cause):
    status, scores, errors = bench("--judge", judge, "--trials", 1)
    assert (status, scores) == (2, {})
    assert cause in errors
