"""Reads format 1, in which each game was one loose JSON object, and what the box remembered rode on the last."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pydantic import TypeAdapter

from companion.english.common import ROBOT
from companion.family.family import ROBOT_ID, SEAT_IDS, first_id
from companion.family.salvage import Row
from companion.games.bomb import Bomb
from companion.games.dynamite import Dynamite, Token
from companion.games.options import Board, Deck, HouseRules, Strength
from companion.messages.records import DynamitePlay, FusePlay, GoodWord, Memory, Person, Record, SavedGame

QUICKEST = 0.1  # seconds; format 1 has 0 for a word that came before the fuse was lit


@dataclass
class _Family:
    lessons: frozenset[str]
    names: list[str]  # the latest first
    talks: bool
    longest_word: int


@dataclass
class _Rematch:
    robot: Strength
    cards: int


@dataclass
class _House:
    deck: Deck
    shortest_turn: float
    child: str
    use_own_words: bool


@dataclass(kw_only=True)
class _AnyGame:
    """The keys with defaults are those that the first release did not write."""

    players: tuple[str, ...]
    winner: str | None
    over: bool
    robot: Strength
    rematch: _Rematch | None = None
    family: _Family | None = None


@dataclass(kw_only=True)
class _FuseGame(_AnyGame):
    game: Literal["bomb", "categories"]
    starter: str
    penalties: dict[str, int]
    cards: int
    lives: int
    losers: tuple[str, ...]
    tied: tuple[str, ...]
    dealt: tuple[str, ...]
    house: _House
    answers: list[GoodWord] = field(default_factory=list)
    no_derivatives: bool = False
    mixed: bool = False

    def upgraded(self) -> tuple[HouseRules, FusePlay]:
        rematch = vars(self.rematch or _Rematch(self.robot, self.cards))
        rules = HouseRules(
            **vars(self.house), **rematch, lives=self.lives, mixed=self.mixed, no_derivatives=self.no_derivatives
        )
        game = Bomb(self.players, self.starter, self.penalties, self.cards, self.lives, self.losers, self.tied)
        words = tuple(GoodWord(w.round, w.player, w.word, max(w.seconds, QUICKEST)) for w in self.answers)
        return rules, FusePlay(game, (), words, self.dealt, self.no_derivatives)


@dataclass(kw_only=True)
class _DynamiteGame(_AnyGame):
    game: Literal["dynamite"]
    towers: list[int]
    progress: list[int]
    bridges: frozenset[int]
    turn: int
    must_plunge: bool
    board: Board
    colours: tuple[str, ...]

    def upgraded(self) -> tuple[HouseRules, DynamitePlay]:
        has_begun = any([self.bridges, self.turn, self.must_plunge, *self.progress])
        tokens = tuple(map(Token, self.players, self.towers, self.progress))
        game = Dynamite(tokens, self.bridges, self.turn, int(has_begun), self.must_plunge)
        return HouseRules(robot=(self.rematch or self).robot), DynamitePlay(game, (), self.board, self.colours)


_OLD_GAME = TypeAdapter[_FuseGame | _DynamiteGame](_FuseGame | _DynamiteGame)


class Migration:
    """Give it each game in order, and then ask for the rest."""

    def __init__(self) -> None:
        self._people: dict[str, str] = {}  # names by id
        self._family: _Family | None = None

    def game(self, row: Row) -> SavedGame:
        def identify(name: str) -> str:
            player = ROBOT_ID if name == ROBOT and old.robot is not Strength.OFF else self._meet(name)
            while names.setdefault(player, name) != name and name in old.players:  # two players with the same letters
                player += "+"
            return player

        old, names = _OLD_GAME.validate_json(row.record), dict[str, str]()
        self._family = old.family or self._family
        rules, play = old.upgraded()
        # The id changes with the record, so a game that goes on after a rollback never overwrites its later self.
        id, day = f"{row.number}-{row.checksum:08x}", row.key.decode(errors="replace")[:10]
        play = play.renamed(identify)
        return SavedGame(id, old.game, day, names, old.robot, rules, play, old.over and old.winner is None)

    def the_rest(self) -> Iterator[Record]:
        if self._family:
            for name in reversed(self._family.names):
                self._people.setdefault(first_id(name), name)
            yield Memory(lessons=self._family.lessons, talks=self._family.talks, longest_word=self._family.longest_word)
        yield from (Person(id, name) for id, name in self._people.items() if id not in SEAT_IDS.values())

    def _meet(self, name: str) -> str:
        if first_id(name) not in self._people or not name.islower():  # "Ann" is a better spelling than "ann"
            self._people[first_id(name)] = name
        return first_id(name)
