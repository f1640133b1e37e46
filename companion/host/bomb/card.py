"""The prompt in Pass the Bomb: some letters, and a face of the die."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.english import bomb as lines
from companion.english import categories
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.topic import Topic
from companion.messages import Json
from companion.messages.effects import Prepare
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Face, Puzzle
from companion.words.suggestions import offered_words


@dataclass(frozen=True)
class Card(Prompt):
    letters: str
    face: Face
    no_derivatives: bool
    # In a mixed game, the children answer a topic instead.
    topic: Topic | None
    children: Sequence[str]

    @classmethod
    def turned_over(cls, match: FuseMatch, letters: str, face: Face, topic: Topic | None = None) -> "Card":
        def answers_a_category(player: str) -> bool:
            return not match.reads(player) or (match.options.mixed and match.options.helps(player))

        children = list(filter(answers_a_category, match.state.contenders))
        topic = (topic or Topic.drawn_for(match)) if children else None
        if topic:
            match.stage.do(Prepare((topic.read_out(match.stage.lexicon),)))
        return cls(letters, face, match.no_derivatives, topic, children)

    def read_out(self, lexicon: Lexicon) -> str:
        return f"{lines.die(self.face)} {lines.spelled(self.letters, lexicon)}"

    def details(self) -> Json:
        return {"card": self.letters, "die": self.face.value, **(self.topic.details() if self.topic else {})}

    def task(self, lexicon: Lexicon, said: Sequence[str]) -> Puzzle:
        return Puzzle(lexicon, self.letters, self.face, said, no_derivatives=self.no_derivatives)

    def ideas(self, lexicon: Lexicon, said: Sequence[str], most: int) -> list[str]:
        return offered_words(self.task(lexicon, said), most)

    def for_player(self, player: str) -> Prompt:
        return self.topic if self.topic and player in self.children else self

    def call(self, holder: str) -> str:
        if self.topic and holder in self.children:
            return f"{super().call(holder)} {categories.read_out(self.topic.category)}"
        return super().call(holder)

    def lessons(self) -> dict[str, str]:
        return {"answer": lines.HOW_TO_ANSWER, **super().lessons(), self.face.value: lines.FACE_LESSONS[self.face]}

    def takes_any_word_from(self, player: str) -> bool:
        return player not in self.children
