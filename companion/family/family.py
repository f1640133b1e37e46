"""What the host knows from earlier evenings, and keeps up to date: the people, the lessons and the saved games."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Any

from companion.english.common import ROBOT
from companion.family.history import History
from companion.family.ids import (
    NAMESAKE,
    ROBOT_ID,
    id_from_name,
    is_a_person,
    is_forgotten,
    reassigned,
    with_player_ids,
)
from companion.family.looks import usual_looks
from companion.games.options import Options, Preferences
from companion.messages.records import DynamitePlay, FusePlay, Memory, Person, Record, SavedGame
from companion.words.spelling import letters

MOST_NAMES = 16  # that the ear favours
EVERY_LESSON = "*"
KNOWS_EVERYTHING = Memory(lessons=frozenset({EVERY_LESSON}))  # for scripts, which want no lessons
LASTING = tuple(field.name for field in fields(Preferences) if field.name != "child")  # that is kept with each person


class Family:
    def __init__(
        self, records: Iterable[Record], today: Callable[[], str] = str, new_id: Callable[[], str] = str
    ) -> None:
        """`records` has the games in the order that they were last played.

        A script needs neither dates nor ids for its games, so both default to `str`, which gives "".
        """
        self.today, self.new_id = today, new_id
        self.memory = Memory()
        self.history = History()
        self._people: dict[str, Person] = {}  # whoever played last comes last
        self._games: dict[str, SavedGame] = {}  # likewise, but only those that may still be wanted
        self._names = {ROBOT_ID: ROBOT}  # of everyone who has played, by id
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
        people = (person for person in reversed(self._people.values()) if is_a_person(person.id))
        return [person.name for person in itertools.islice(people, MOST_NAMES)]

    @property
    def people(self) -> list[Person]:
        return list(self._people.values())

    @property
    def pronunciations(self) -> tuple[tuple[str, str], ...]:
        return tuple((person.name, person.said_as) for person in self._people.values() if person.said_as)

    def person(self, name: str) -> Person:
        """What is known of them, which for a newcomer is only the name."""
        return self._people.get(id_from_name(name)) or Person(id_from_name(name), name)

    def name_of(self, player: str) -> str:
        return self._people[player].name if player in self._people else self._names[player]

    def update(self, name: str, **traits: Any) -> Person:
        person = replace(self.person(name), **traits)
        self._people[person.id] = person
        return person

    def reassign(self, old: Person, new: Person | None) -> None:
        """Renames a person, merges them with another, or forgets them."""
        self._people.pop(old.id, None)
        if new:
            self._people[new.id] = new
        self._games = {id: reassigned(game, old, new) for id, game in self._games.items()}
        self.history.reassign(old.id, new.id if new else None)

    def over_the_settings(self, settings: Options) -> Options:
        """Puts back what the table asked for on earlier evenings, unless that setting has been edited since."""
        then, asked_for = self.memory.settings, self.memory.preferences
        unedited = (name for name in LASTING if getattr(settings, name) == getattr(then, name))
        options = replace(settings, **{name: getattr(asked_for, name) for name in unedited})
        self.memory = replace(self.memory, settings=_preferences(settings), preferences=_preferences(options))
        return self.with_helping_hands(options)

    def note_settings(self, settings: Options) -> None:
        """An edit that has been taken up already must not undo, at the next start, what the table asks for later."""
        self.memory = replace(self.memory, settings=_preferences(settings))

    def with_helping_hands(self, options: Options) -> Options:
        for person in self._people.values():
            if person.is_helped is not None:
                options = options.with_help_for(person.name, is_helped=person.is_helped)
        return options

    def prefer(self, **options: Any) -> None:
        lasting = {name: value for name, value in options.items() if name in LASTING}
        self.memory = replace(self.memory, preferences=replace(self.memory.preferences, **lasting))

    def note_dealt(self, dealt: frozenset[str]) -> None:
        self.memory = replace(self.memory, dealt=dealt)

    @property
    def last_game(self) -> SavedGame | None:
        return next(reversed(self._games.values()), None)

    def unfinished(self, kind: str) -> SavedGame | None:
        """The latest of that kind."""
        return next((game for game in reversed(self._games.values()) if game.kind == kind and game.is_unfinished), None)

    def wins_today(self) -> Counter[str]:
        games = filter(self._was_won_today, self._games.values())
        return Counter(
            self._name(game, player) for game in games for player in game.winners if not is_forgotten(player)
        )

    def people_in(self, game: SavedGame) -> list[str]:
        return [self._name(game, player) for player in game.players if player != ROBOT_ID and not is_forgotten(player)]

    def by_names(self, game: SavedGame) -> FusePlay | DynamitePlay:
        """Its state of play, with everyone under the name that they have now."""
        return game.play.renamed(lambda player: self._name(game, player))

    def by_ids(self, game: SavedGame) -> SavedGame:
        """A game whose players go by their names, as it is to be stored."""
        return with_player_ids(game, {letters(person.name): id for id, person in self._people.items()})

    def keep(self, game: SavedGame) -> tuple[Record, ...]:
        """Takes note of a game, and returns all that must be written with it."""
        for player in game.players:
            name = game.names[player]
            if player in self._people and not name.islower():  # "ann" never replaces "Ann"
                self._people[player] = replace(self._people[player], name=name)
        self._keep_usual_looks(game)  # first, while newcomers can still be told from the family
        self._add(game)
        return (*(self._people[player] for player in game.names if player in self._people), self.memory, game)

    def has_had(self, game: str, lesson: str) -> bool:
        return not self.memory.lessons.isdisjoint({f"{game}:{lesson}", f"{game}:{EVERY_LESSON}", EVERY_LESSON})

    def is_first_time(self, game: str, lesson: str) -> bool:
        """True only once for each lesson."""
        is_new = not self.has_had(game, lesson)
        if is_new:
            self.memory = replace(self.memory, lessons=self.memory.lessons | {f"{game}:{lesson}"})
        return is_new

    def note_whether_they_talk(self, talks: bool) -> None:
        self.memory = replace(self.memory, talks=talks)

    def _add(self, game: SavedGame) -> None:
        for player in reversed(game.players):
            if is_a_person(player):
                self._people[player] = self._people.pop(player, Person(player, game.names[player]))
        self._names.update(game.names)
        self.history.add(game)
        last = self.last_game
        if last and not last.is_unfinished and not self._was_won_today(last):
            del self._games[last.id]  # it was kept only because it was the last
        self._games.pop(game.id, None)
        self._games[game.id] = game

    def _keep_usual_looks(self, game: SavedGame) -> None:
        people = {id: self._people.get(id, Person(id, game.names[id])) for id in game.players if is_a_person(id)}
        for id, number in usual_looks([*people.values()], self.people).items():
            self._people[id] = replace(people[id], usual_look=number)

    def _infer_memory(self, game: SavedGame) -> None:
        """With nothing else to go by, a family that has played a game knows how."""
        self.memory = replace(self.memory, lessons=self.memory.lessons | {f"{game.kind}:{EVERY_LESSON}"})

    def _was_won_today(self, game: SavedGame) -> bool:
        return game.winner is not None and game.day == self.today()

    def _name(self, game: SavedGame, player: str) -> str:
        has_namesake = player + NAMESAKE in game.names  # only the spelling tells them apart
        return self._people[player].name if player in self._people and not has_namesake else game.names[player]


def _preferences(options: Options) -> Preferences:
    return Preferences(**{name: getattr(options, name) for name in LASTING})
