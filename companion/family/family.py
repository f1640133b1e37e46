"""What the host knows from earlier evenings, and keeps up to date: the people, the lessons and the saved games."""

import hashlib
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

from companion.english.common import ROBOT, SEAT_COLOURS
from companion.games.options import Strength
from companion.messages.records import DynamitePlay, FusePlay, Memory, Person, Record, SavedGame
from companion.words.spelling import letters

ROBOT_ID = "robot"
SEAT_IDS = {letters(colour): f"seat:{letters(colour)}" for colour in SEAT_COLOURS}  # for players who gave no name
NAMESAKE = "+"  # ends the id of a second player with the same letters in one game
MOST_NAMES = 16  # that the ear favours
EVERY_LESSON = "*"
KNOWS_EVERYTHING = Memory(lessons=frozenset({EVERY_LESSON}))  # for scripts, which want no lessons


def id_from_name(name: str) -> str:
    """The id that a newcomer gets. It follows from the name, so two stores that meet the same person agree."""
    return SEAT_IDS.get(letters(name)) or hashlib.sha256(letters(name).encode()).hexdigest()[:12]


def is_a_person(player: str) -> bool:
    """The robot, seats and namesakes are not remembered."""
    return player != ROBOT_ID and player not in SEAT_IDS.values() and not player.endswith(NAMESAKE)


def with_player_ids(game: SavedGame, known_ids: Mapping[str, str]) -> SavedGame:
    """The game with ids in place of its players' names. `known_ids` goes by the letters of a name."""
    names: dict[str, str] = {}

    @cache
    def identify(name: str) -> str:
        is_robot = name == ROBOT and game.robot is not Strength.OFF
        player = ROBOT_ID if is_robot else known_ids.get(letters(name)) or id_from_name(name)
        while player in names:  # a namesake: "Zoe" and "Zoë" are both in this game
            player += NAMESAKE
        names[player] = name
        return player

    for name in game.play.game.players:
        identify(name)  # those who are playing come before those who left
    return replace(game, play=game.play.renamed(identify), names=names)


class Family:
    def __init__(
        self, records: Iterable[Record], today: Callable[[], str] = str, new_id: Callable[[], str] = str
    ) -> None:
        """`records` has the games in the order that they were last played.

        A script needs neither dates nor ids for its games, so both default to `str`, which gives "".
        """
        self.today, self.new_id = today, new_id
        self.memory = Memory()
        self._people: dict[str, Person] = {}  # whoever played last comes last
        self._games: dict[str, SavedGame] = {}  # likewise, but only those that may still be wanted
        has_memory = False
        for record in records:
            if isinstance(record, Person):
                self._people[record.id] = record
            elif isinstance(record, Memory):
                self.memory, has_memory = record, True
            else:
                self._add(record)
                if not has_memory:
                    self._infer_memory(record)

    @property
    def names(self) -> list[str]:
        """The latest first."""
        return [person.name for person in itertools.islice(reversed(self._people.values()), MOST_NAMES)]

    @property
    def last_game(self) -> SavedGame | None:
        return next(reversed(self._games.values()), None)

    def unfinished(self, kind: str) -> SavedGame | None:
        """The latest of that kind."""
        return next((game for game in reversed(self._games.values()) if game.kind == kind and game.is_unfinished), None)

    def wins_today(self) -> Counter[str]:
        games = filter(self._was_won_today, self._games.values())
        return Counter(self._name(game, game.winner) for game in games if game.winner)

    def people_in(self, game: SavedGame) -> list[str]:
        return [self._name(game, player) for player in game.play.game.players if player != ROBOT_ID]

    def by_names(self, game: SavedGame) -> FusePlay | DynamitePlay:
        """Its state of play, with everyone under the name that they have now."""
        return game.play.renamed(lambda player: self._name(game, player))

    def by_ids(self, game: SavedGame) -> SavedGame:
        """A game whose players go by their names, as it is to be stored."""
        return with_player_ids(game, {letters(person.name): id for id, person in self._people.items()})

    def keep(self, game: SavedGame) -> tuple[Record, ...]:
        """Takes note of a game, and returns all that must be written with it."""
        for player in game.play.game.players:
            name = game.names[player]
            if player in self._people and not name.islower():  # "ann" never replaces "Ann"
                self._people[player] = replace(self._people[player], name=name)
        self._add(game)
        return (*(self._people[player] for player in game.names if player in self._people), self.memory, game)

    def is_first_time(self, game: str, lesson: str) -> bool:
        """True only once for each lesson."""
        is_new = self.memory.lessons.isdisjoint({f"{game}:{lesson}", f"{game}:{EVERY_LESSON}", EVERY_LESSON})
        if is_new:
            self.memory = replace(self.memory, lessons=self.memory.lessons | {f"{game}:{lesson}"})
        return is_new

    def note_whether_they_talk(self, talks: bool) -> None:
        self.memory = replace(self.memory, talks=talks)

    def note_word(self, word: str) -> None:
        self.memory = replace(self.memory, longest_word=max(self.memory.longest_word, len(letters(word))))

    def _add(self, game: SavedGame) -> None:
        for player in reversed(game.play.game.players):
            if is_a_person(player):
                self._people[player] = self._people.pop(player, Person(player, game.names[player]))
        last = self.last_game
        if last and not last.is_unfinished and not self._was_won_today(last):
            del self._games[last.id]  # it was kept only because it was the last
        self._games.pop(game.id, None)
        self._games[game.id] = game

    def _infer_memory(self, game: SavedGame) -> None:
        """With nothing else to go by, a family that has played a game knows how."""
        self.memory = replace(self.memory, lessons=self.memory.lessons | {f"{game.kind}:{EVERY_LESSON}"})
        for said in game.play.words if isinstance(game.play, FusePlay) else ():
            self.note_word(said.word)

    def _was_won_today(self, game: SavedGame) -> bool:
        return game.winner is not None and game.day == self.today()

    def _name(self, game: SavedGame, player: str) -> str:
        has_namesake = player + NAMESAKE in game.names  # only the spelling tells them apart
        return self._people[player].name if player in self._people and not has_namesake else game.names[player]
