"""All that a new game on the fuse needs. If this has to grow, the design has a hole."""

import json
from dataclasses import dataclass

from companion.english.commands import Command, saying
from companion.host.catalogue import GAMES
from companion.host.fuse.match import FuseMatch
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Reason
from tests.rig.table import Table

PETS = ("cat", "dog", "rabbit", "hamster")


@dataclass
class PetsLeft:
    lexicon: Lexicon
    said: tuple

    def spoken(self, text):
        return Reason.REPEATED if text in self.said else Reason.OK if text in PETS else Reason.UNKNOWN_WORD, text


class NameAPet:
    task = PetsLeft

    def read_out(self, lexicon):
        return "Name a pet."

    def details(self):
        return {"category": "pets"}

    def ideas(self, lexicon, said, most):
        return [pet for pet in PETS if pet not in said][:most]


class PetsMatch(FuseMatch):
    id, command, how_to_play = "pets", Command("play-pets", "Pets", saying("[let's] play pets")), "Name pets."

    def draw(self):
        return NameAPet()

    def prompt_lines(self):
        return ["Name a pet."]


def test_it_is_offered_played_against_the_robot_and_resumed(monkeypatch):
    monkeypatch.setitem(GAMES, "pets", PetsMatch)
    table = Table(cards=2)
    assert "Pass the Bomb, Dynamite, Categories or Pets?" in table.lines[-1]
    table.say("play pets", "just me", "red")
    table.light(fuse=20)
    table.say("cat")
    table.wait(6)
    table.say("cat")
    assert (table.last("fuse_lit")["category"], table.last("refused")["reason"], len(table.words)) == (
        "pets",
        "repeated",
        2,
    )
    table.wait(20)
    again = Table(saved=json.loads(json.dumps(table.saved)))
    again.say("yes")
    again.lose_a_round()
    assert again.last("won")["winner"] == "Robot"
