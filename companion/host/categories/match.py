"""Categories: the fuse, with a category for a prompt."""

from collections.abc import Sequence
from functools import partial

from companion.english import categories as lines
from companion.english.bomb import EASIER
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.topic import Topic
from companion.host.fuse.view import FuseView
from companion.host.stage import Action
from companion.messages import Json
from companion.words.categories import with_own


class CategoriesView(FuseView):
    category: Json | None = None

    def sketch(self, prompt: str = "") -> list[str]:
        return super().sketch(f"[ {self.category['title']} ]" if self.category else "")


class CategoriesMatch(FuseMatch):
    id, command, how_to_play, usual_cards = "categories", lines.GAME, lines.RULES, 10
    prompt: Topic

    def draw(self) -> Topic:
        return Topic.drawn_for(self)

    def asides(self) -> list[Action]:
        return [*super().asides(), Action(EASIER, partial(self.tell, lines.NONE_EASIER), matters=False)]

    def prompt_lines(self) -> Sequence[str]:
        return list(map(lines.read_out, with_own(self.rules.own_categories).values()))

    def view(self) -> CategoriesView:
        return CategoriesView(**vars(super().view()), category=self.prompt.pictured() if self.game.round else None)
