"""A game of Dynamite: the board, and announcing what happens to it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Self

from companion.games.dynamite import EXPLOSION, FEWEST_PLAYERS, MOST_PLAYERS, SIDES, USUAL_TOWERS, Dynamite, Token
from companion.host import phrases
from companion.host.dynamite.corrections import ask_what_is_wrong
from companion.host.dynamite.turns import BoxRolls, RobotRolls, TableRolls
from companion.host.effects import Cue, Json
from companion.host.lines import common
from companion.host.lines import dynamite as lines
from companion.host.match import Evening, Match
from companion.host.options import Board, Game
from companion.host.questions import Choice, never_mind
from companion.host.stage import Action, Scene, Stage
from companion.host.view import DynamiteView, TokenView


def towers_for(players: Sequence[str], colours: Sequence[str]) -> list[int]:
    """A player named after a tower gets it. The rest take the usual ones."""
    named = {player: colours.index(player.lower()) for player in players if player.lower() in colours}
    free = [
        tower for tower in dict.fromkeys((*USUAL_TOWERS[len(players)], *range(SIDES))) if tower not in named.values()
    ]
    return [named[player] if player in named else free.pop(0) for player in players]


class DynamiteMatch(Match[Dynamite]):
    kind, name, rules, ways_to_ask = Game.DYNAMITE, lines.NAME, lines.RULES, phrases.DYNAMITE
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)

    def __init__(self, stage: Stage, evening: Evening, game: Dynamite, board: Board, colours: Sequence[str]) -> None:
        super().__init__(stage, evening, game)
        self.board, self.colours = board, tuple(colours)
        self.narrator = lines.Narrator(colours, stage.luck.wording, real_pieces=board is not Board.NO_BOARD)
        self.has_rolled = False
        self.last_told = ""
        self.must_plunge = False  # the box has rolled an explosion, and it is not to be rolled again
        self._exploded_in: Dynamite | None = None
        self._blasted: int | None = None

    @classmethod
    def seats(cls, stage: Stage, count: int) -> Sequence[str]:
        return [stage.options.colours[tower].title() for tower in USUAL_TOWERS[count]]

    @classmethod
    def set_up(cls, stage: Stage, then: Callable[[], object]) -> None:
        def choose(board: Board) -> None:
            stage.last_board = board
            then()

        choices = [
            Action(lines.BOX_ROLLS, phrases.BOX_ROLLS, partial(choose, Board.BOX_ROLLS)),
            Action(lines.WE_ROLL, phrases.WE_ROLL, partial(choose, Board.WE_ROLL)),
            Action(lines.NO_BOARD, phrases.NO_BOARD, partial(choose, Board.NO_BOARD)),
        ]
        if stage.options.board is None:
            stage.push(Choice(stage, lines.WHO_ROLLS, [*choices, never_mind()]))
        else:
            then()

    @classmethod
    def new(cls, stage: Stage, evening: Evening, players: Sequence[str]) -> Self:
        options = stage.options
        game = Dynamite.new(players, towers_for(players, options.colours))
        return cls(stage, evening, game, options.board or stage.last_board, options.colours)

    @classmethod
    def restore(cls, stage: Stage, evening: Evening, record: Json) -> Self:
        rows = zip(record["players"], record["towers"], record["progress"], strict=True)
        game = Dynamite(tuple(Token(*row) for row in rows), frozenset(record["bridges"]), record["turn"])
        match = cls(stage, evening, game, Board(record["board"]), record["colours"])
        match.has_rolled, match.must_plunge = True, record["must_plunge"]
        return match

    def record(self) -> Json:
        return {
            "towers": [token.home for token in self.game.tokens],
            "progress": [token.progress for token in self.game.tokens],
            "bridges": sorted(self.game.bridges),
            "turn": self.game.turn,
            "must_plunge": self.must_plunge,
            "board": self.board.value,
            "colours": list(self.colours),
        }

    def summary(self) -> Json:
        game = self.game
        places = {t.player: f"tower {t.tower}" if t.slot is None else f"bridge {t.slot}" for t in game.tokens}
        return {"bridges": sorted(game.bridges), "tokens": places, "winner": game.winner}

    def standing(self) -> str:
        return self.narrator.standing(self.game)

    def view(self) -> DynamiteView:
        game = self.game
        tokens = tuple(TokenView(token.player, token.home, token.tower, token.slot) for token in game.tokens)
        return DynamiteView(self.colours, tuple(sorted(game.bridges)), tokens, game.roller.player, self._blasted)

    def next_turn(self) -> Scene:
        if self.is_robot(self.game.roller.player):
            return RobotRolls(self)
        return TableRolls(self) if self.board is Board.WE_ROLL else BoxRolls(self)

    def opening(self) -> str:
        return " ".join([super().opening(), *map(self.narrator.starts, self.game.tokens)])

    def resume(self) -> None:
        self.stage.last_board = self.board
        super().resume()
        self.stage.say(self.narrator.whole_board(self.game))

    def newcomers(self) -> Sequence[str]:
        return [*(self.colours[tower].title() for tower in self.game.free_towers), *super().newcomers()]

    def joined(self, player: str) -> Dynamite:
        free = sorted(self.game.free_towers, key=lambda tower: self.colours[tower] != player.lower())
        return self.game.join(player, free[0]) if free else self.game

    def welcome(self, player: str) -> str:
        return f"{super().welcome(player)} {self.narrator.starts(self.game.token(player))}"

    def move(self, game: Dynamite, undo_to: Dynamite | None = None) -> None:
        # A pending explosion belongs to the roller, and lapses when the turn moves on.
        self.must_plunge = self.must_plunge and game.roller.player == self.game.roller.player
        self._blasted, self.last_told = None, ""
        super().move(game, undo_to)

    def undo(self) -> None:
        self._blasted, self.last_told = None, ""
        # The robot would only roll again, so its turn is undone with the one before it.
        while len(self._history) > 1 and self.is_robot(self._history[-1].roller.player):
            self._history.pop()
        roller = self.game.roller.player
        is_the_explosion = self.must_plunge and (self.game is self._exploded_in or not self._history)
        if is_the_explosion or (self._history and self._history[-1].roller.player != roller):
            self.must_plunge = False
        if is_the_explosion and not self.is_robot(roller):
            self._history.append(self.game)  # the board itself has not changed
        super().undo()

    def undoing(self, undone: Dynamite) -> str:
        return f"{common.UNDONE} {self.narrator.restored(undone, self.game)}".strip()

    def between_turns(self) -> list[Action]:
        def tell_places() -> None:
            self.stage.say(self.narrator.everyone(self.game))

        undo, *others = super().between_turns()
        return [
            undo,
            Action(lines.WHERE_AM_I, phrases.WHERE_AM_I, tell_places, matters=False),
            Action(lines.FIX_BOARD, phrases.FIX_BOARD, partial(ask_what_is_wrong, self), matters=False),
            *others,
        ]

    def throw(self, roll: Callable[[Sequence[int]], int]) -> None:
        """Use the box's plunger if an explosion is waiting, or else its die."""
        if self.must_plunge:
            self.blast(self.stage.luck.side())
        elif (number := roll(self.stage.options.die)) == EXPLOSION:
            self._roll_explosion()
        else:
            self.build(number)

    def build(self, number: int) -> None:
        before, self.has_rolled = self.game, True
        self.move(before.build(number))
        self.stage.report("rolled", player=before.roller.player, roll=number, **self.summary())
        self._tell(f"{self.narrator.rolled(number)} {self.narrator.built(before, self.game)}")
        self.carry_on()

    def _roll_explosion(self) -> None:
        self.has_rolled = self.must_plunge = True
        self._exploded_in = self.game
        self.last_told = ""
        self.save()
        self.stage.report("rolled", player=self.game.roller.player, roll="explosion", **self.summary())
        self.carry_on()

    def blast(self, side: int, survivors: Collection[int] = ()) -> None:
        before, self.has_rolled = self.game, True
        self.move(before.blast(side, survivors))
        self._blasted = side
        by_real_plunger = self.board is Board.WE_ROLL and not self.is_robot(before.roller.player)
        if not by_real_plunger:
            self.stage.sound(Cue.BANG)
        self.stage.report("blast", side=side, **self.summary())
        self._tell(self.narrator.blasted(before, self.game, side))
        if by_real_plunger:
            self.stage.say(lines.PLUNGER_UP)
        self.carry_on()

    def correct(self, game: Dynamite) -> None:
        before = self.game
        self.move(game)
        self.stage.report("corrected", **self.summary())
        moved = (token for token in game.tokens if token not in before.tokens)
        self.stage.say(lines.FIXED, *map(self.narrator.whereabouts, moved))
        self.carry_on()

    def _tell(self, move: str) -> None:
        self.last_told = move
        self.stage.say(move)
