"""Seeded evenings of random play, and all that the host did in them.

python -m tests.rig.recording          records them anew, after a change that was meant
python -m tests.rig.recording SEED     prints one, to compare with another checkout's
"""

import json
import sys
import zlib
from dataclasses import asdict
from pathlib import Path
from random import Random

from companion.messages.effects import Listen, Save, Say, Show
from companion.messages.events import Event
from companion.messages.inputs import ButtonDown, Chosen, Device, HeardUpTo, RuleChosen, Seated, Typed
from companion.options import Board, Deck, Strength
from tests.rig.table import Table

RECORDED = Path(__file__).parents[1] / "fixtures" / "recorded-games.txt"
GAMES, STEPS = 120, 150
WORDS = ("brick", "station", "letter", "another", "interesting", "understand", "zzzq", "stop", "<b>")
VIEW_KEYS = ("game", "winner", "ticking", "question", "choices", "players")
NEWER_KEYS = ("intent", "intents", "id", "value")


def transcript(seed):
    """A line for each input, with what followed in the next few seconds."""
    random = Random(seed)
    game = random.choice([None, "bomb", "bomb", "dynamite", "categories"])
    options = {"cards": random.randint(1, 6), "fuse": (8, 30), "board": random.choice([None, *Board]), "stay_on": True}
    if random.random() < 0.5:
        options |= {"lives": random.randint(0, 2), "robot": random.choice(list(Strength)), "child": "Bob"}
        options |= {"deck": random.choice(list(Deck)), "shortest_turn": random.choice([0, 3]), "use_own_words": True}
    seated = ["Ann", "Bob", "Cy", "Di"][: random.randint(2, 4)] if game else ()
    table = Table(game, seated, seed=seed, instant_voice=False, **options)
    for step in range(STEPS):
        start = len(table.effects) if step else 0
        did = _anything(table, random) if step else "power on"
        for _ in range(2):
            table.wait(1.1)
            table.finish_speaking()
        table.wait(0.05)
        yield json.dumps([did, *_outcome(table, table.effects[start:])])
        if step == STEPS // 2 and table.events("started") and seed % 4 == 0:  # a power cut
            table = Table(saved=json.loads(json.dumps(table.saved)), seed=seed, instant_voice=False, **options)
            table.wait(1.1)
            table.finish_speaking()


def _anything(table, random):
    now, view, send = table.now, table.view, table.clock.send
    phrase, choice = random.choice(sorted(table.listening.phrases) or ["yes"]), random.choice(view.choices or WORDS)
    card, rule = getattr(view.game, "card", "").lower(), random.choice(view.rules)
    word = random.choice([word for word in table.stage.lexicon.by_frequency[:1500] if card in word][:9] or WORDS)
    device, setting = random.choice(list(Device)), random.choice(rule.choices)
    here = now - table.lit_at
    moves = {
        "press": (30, lambda: table.press(here)),
        "hold": (6, lambda: table.hold(here)),
        f"say {phrase}": (20, lambda: table.say(phrase, at=here)),
        f"answer {word}": (60 * view.ticking, lambda: table.hear({word: 0.9}, at=here, late=0.4)),
        f"mumble {phrase}": (5, lambda: table.hear({phrase: 0.4, random.choice(WORDS): 0.5}, at=here)),
        "type": (5, lambda: send(Typed(now, random.choice([word, *WORDS])))),
        "wait": (5, lambda: table.wait(random.choice([5, 20, 40]))),
        f"lose {device.value}": (1, lambda: table.device(device, working=False)),
        f"mend {device.value}": (6, lambda: table.device(device, working=True)),
        "slow press": (1, lambda: (send(ButtonDown(now)), table.hold(here))),
        "slow ear": (view.ticking, lambda: (send(HeardUpTo(now)), table.wait(2), send(HeardUpTo(now + 999)))),
        f"tap {choice}": (8, lambda: send(Chosen(now, choice))),
        f"set {rule.label} {setting}": (2, lambda: send(RuleChosen(now, rule.label, setting))),
        "seat": (not view.game, lambda: send(Seated(now, ("Ann", "Bob", "Red")[: random.randrange(4)]))),
    }
    (did,) = random.choices(list(moves), [weight for weight, _ in moves.values()])
    moves[did][1]()
    return did


def _outcome(table, effects):
    """Where one line of speech ends and the next begins does not matter, nor just when a wait is reported."""
    told, waits = [], False
    for effect in effects:
        if isinstance(effect, Say):
            told.append(f"{told.pop()} {effect.text}" if told and isinstance(told[-1], str) else effect.text)
        elif isinstance(effect, Event):
            event = {key: value for key, value in sorted(effect.as_json().items()) if key not in NEWER_KEYS}
            waits |= event["event"] == "waiting"
            told += [event] * (event["event"] not in ("waiting", "quiet"))
        elif isinstance(effect, Save):
            told.append(["save", effect.is_new, dict(sorted(effect.record.items()))])
        elif not isinstance(effect, Listen | Show):
            told.append([type(effect).__name__, *map(str, vars(effect).values())])
    listening, view = table.listening, asdict(table.view)
    heeded = zlib.crc32(repr([sorted(listening.phrases), listening.answers, sorted(listening.own_words)]).encode())
    rules = [rule.current for rule in table.view.rules]
    return told, waits, heeded, {key: view[key] for key in VIEW_KEYS}, rules


def digests(seed):
    return [f"{zlib.crc32(line.encode()) & 0xFFFF:04x}" for line in transcript(seed)]


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*transcript(int(sys.argv[1])), sep="\n")
    else:
        RECORDED.write_text("".join(" ".join(digests(seed)) + "\n" for seed in range(GAMES)))
