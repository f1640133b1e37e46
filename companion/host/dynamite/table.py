"""A game of Dynamite, apart from its scenes: the board, and announcing what happens to it."""

from collections.abc import Collection

from companion.english import common
from companion.english import dynamite as lines
from companion.games.dynamite import EXPLOSION, NUMBERS, Dynamite
from companion.host.dynamite.view import DynamiteView, TokenView
from companion.host.match import Lobby, Match
from companion.host.stage import Stage
from companion.messages import Json, events
from companion.messages.effects import Cue, Sound
from companion.options import Board, Options, Strength

FAR_BEHIND = 6  # holes


class Rolled(events.Event):
    player: str
    roll: int | str
    details: Json


class Blast(events.Event):
    side: int
    details: Json


class DynamiteTable(Match[Dynamite]):
    def __init__(self, stage: Stage, lobby: Lobby, rules: Options, game: Dynamite) -> None:
        super().__init__(stage, lobby, rules, game)
        self.board, self.colours = rules.board or Board.BOX_ROLLS, rules.colours
        self.narrator = lines.Narrator(self.colours, stage.vary, real_pieces=self.board is not Board.NO_BOARD)
        self.last_told = ""
        self._blasted: int | None = None

    @property
    def can_undo_a_roll(self) -> bool:
        return bool(self.history) and self.history[-1].rolls < self.game.rolls

    @property
    def pieces_just_laid(self) -> int:
        return len(set(self.game.bridges) - set(self.history[-1].bridges)) if self.history else 0

    @property
    def has_real_die(self) -> bool:
        """For this turn."""
        return self.board is Board.WE_ROLL and not self.is_robot(self.game.roller.player)

    @property
    def numbers(self) -> set[int]:
        return set(NUMBERS if self.has_real_die else self.rules.die) - {EXPLOSION}

    def summary(self) -> Json:
        game = self.game
        places = {t.player: f"tower {t.tower}" if t.slot is None else f"bridge {t.slot}" for t in game.tokens}
        return {"bridges": sorted(game.bridges), "tokens": places, "winner": game.winner}

    def standing(self) -> str:
        return self.narrator.standing(self.game)

    def whose_turn(self) -> str:
        return common.whose_turn(self.game.roller.player)

    def is_far_behind(self, player: str, game: Dynamite) -> bool:
        return (
            player in game.players and max(t.progress for t in game.tokens) - game.token(player).progress >= FAR_BEHIND
        )

    def view(self) -> DynamiteView:
        game = self.game
        tokens = tuple(TokenView(token.player, token.home, token.tower, token.slot) for token in game.tokens)
        bridges = tuple(sorted(game.bridges))
        return DynamiteView(self.colours, bridges, tokens, game.roller.player, self._blasted, game.must_plunge)

    def move(self, game: Dynamite) -> None:
        self._blasted, self.last_told = None, ""
        super().move(game)

    def take_back(self) -> None:
        """A blast is undone with its roll. The robot would only roll again, so its turn goes with the move before."""
        self._blasted, self.last_told = None, ""
        was_a_throw = self.can_undo_a_roll
        super().take_back()
        is_mid_turn = self.game.must_plunge and self.can_undo_a_roll
        if was_a_throw and self.history and (is_mid_turn or self.is_robot(self.game.roller.player)):
            self.take_back()

    def undoing(self, undone: Dynamite) -> str:
        return f"{common.UNDONE} {self.narrator.restored(undone, self.game)}".strip()

    def throw(self) -> None:
        """Use the box's plunger if an explosion is waiting, or else its die."""
        if self.game.must_plunge:
            self.blast(self.stage.luck.pick("side", range(len(self.colours))))
        elif (number := self._roll()) != EXPLOSION:
            self.build(number)
        else:
            self.move(self.game.explode())
            self.carry_on(Rolled(self.game.roller.player, "explosion", self.summary()))

    def build(self, number: int) -> None:
        before = self.game
        self.move(before.build(number))
        self.last_told = (
            f"{self.narrator.rolled(before.roller.player, number)} {self.narrator.built(before, self.game)}"
        )
        self.carry_on(Rolled(before.roller.player, number, self.summary()), self.last_told)

    def blast(self, side: int, survivors: Collection[int] = ()) -> None:
        before, by_real_plunger = self.game, self.has_real_die
        self.move(before.blast(side, survivors))
        self._blasted, self.last_told = side, self.narrator.blasted(before, self.game, side)
        self.stage.do(*[Sound(Cue.BANG)] * (not by_real_plunger), Blast(side, self.summary()))
        self.stage.say(self.last_told)
        self.carry_on(None, lines.PLUNGER_UP if by_real_plunger else "")

    def correct(self, corrected: Dynamite) -> None:
        moved = [token for token in corrected.tokens if token not in self.game.tokens]
        self.move(corrected)
        self.carry_on(events.Corrected(self.summary()), lines.FIXED, *map(self.narrator.whereabouts, moved))

    def _roll(self) -> int:
        """The robot's strength is luck too: gentle keeps the lower of two numbers, and sharp the higher."""
        die, luck = self.rules.die, self.stage.luck
        first = luck.pick("roll", die)
        if first == EXPLOSION or self.robot is Strength.FAIR or not self.is_robot(self.game.roller.player):
            return first
        second = luck.pick("roll", [face for face in die if face != EXPLOSION])
        return min(first, second) if self.robot is Strength.GENTLE else max(first, second)
