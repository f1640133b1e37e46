"""What the displays show of any game against the fuse."""

from collections.abc import Mapping

from companion.english import fuse as lines
from companion.messages.views import GameView


class FuseView(GameView):
    score_title: str
    score: Mapping[str, int]
    title: str
    holder: str
    words: tuple[str, ...] = ()
    challenged: bool = False
    next_up: str = ""  # while a round is on
    banged: bool = False  # and the loser is still to be named
    doubted: str = ""  # the word under challenge, if the box heard it

    def sketch(self, prompt: str = "") -> list[str]:
        if prompt:
            return ["  |  ".join(filter(None, [prompt, lines.is_holding(self.holder), ", ".join(self.words)]))]
        return [f"{self.score_title}: " + ", ".join(f"{player} {count}" for player, count in self.score.items())]
