"""What a game against the fuse builds on. It adds only its prompts, and what of them it saves and shows."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import ClassVar, Self

from companion.english import common
from companion.english import fuse as lines
from companion.games.bomb import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, Bomb
from companion.host.fuse import practice
from companion.host.fuse.between import BetweenRounds
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.round import TimedRound
from companion.host.fuse.table import FuseTable
from companion.host.match import Lobby
from companion.host.questions import yes_or_no
from companion.host.stage import Scene, Stage
from companion.messages import Json
from companion.options import Deck, Options
from companion.records import Answer

# A round in progress is left out: after a power cut it is played again.
SAVED = ("players", "starter", "penalties", "cards", "lives", "losers", "tied")
HOUSE_RULES = ("shortest_turn", "child", "use_own_words")  # saved with the game, as is the deck


class FuseMatch(FuseTable):
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    usual_cards: ClassVar[int] = CARDS

    @classmethod
    def new(cls, stage: Stage, lobby: Lobby, rules: Options, players: Sequence[str], last: Bomb | None = None) -> Self:
        cards = rules.cards or cls.usual_cards
        return cls(stage, lobby, replace(rules, cards=cards), Bomb.new(players, cards, rules.lives))

    @classmethod
    def restore(cls, stage: Stage, lobby: Lobby, rules: Options, record: Json) -> Self:
        game = cls.read_state(record)
        house = {**record["house"], "deck": Deck(record["house"]["deck"]), "lives": game.lives}
        house["cards"] = record.get("rematch", record)["cards"]  # the game itself may have been shortened
        match = cls(stage, lobby, replace(rules, **house), game)
        match._answers = [Answer(**answer) for answer in record["answers"]]
        match._dealt = record["dealt"]
        return match

    def record(self) -> Json:
        house = {rule: getattr(self.rules, rule) for rule in HOUSE_RULES} | {"deck": self.rules.deck.value}
        answers = list(map(asdict, self.answers()))
        return {**self.write_state(self.game), "house": house, "answers": answers, "dealt": list(self._dealt)}

    @staticmethod
    def read_state(saved: Json) -> Bomb:
        fields: Json = {key: tuple(saved[key]) if isinstance(saved[key], list) else saved[key] for key in SAVED}
        return Bomb(**fields)

    @staticmethod
    def write_state(game: Bomb) -> Json:
        return {key: list(value) if isinstance(value := getattr(game, key), tuple) else value for key in SAVED}

    def next_turn(self) -> Scene:
        return BetweenRounds(self)

    def light(self, prompt: Prompt) -> None:
        self.prompt, self.game = prompt, self.game.light()
        self.stage.go(TimedRound(self, self.stage.luck.seconds("fuse", *self.rules.fuse)))

    def deal(self) -> None:
        self.light(self.draw())

    def welcome_beginners(self) -> None:
        def practise() -> None:
            self.prompt, self.game = self.draw(), self.game.light()
            self.stage.say(lines.NOBODY_LOSES)
            self.stage.go(practice.PracticeRound(self, self.stage.luck.seconds("fuse", *practice.FUSE)))

        if offer := self.once("introduction", lines.PRACTISE):
            self.stage.push(yes_or_no(self.stage, offer, practise, also_yes=lines.PRACTICE, also_no=common.WE_KNOW))
