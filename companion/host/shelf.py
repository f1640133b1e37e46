"""The saved games that still matter: those that can be carried on, the last one played, and today's wins."""

from collections import Counter
from collections.abc import Callable

from companion.messages import Json


class Shelf:
    """Games are numbered from 0, first those that were read from the store and then the new ones."""

    def __init__(self, today: Callable[[], str]) -> None:
        self.today, self.next_number = today, 0
        self._games: dict[int, Json] = {}  # the one played last comes last

    @property
    def last(self) -> tuple[int, Json] | None:
        return next(reversed(self._games.items()), None)

    def put(self, number: int, record: Json) -> None:
        others = {each: game for each, game in self._games.items() if each != number and self._matters(game)}
        self._games = others | {number: record}
        self.next_number = max(self.next_number, number + 1)

    def unfinished(self, kind: str) -> tuple[int, Json] | None:
        """The latest of that kind."""
        games = reversed(self._games.items())
        return next(((number, game) for number, game in games if game["game"] == kind and not game["over"]), None)

    def wins_today(self) -> Counter[str]:
        return Counter(game["winner"] for game in self._games.values() if self._was_won_today(game))

    def _matters(self, game: Json) -> bool:
        return not game["over"] or self._was_won_today(game)

    def _was_won_today(self, game: Json) -> bool:
        return game["winner"] is not None and game.get("day") == self.today()
