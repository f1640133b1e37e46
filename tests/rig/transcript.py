"""Plays an evening from its own transcript. Lines at the margin are the table's, and indented ones the box's.

python -m tests.rig.transcript    writes the box's lines anew, after a change that was meant: read the diff
"""

from pathlib import Path

from companion.messages.effects import Say, Sound
from companion.messages.inputs import Typed
from companion.messages.records import Memory
from companion.words.puzzle import Face
from tests.rig.table import Table

EVENINGS = sorted((Path(__file__).parents[1] / "evenings").glob("*.txt"))
A_NEW_BOX = {"memory": Memory(lessons=frozenset({"box:check"})), "stay_on": True}  # that has checked its parts


def played(transcript):
    table, lines = None, []
    for line in transcript.splitlines():
        if line.startswith(" "):
            continue
        lines.append(line)
        if line == "power on":
            table = table.restarted(**A_NEW_BOX) if table else Table(**A_NEW_BOX)
            lines += told(table.effects)
        elif line and not line.startswith("#"):
            seen = len(table.effects)
            do(table, line)
            lines += told(table.effects[seen:])
    return "".join(f"{line}\n" for line in lines)


def do(table, line):
    match line.split():
        case [first, *_] if first.startswith('"'):
            table.say(line.strip('"'))
        case ["press" | "hold" as gesture]:
            getattr(table, gesture)()
        case ["type", *words]:
            table.clock.send(Typed(table.now, " ".join(words)))
        case ["tap", intent]:
            table.tap(intent, phone="a")
        case ["wait", seconds]:
            table.wait(float(seconds))
        case ["next", "card", card, face, "fuse", seconds]:
            table.luck.always.update(card=card, face=Face(face), fuse=float(seconds))
        case ["next", "category", category, "fuse", seconds]:
            table.luck.always.update(category=category, fuse=float(seconds))
        case ["next", "rolls" | "sides" as what, *numbers]:
            setattr(table.luck, what, list(map(int, numbers)))
        case _:
            raise ValueError(line)


def told(effects):
    for effect in effects:
        if isinstance(effect, Say):
            yield f"    {effect.text}"
        elif isinstance(effect, Sound):
            yield f"    ({effect.cue.name.lower().replace('_', ' ')})"


if __name__ == "__main__":
    for evening in EVENINGS:
        evening.write_text(played(evening.read_text()))
