"""What the displays show of any game against the fuse."""

from collections.abc import Mapping

from companion.english import fuse as lines
from companion.games.bomb import Bomb
from companion.messages.views import GameView
from companion.words.lexicon import Lexicon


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

    @staticmethod
    def of(game: Bomb, lexicon: Lexicon) -> "FuseView":
        score = (lines.LIVES, game.lives_left) if game.lives else (lines.CARDS, game.score)
        title = "" if game.winner else lines.title(game)
        now = game.round
        if now is None:
            return FuseView(*score, title, game.starter)
        words = tuple(map(lexicon.for_display, now.said))
        doubted = lexicon.for_display(now.latest.word) if now.challenged and now.latest and now.latest.word else ""
        return FuseView(*score, title, now.holder, words, now.challenged, game.next_up, now.banged, doubted)

    def sketch(self, prompt: str = "") -> list[str]:
        if prompt:
            return ["  |  ".join(filter(None, [prompt, lines.is_holding(self.holder), ", ".join(self.words)]))]
        return [f"{self.score_title}: " + ", ".join(f"{player} {count}" for player, count in self.score.items())]
