"""Abuses a live box and checks that it loses nothing. Run from the checkout: python -m scripts.stress"""

import argparse
import statistics
import time
from random import Random
from typing import Any

from companion.family.store import Store
from companion.games.dynamite import NUMBERS, SIDES, Dynamite
from companion.host.dynamite.match import DynamiteMatch
from companion.host.table.match import Match
from companion.messages import Json
from companion.messages.records import SavedGame
from companion.support.paths import state_folder
from tests.rig.box import LiveBox
from tests.rig.games import games_in
from tests.rig.monkey import play_at_random
from tests.rig.players import own_room, play_aloud
from tests.rig.table import Table
from tests.rig.voices import spoken

PLAYERS = ("Ann", "Bob", "Cy")
FLAT = 0.05
WARMING_UP = 0.15  # of the run, while caches fill


def random_games(count: int, random: Random) -> str:
    for _ in range(count):
        seed = random.randrange(10**9)
        try:
            play_at_random(seed)
        except Exception as error:
            error.add_note(f"in play_at_random({seed})")
            raise
    return f"{count} games of random input, each then finished by button: no crash and no dead end"


def kills(count: int, random: Random) -> str:
    """Each box plays until it is killed. The next resumes its game, or now and then starts another."""
    saved: Match[Any] | None = None
    results = resumed = 0
    with own_room():
        for _ in range(count):
            game = [] if saved else [random.choice(["bomb", "dynamite"]), "--players", ",".join(PLAYERS)]
            with LiveBox(*game, "--fuse", "1-1", "--cards", "110", "--board", "box-rolls") as box:
                box.expect("waiting")
                if saved:
                    box.type()
                    box.expect("resumed", **saved.summary())
                    resumed += 1
                _play_until_killed(box, random)
            announced = [event for event in box.seen if event["event"] in ("bang", "rolled", "blast")]
            results += len(announced)
            before, saved = saved, restored(games_in(Store(state_folder()).records())[-1])
            check_nothing_lost(before, announced, saved)
            saved = saved if saved.state.winner is None and random.random() < 0.8 else None
    return f"{count} kills: none of {results} announced results lost, and {resumed} games resumed by a press"


def _play_until_killed(box: LiveBox, random: Random) -> None:
    deadline = time.monotonic() + random.uniform(0, 4)
    while time.monotonic() < deadline:
        time.sleep(random.uniform(0.2, 0.5))
        if any(event.get("winner") for event in box.seen):
            break
        box.type()
    time.sleep(random.uniform(0, 0.008))  # just after a press, so that some kills land within a write
    box.kill()


def restored(game: SavedGame) -> Match[Any]:
    table = Table()
    table.lobby.resume(game)
    return table.lobby.match


def check_nothing_lost(before: Match[Any] | None, announced: list[Json], saved: Match[Any]) -> None:
    """The disk must hold all that was announced. It may hold one more result, which the kill kept from being told."""
    if not isinstance(saved, DynamiteMatch):
        losers = (*(before.state.losers if before else ()), *(event["loser"] for event in announced))
        assert losers in (saved.state.losers, saved.state.losers[:-1]), (losers, saved.state)
        return
    game = before.state if before else Dynamite.new(PLAYERS)
    for event in announced:
        game = _after(game, event)
    blasts, rolls = map(game.blast, range(SIDES)), (game.explode(), *map(game.build, NUMBERS))
    assert saved.state in (game, *(blasts if game.must_plunge else rolls)), (game, saved.state)


def _after(game: Dynamite, event: Json) -> Dynamite:
    if event["event"] == "blast":
        return game.blast(event["side"])
    return game.explode() if event["roll"] == "explosion" else game.build(event["roll"])


def unplugs(count: int, random: Random) -> str:
    """Each lasts longer than the fuse had left, and afterwards a spoken word must pass."""
    with own_room() as room, LiveBox("bomb", "--players", "Ann,Bob", "--cards", "110", wired=True) as box:
        for _ in range(count):
            box.expect("waiting")
            box.deal_next("IN", "ticktack", 5)
            box.press()
            box.expect("fuse_lit")
            time.sleep(random.uniform(0, 1))
            room.unplug()
            assert box.next("paused", "bang")["event"] == "paused"
            assert box.next("bang", patience=random.uniform(5, 6)) is None
            room.plug_in()
            box.expect("fuse_relit")
            time.sleep(0.7)
            room.play(spoken("window"))
            assert box.next("accepted", "bang")["event"] == "accepted"
    return f"{count} unplugs of microphone and speaker in mid-round: the fuse held, and the next word passed"


def soak(minutes: float, random: Random) -> str:
    samples = []
    with own_room() as room, LiveBox("bomb", "--players", ",".join(PLAYERS), "--fuse", "10-30") as box:
        deadline = time.monotonic() + 60 * minutes
        for _ in play_aloud(room, box, random):
            samples.append(box.megabytes())
            if time.monotonic() > deadline:
                break
    steady = samples[round(WARMING_UP * len(samples)) :]
    early, late = statistics.median(steady[: len(steady) // 5]), statistics.median(steady[-len(steady) // 5 :])
    report = (
        f"{minutes:g} minutes of live play, {len(box.events('bang'))} rounds, {len(box.events('accepted'))} passes: "
        f"{early:.0f} MB early, {late:.0f} MB late ({late / early - 1:+.1%}), {max(samples):.0f} MB at most"
    )
    assert box.events("accepted"), report
    assert abs(late / early - 1) <= FLAT, report
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    trials = {"games": (random_games, 10_000), "kills": (kills, 200), "unplugs": (unplugs, 20), "minutes": (soak, 30)}
    for name, (_, amount) in trials.items():
        parser.add_argument(f"--{name}", type=int, nargs="?", const=amount, help=f"run this part (default {amount})")
    parser.add_argument("--seed", type=int, default=0)
    flags = vars(parser.parse_args())
    chosen = {name: flags[name] for name in trials if flags[name]}
    for name, amount in (chosen or {name: amount for name, (_, amount) in trials.items()}).items():
        print(trials[name][0](amount, Random(flags["seed"])), flush=True)


if __name__ == "__main__":
    main()
