"""Start-up time, processor and memory of a live box on one core, and its fairness on a fifth of one."""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from random import Random
from typing import IO

import numpy as np

from companion.support.audio import RATE, Samples, read_sound
from companion.words.lexicon import load_lexicon
from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words
from scripts.bench import recordings
from scripts.bench.errors import run
from tests.rig.box import LiveBox
from tests.rig.players import own_room
from tests.rig.room import Room
from tests.rig.voices import FLITE, spoken, trimmed

GAME, CARD = ("bomb", "--players", "Ann,Bob", "--cards", "110"), "IN"
IDLE_SECONDS, WORDS, STARTS, CLOSE_CALLS = 30, 30, 5, 10
REQUESTS = (
    "what's the score", "whose turn is it", "how many cards are left", "louder", "easier cards", "help",
    "who won last time", "what was the last word", "Bob can't read", "the rules", "add a player", "never mind",
)  # fmt: skip
THINKING = 1.2, 2  # seconds
AUDIBLE = 0.01
PERIOD = 0.02  # of the throttle, in seconds


@contextmanager
def on_one_core(*flags: str, wired: bool = False) -> Iterator[LiveBox]:
    """The room and the players keep to the other cores."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    box = LiveBox(*GAME, *flags, wired=wired)
    os.sched_setaffinity(0, cores - {min(cores)} or cores)
    try:
        with box:
            yield box
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def throttled(box: LiveBox, share: float) -> Iterator[None]:
    """Stops all the box's processes for most of every period, as a cgroup's quota would."""
    pids, done = [box.process.pid, *box.children()], threading.Event()

    def throttle() -> None:
        while not done.is_set():
            for number, part in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
                for pid in pids:
                    with suppress(ProcessLookupError):
                        os.kill(pid, number)
                time.sleep(part * PERIOD)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def start_up() -> None:
    seconds = []
    for _ in range(STARTS):
        began = time.monotonic()
        with on_one_core() as box:
            seconds.append(box.expect("waiting")["seen_at"] - began)
    print(f"ready in {statistics.median(seconds):.2f} s (median of {STARTS}; the first took {seconds[0]:.2f} s)")


def idle(room: Room) -> None:
    with on_one_core() as box:
        box.expect("quiet")
        time.sleep(8)
        before, began = box.processor_seconds(), time.monotonic()
        room.play(np.random.default_rng(0).normal(0, 1e-3, IDLE_SECONDS * RATE))
        print(f"empty room: {(box.processor_seconds() - before) / (time.monotonic() - began):.1%} of a core")


def synthetic_turns() -> Iterator[tuple[float, Samples]]:
    """How long each player thinks, and what they say. It is the same in every run."""
    random = Random(0)
    for answer in random.sample(offered_words(Puzzle(load_lexicon(), CARD, Face.TICKTACK), 200), WORDS):
        yield random.uniform(*THINKING), spoken(answer, random.choice(FLITE))


def real_turns() -> Iterator[tuple[float, Samples]]:
    random, paths = Random(0), {recording.word.upper(): recording.path for recording in recordings.words("unseen")}
    for word in sorted(paths):
        if CARD in word:
            yield random.uniform(*THINKING), trimmed(read_sound(paths[word]))


def words(room: Room, share: float, turns: Iterable[tuple[float, Samples]], *, patient: bool) -> None:
    """Patient players wait for the chirp; the others talk over a box that is late."""
    turns, ends = list(turns), []
    with on_one_core(wired=True) as box:
        box.expect("quiet")
        time.sleep(5)
        with throttled(box, share) if share < 1 else nullcontext():
            box.deal_next(CARD, "ticktack", 600)
            box.type()
            box.expect("fuse_lit")
            before, began = box.processor_seconds(), time.monotonic()
            for thinking, answer in turns:
                time.sleep(thinking)
                room.play(answer)
                ends.append(time.monotonic())
                if patient:
                    box.next("accepted", patience=4)
                if len(box.events("paused")) > len(box.events("fuse_relit")):  # "wing" may be heard as "wait"
                    box.type("carry on")
                    box.expect("fuse_relit")
            time.sleep(3)
            used = (box.processor_seconds() - before) / (time.monotonic() - began)
        passes = [event["seen_at"] for event in box.events("accepted")]
        waits = [at - max(end for end in ends if end < at) for at in passes]
        chirps = [max(0, min((on - at for on, _ in box.beeps()), key=abs)) for at in passes]
        print(
            f"{share:.0%} of a core allowed, {used:.0%} used, {'patient' if patient else 'impatient'} players: "
            f"{len(passes)} of {len(turns)} words passed, {len(box.events('paused'))} pauses, "
            f"median wait {statistics.median(waits):.2f} s, "
            f"chirp {1000 * max(chirps):.0f} ms after the verdict at most, {box.megabytes():.0f} MB resident "
            f"({box.megabytes('Pss'):.0f} with shared pages counted once), {_trouble(box)}"
        )


def replies(share: float) -> None:
    """From a typed request to the first sound of its reply, on the box's first evening: nothing has been said yet."""
    with on_one_core(wired=True) as box:
        box.expect("quiet")
        with throttled(box, share) if share < 1 else nullcontext():
            waits, gaps, peaks = zip(*(reply_to(box, request) for request in REQUESTS), strict=True)
    print(
        f"{share:.0%} of a core: a reply starts in {statistics.median(waits):.2f} s, and at most {max(waits):.2f} s; "
        f"its longest pause is {statistics.median(gaps):.2f} s, and at most {max(gaps):.2f} s; "
        f"{max(peaks):.0f} MB at most, with shared pages counted once"
    )


def reply_to(box: LiveBox, request: str) -> tuple[float, float, float]:
    """The seconds until it starts, its longest pause, and the most memory until it ends."""
    with ThreadPoolExecutor() as pool, listening_to_the_speaker() as recorder:
        box.type(request)
        asked_at, peak = time.monotonic(), box.megabytes("Pss")
        while np.abs(np.frombuffer(recorder.read(4 * RATE // 100), "<f4")).max() < AUDIBLE:
            pass
        wait, the_rest = time.monotonic() - asked_at, pool.submit(recorder.read)
        while not box.next("quiet", patience=0.2):
            peak = max(peak, box.megabytes("Pss"))
    audible = np.flatnonzero(np.abs(np.frombuffer(the_rest.result(), "<f4")) > AUDIBLE)
    return wait, np.diff(audible).max() / RATE, peak


@contextmanager
def listening_to_the_speaker() -> Iterator[IO[bytes]]:
    command = ["parec", "-d", "spk.monitor", "--latency-msec=10", f"--rate={RATE}", "--channels=1"]
    with subprocess.Popen([*command, "--format=float32le"], stdout=subprocess.PIPE) as recorder:
        assert recorder.stdout
        recorder.stdout.read(4 * RATE // 5)
        yield recorder.stdout
        recorder.kill()


def close_calls(room: Room, share: float) -> None:
    """A word that ends just before the bang must not lose, however late its verdict."""
    word, fuse, margin = spoken("window"), 3, 0.5
    with on_one_core(wired=True) as box:
        box.expect("quiet")
        time.sleep(5)
        with throttled(box, share):
            for _ in range(CLOSE_CALLS):
                box.deal_next(CARD, "ticktack", fuse)
                box.type()
                lit = box.expect("fuse_lit")["seen_at"]
                time.sleep(max(0, lit + fuse - margin - len(word) / RATE - time.monotonic()))
                room.play(word)
                box.expect("waiting")
        print(
            f"{share:.0%} of a core: of {CLOSE_CALLS} words that ended at the bang, {len(box.events('accepted'))} "
            f"passed and {len(box.events('called_off'))} had the round called off, {_trouble(box)}"
        )


def _trouble(box: LiveBox) -> str:
    lost = "sound was lost" if "was lost" in box.errors else "no sound lost"
    return f"{lost}, {len(box.events('device'))} device faults"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with own_room():
        replies(0.2)
    with own_room() as room:  # and a new family, since the requests have changed that one
        start_up()
        idle(room)
        words(room, 1, synthetic_turns(), patient=False)
        words(room, 0.2, synthetic_turns(), patient=True)
        words(room, 0.2, synthetic_turns(), patient=False)
        close_calls(room, 0.2)
        print("with real voices:")
        words(room, 0.2, real_turns(), patient=True)


if __name__ == "__main__":
    sys.exit(run(main))
