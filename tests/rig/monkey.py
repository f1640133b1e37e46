"""Throws random input at a host, then checks that the button alone can still finish a game."""

from random import Random

from companion.games.options import Board, Deck, Strength
from companion.messages.inputs import ButtonDown, Chosen, Device, HeardUpTo, RuleChosen, Seated, Typed
from tests.rig.table import Table

WORDS = ("brick", "station", "letter", "another", "zzzq", "", "é!", "<b>", "stop", "12")
WAYS_ON = ("Carry on", "Word stands", "No", "3")  # the choices that lead towards a winner


def play_at_random(seed, inputs=120):
    random = Random(seed)
    game = random.choice([None, "bomb", "dynamite"])
    options = {"cards": random.randint(1, 4), "board": random.choice([None, *Board]), "stay_on": True}
    if random.random() < 0.5:
        options |= {"lives": random.randint(0, 2), "robot": random.choice(list(Strength)), "child": "Bob"}
        options |= {"deck": random.choice(list(Deck)), "shortest_turn": random.choice([0, 3]), "use_own_words": True}
    seated = ["Ann", "Bob", "Cy", "Di"][: random.randint(2, 4)] if game else ()
    table = Table(game, seated, seed=seed, instant_voice=False, **options)
    for _ in range(inputs):
        _anything(table, random)
    if table.lobby.starter.latest is not None:
        _check_that_it_resumes(table)
    _finish_by_button(table)
    return table


def _anything(table, random):
    phrase = random.choice(sorted(table.listening.phrases) or ["yes"])
    at = table.now - table.lit_at + random.choice([0, 0.1, 1, 3])
    intents = [button.intent for button in table.view.buttons]
    rule = random.choice(table.view.rules)
    moves = {
        lambda: table.press(at): 20,
        lambda: table.hold(at): 6,
        lambda: table.say(phrase, at=at): 20,
        lambda: table.hear({phrase: 0.4, random.choice(WORDS): 0.5}, at=at, late=random.random()): 6,
        lambda: table.clock.send(Typed(table.now, random.choice(WORDS))): 6,
        lambda: table.wait(random.choice([1, 20, 70, 400])): 8,
        lambda: table.device(random.choice(list(Device)), working=random.random() < 0.6): 4,
        lambda: table.clock.send(random.choice([HeardUpTo, ButtonDown])(table.now - random.random())): 4,
        lambda: table.clock.send(Chosen(table.now, random.choice(intents or WORDS))): 6,
        lambda: table.clock.send(RuleChosen(table.now, rule.id, random.choice(rule.values))): 2,
        lambda: table.clock.send(Seated(table.now, ("Ann", "Bob", "Red")[: random.randrange(4)])): 1,
        table.finish_speaking: 25,
    }
    random.choices(list(moves), list(moves.values()))[0]()


def _check_that_it_resumes(table):
    saved = table.saved_games[-1]
    (again := table.restarted()).lobby.resume(saved)
    assert again.lobby.match.summary() == table.lobby.match.summary()


def _finish_by_button(table):
    wins = len(table.events("won"))
    for _ in range(1500):
        table.finish_speaking()
        if len(table.events("won")) > wins:
            return
        asked = (
            table.view.question and table.last("asked")["question"] == table.view.question
            if table.events("asked")
            else False
        )
        if table.view.ticking:
            table.wait(70)
        elif asked and table.last("asked")["choices"]:  # the box's check of itself has none
            _answer(table)
        else:
            table.press()
    raise AssertionError(f"a dead end: {table.lines[-6:]}")


def _answer(table):
    choices = table.last("asked")["choices"]
    wanted = "Yes" if table.view.question == "Play again?" else next((c for c in WAYS_ON if c in choices), choices[0])
    button = table.stage.scenes[-1].button
    if not hasattr(button, "current"):
        (table.press, table.hold)[choices.index(wanted)]()
    elif choices[button.current] == wanted:
        table.hold()
    else:
        table.press()
