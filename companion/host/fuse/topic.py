"""A category as a prompt: for the game of that name, and for the children in a mixed game."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.english import categories as lines
from companion.games.options import Strength
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.prompt import Prompt
from companion.messages import Json
from companion.words.categories import Belonging, Category, with_own
from companion.words.lexicon import Lexicon
from companion.words.puzzle import Reason

ENOUGH_FOR_THE_ROBOT = 5  # answers that it may say


@dataclass(frozen=True)
class Topic(Prompt):
    category: Category

    @classmethod
    def drawn_for(cls, match: FuseMatch) -> "Topic":
        categories = with_own(match.options.own_categories)
        fewest = 0 if match.robot is Strength.OFF else ENOUGH_FOR_THE_ROBOT
        deck = [category.id for category in categories.values() if len(category.offered) >= fewest]
        return cls(categories[match.draw_from("category", deck)])

    def read_out(self, lexicon: Lexicon) -> str:
        return lines.read_out(self.category)

    def details(self) -> Json:
        return {"category": self.category.id}

    def task(self, lexicon: Lexicon, said: Sequence[str]) -> Belonging:
        return Belonging(lexicon, self.category, said)

    def ideas(self, lexicon: Lexicon, said: Sequence[str], most: int) -> list[str]:
        task = self.task(lexicon, said)
        return [answer for answer in self.category.offered if task.written(answer) is Reason.OK][:most]

    def pictured(self) -> Json:
        return {"title": lines.title(self.category), "picture": self.category.picture}
