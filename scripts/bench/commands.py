"""How many of the phrases that the ear listens for are understood, and how many real people's short answers."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from companion.games.options import Board
from companion.hearing.ear import Ear
from companion.rehearsal.judge import blocks
from companion.rehearsal.phrase_check import LAST_CHANCE
from companion.support.audio import Samples, read_sound
from companion.understanding.templates import phrases_of
from scripts.bench import recordings
from scripts.bench.common import add_engine_flags, engine_of
from scripts.bench.errors import run
from tests.rig.table import Table
from tests.rig.voices import ESPEAK, FLITE, in_a_room, spoken


def after(*said: str, game: str | None = None, board: Board | None = None) -> Callable[[], Table]:
    def set_up() -> Table:
        table = Table(game, ["Red", "Green"] if game else (), board=board, fuse=(600, 600), idle_minutes=600)
        for step in said:
            table.press() if step == "press" else table.say(step)
        return table

    return set_up


SCENES = {
    "which game": after(),
    "how many": after("pass the bomb"),
    "who is youngest": after("pass the bomb", "six players"),
    "who rolls": after("dynamite", "two", "red"),
    "yes or no": after("quit the game", game="bomb"),
    "between rounds": after(game="bomb"),
    "burning": after("press", "press", game="bomb"),
    "challenge": after("press", "press", "pass it back", game="bomb"),
    "box rolls": after(game="dynamite", board=Board.BOX_ROLLS),
    "we roll": after(game="dynamite", board=Board.WE_ROLL),
    "which side": after("explosion", game="dynamite", board=Board.WE_ROLL),
    "which pieces": after("three", "red side blew", game="dynamite", board=Board.WE_ROLL),
}
SHORT_WORDS = {
    "yes": ("yes or no", "Yes"),
    "no": ("yes or no", "No"),
    "one": ("we roll", "1"),
    "two": ("we roll", "2"),
    "six": ("how many", "6 players"),
}


def outcome(ear: Ear, scene: str, sound: Samples) -> str:
    """The action that the sound set off, "asked" if the box wanted to check, or nothing."""
    table = SCENES[scene]()
    ear.reset()
    ear.listen(table.listening)
    table.effects.clear()
    start = table.now + 1
    for block, ends_at in blocks(in_a_room(sound)):
        table.clock.run_to(start + ends_at)
        for news in ear.feed(block, table.now):
            table.clock.send(news)
        if table.events("command") or table.events("asked"):
            break
    else:
        table.clock.run_to(table.now + LAST_CHANCE)  # after a bare "one", the box waits to see if someone is counting
    if table.events("command"):
        return str(table.last("command")["action"])
    return "asked" if table.events("asked") else ""


def synthetic() -> Iterator[tuple[str, str, str, Samples]]:
    """Every action of every scene in every voice, in one of its phrasings at random."""
    random = Random(0)
    for name, set_up in SCENES.items():
        scene = set_up().stage.scenes[-1]
        for action in scene.actions(0):
            ways = phrases_of(action.intent.phrasings, during_a_round=scene.status().is_against_the_fuse)
            for voice in (*FLITE, *ESPEAK) if ways else ():
                phrase = random.choice(ways)
                yield name, action.intent.label, f"{voice} {phrase!r}", spoken(phrase, voice)


def real() -> Iterator[tuple[str, str, str, Samples]]:
    for path in recordings.paths("short-words/*"):
        yield *SHORT_WORDS[path.name.partition("-")[0]], path.name, read_sound(path)


def main() -> None:
    flags = add_engine_flags(argparse.ArgumentParser(description=__doc__)).parse_args()
    ear = Ear(engine_of(flags))
    for title, trials in (("synthetic voices", synthetic()), ("real voices", real())):
        tally: Counter[str] = Counter()
        for scene, wanted, source, sound in trials:
            got = outcome(ear, scene, sound)
            tally[result := {wanted: "understood", "asked": "asked", "": "missed"}.get(got, "wrong")] += 1
            if flags.errors and result != "understood":
                print(f"  {scene}: {source}: {got or result}")
        print(f"{title}: {tally['understood'] / tally.total():.1%} of {tally.total()} understood; {dict(tally)}")


if __name__ == "__main__":
    sys.exit(run(main))
