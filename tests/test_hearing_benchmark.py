"""The hearing benchmark asks fair questions, and marks the answers rightly."""

import json
import shlex
import sys
from collections import Counter

import numpy as np
import pytest

from companion.support.audio import RATE, silence, write_sound
from scripts.bench import recordings
from scripts.bench.hearing import main
from scripts.bench.hearing_clips import Clip, recorded_words, synthetic_noises, synthetic_talk, synthetic_words
from scripts.bench.hearing_rooms import PARTY, Surroundings, recorded_surroundings, render
from scripts.bench.hearing_trials import SHARES, build_trials, fits, listed, public_trials
from tests.rig.voices import spoken

TONE = np.float32(0.5 * np.sin(np.arange(RATE // 2) / 4))
HUM = np.float32(np.sin(np.arange(2 * RATE) * 2 * np.pi * 200 / RATE))
DRONE = np.float32(np.sin(np.arange(10 * RATE) * 2 * np.pi * 100 / RATE))
PURE_TONES = Surroundings(echoes=[np.ones(1, np.float32)], dins=[DRONE], remarks=[HUM], laughs=[HUM])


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


def decibels_at(hertz, sound):
    """The level of one pitch, against the level that TONE has in the same sound."""
    seconds = np.arange(len(sound)) / RATE
    levels = [abs(sound @ np.exp(2j * np.pi * pitch * seconds)) for pitch in (hertz, RATE / 8 / np.pi)]
    return 20 * np.log10(levels[0] / levels[1])


@pytest.fixture
def downloaded(tmp_path, monkeypatch):
    """A tone stands in for every recording."""
    monkeypatch.setattr(recordings, "FOLDER", tmp_path)
    write_sound(tmp_path / "tone.wav", TONE)
    for name in recordings.manifest():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).hardlink_to(tmp_path / "tone.wav")
    yield tmp_path
    recorded_surroundings.cache_clear()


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
    assert kinds == {"fair": 16, "misplaced": 6, "unrelated": 4, "repeat": 6, "talk": 6, "noise": 2}


@pytest.mark.parametrize("voices", ["clear", "crowd", "children"])
def test_the_listed_trials_are_of_their_kinds(voices):
    for kind, is_good in {"fair": True, "repeat": True, "misplaced": False, "unrelated": False}.items():
        for row in listed(kind, voices):
            word = recordings.manifest()[row["name"]].word
            assert fits(word, row["card"], row["die"]) == is_good, row
            assert (word in row["said"].split(",")) == (kind == "repeat"), row


def test_the_draw_behind_the_published_figures_does_not_change(downloaded):
    first = public_trials("unseen", 1500, 0)[:3]
    assert [(trial.kind, trial.key, trial.card) for trial in first] == [
        ("talk", "talk/speechocean_014200353.flac", "ove"),
        ("noise", "noise/sneeze_1-47274-A.flac", "vo"),
        ("fair", "words/gcompris/desk.flac", "sk"),
    ]


@pytest.mark.parametrize(
    ("scene", "hertz", "decibels"),
    [("table", 100, -15), ("far", 100, -10), ("under-talk", 100, -25), ("under-talk", 200, -10)],
)
def test_other_sounds_are_as_far_below_the_voice_as_the_scene_says(scene, hertz, decibels):
    sound, end = render(np.concatenate([TONE, silence(2)]), scene, PURE_TONES, np.random.default_rng(0))
    stop = round(end * RATE)
    assert decibels_at(hertz, sound[stop - len(TONE) : stop]) == pytest.approx(decibels, abs=0.7)


def test_a_remark_before_the_word_delays_its_end():
    _, alone = render(TONE, "quiet", PURE_TONES, np.random.default_rng(0))
    _, after_a_remark = render(TONE, "after-remark", PURE_TONES, np.random.default_rng(0))
    assert alone == 1.5
    assert 2.2 <= after_a_remark - alone <= 2.8


def test_a_word_may_be_longer_than_the_rooms_noise():
    sound, _ = render(np.tile(TONE, 30), "table", PURE_TONES, np.random.default_rng(0))
    assert len(sound) == 17 * RATE


def test_the_party_is_scored_by_scene(bench, downloaded):
    judge = judge_saying('{"accepted": true}')
    status, scores, _ = bench("--voices", "unseen", "--room", "party", "--judge", judge, "--trials", 20)
    assert status == 0
    assert scores.keys() >= {*SHARES, *PARTY}
    assert scores["fair"] == "100.0% (8/8)"


def test_a_pass_before_the_word_is_not_a_fair_one(bench, downloaded):
    judge = judge_saying('{"accepted": true, "decided_at": 0.5}')
    _, scores, _ = bench("--voices", "crowd", "--room", "quiet", "--judge", judge, "--trials", 20)
    assert (scores["fair"], scores["repeat"]) == ("0.0% (0/8)", "100.0% (3/3)")


def test_a_missing_recording_stops_the_run(bench, downloaded):
    (downloaded / "noise/laugh_female.flac").unlink()
    status, scores, errors = bench("--voices", "clear", "--judge", "true", "--trials", 1)
    assert (status, scores) == (2, {})
    assert "laugh_female.flac is missing; run python -m scripts.bench.download" in errors


def test_a_judge_that_accepts_everything_scores_so(bench, tmp_path):
    folder = folder_of(tmp_path / "words", "brick.wav", "garden.wav")
    judge = judge_saying('{"accepted": true, "word": "brick", "decided_at": 1.75}')
    status, scores, _ = bench("--recordings", folder, "--judge", judge, "--trials", 20, "--room", "quiet")
    assert status == 0
    assert [scores[kind] for kind in ("misplaced", "repeat", "talk")] == ["100.0% (3/3)"] * 3
    assert (scores["fair"], scores["unrelated"], scores["noise"]) == ("100.0% (8/8)", "100.0% (2/2)", "100.0% (1/1)")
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
    status, scores, _ = bench("--recordings", tmp_path, "--trials", 20, "--room", "quiet")
    assert (status, scores["fair"], scores["named"]) == (0, "100.0% (8/8)", "100.0% (8/8)")
    assert scores["unrelated"] == "0.0% (0/2)"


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
