"""Pass the Bomb: the fuse, with letter cards for prompts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.english import bomb as lines
from companion.english import categories
from companion.games.bomb import Bomb
from companion.host.bomb.printed import ReadingTheCard
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.topic import Topic
from companion.host.fuse.view import FuseView
from companion.host.house_rules import set_rule
from companion.host.match import Lobby
from companion.host.stage import Action, Stage
from companion.messages import Json
from companion.options import Deck, Options
from companion.words.deck import load_deck, playable_faces
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words


@dataclass(frozen=True)
class Card:
    """The prompt: some letters, and a face of the die."""

    letters: str
    face: Face
    no_derivatives: bool = False
    children: Sequence[str] = ()  # who answer the topic instead, in a mixed game
    topic: Topic | None = None

    def read_out(self, lexicon: Lexicon) -> str:
        return f"{lines.die(self.face)} {lines.spelled(self.letters, lexicon)}"

    def details(self) -> Json:
        return {"card": self.letters, "die": self.face.value, **(self.topic.details() if self.topic else {})}

    def task(self, lexicon: Lexicon, said: Sequence[str]) -> Puzzle:
        return Puzzle(lexicon, self.letters, self.face, said, no_derivatives=self.no_derivatives)

    def ideas(self, lexicon: Lexicon, said: Sequence[str], most: int) -> list[str]:
        return offered_words(self.task(lexicon, said), most)


class BombView(FuseView):
    card: str = ""
    die: str = ""
    rule: str = ""
    category: Json | None = None  # if the holder answers that instead

    def sketch(self, prompt: str = "") -> list[str]:
        return super().sketch(self.card and f"[ {' '.join(self.card)} ] {self.rule}")


class BombMatch(FuseMatch):
    id, command, how_to_play = "bomb", lines.GAME, lines.RULES
    prompt: Card

    def __init__(self, stage: Stage, lobby: Lobby, rules: Options, game: Bomb) -> None:
        super().__init__(stage, lobby, rules, game)
        self._no_derivatives = rules.no_derivatives  # a change waits for the next game

    @classmethod
    def restore(cls, stage: Stage, lobby: Lobby, rules: Options, record: Json) -> Self:
        rules = replace(rules, no_derivatives=record["no_derivatives"], mixed=record.get("mixed", False))
        return super().restore(stage, lobby, rules, record)

    def record(self) -> Json:
        return {**super().record(), "no_derivatives": self._no_derivatives, "mixed": self.rules.mixed}

    def view(self) -> BombView:
        if self.game.round is None:
            return BombView(**vars(super().view()))
        card, category = self.prompt, self.asked.pictured() if isinstance(self.asked, Topic) else None
        die, rule = card.face.value, lines.DIE_RULES[card.face]
        return BombView(**vars(super().view()), card=card.letters, die=die, rule=rule, category=category)

    @property
    def asked(self) -> Prompt:
        return self.prompt.topic if self.prompt.topic and self.round.holder in self.prompt.children else self.prompt

    def read_out(self) -> str:
        if (topic := self.prompt.topic) is None:
            return super().read_out()
        if set(self.prompt.children) == set(self.game.contenders):
            return topic.read_out(self.stage.lexicon)
        return categories.mixed(self.prompt.children, topic.read_out(self.stage.lexicon), super().read_out())

    def is_worth_remembering(self, word: str, speaker: str) -> bool:
        return self.rules.use_own_words and speaker not in self.prompt.children and not self.stage.lexicon.is_word(word)

    def call(self) -> str:
        """A small child is reminded of the category."""
        return (
            f"{super().call()} {categories.title(self.asked.category)}."
            if isinstance(self.asked, Topic)
            else super().call()
        )

    def prompt_lines(self) -> Sequence[str]:
        return [*map(lines.die, Face), *(lines.spelled(card, self.stage.lexicon) for card in self._deck())]

    def lessons(self) -> str:
        face = self.once(self.prompt.face.value, lines.FACE_LESSONS[self.prompt.face])
        return " ".join(filter(None, [self.once("answer", lines.HOW_TO_ANSWER), super().lessons(), face]))

    def asides(self) -> list[Action]:
        return [*super().asides(), Action(lines.EASIER, self._ease)]

    def deal(self) -> None:
        def turn_over(card: str, face: Face) -> None:
            self.light(self._turned_over(self.least_dealt("printed", [card]), face))

        if self.rules.deck is Deck.PRINTED:
            self.stage.go(ReadingTheCard(self, turn_over, super().deal))
        else:
            super().deal()

    def draw(self) -> Card:
        card = self.least_dealt("card", self._deck())
        return self._turned_over(card, self.stage.luck.pick("face", playable_faces(card, self.stage.lexicon)))

    def _turned_over(self, card: str, face: Face) -> Card:
        children = list(filter(self.rules.helps, self.game.contenders)) if self.rules.mixed else []
        return Card(card, face, self._no_derivatives, children, Topic.drawn_for(self) if children else None)

    def _ease(self) -> None:
        self.stage.say(lines.ALREADY_EASY if self.rules.deck is Deck.EASY else lines.NOW_EASY)
        set_rule(self.stage, "deck", Deck.EASY.value)

    def _deck(self) -> Sequence[str]:
        cards = [card.letters for card in load_deck()]
        third = len(cards) // 3
        parts = {Deck.EASY: cards[:third], Deck.NORMAL: cards[third:-third], Deck.HARD: cards[-third:]}
        return self.rules.own_deck or cards if self.rules.deck is Deck.OWN else parts.get(self.rules.deck, cards)
