"""Dynamite: setting it up, saving it, and whose scene comes next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from companion.english import dynamite as lines
from companion.games.dynamite import FEWEST_PLAYERS, MOST_PLAYERS, SIDES, USUAL_TOWERS, Dynamite, Token
from companion.host.dynamite.corrections import ask_what_is_wrong, ask_who_changes_tower
from companion.host.dynamite.table import DynamiteTable
from companion.host.dynamite.turns import BoxRolls, RobotRolls, TableRolls
from companion.host.match import Lobby
from companion.host.questions import ask
from companion.host.stage import Action, Scene, Stage
from companion.messages import Json
from companion.messages.views import Place
from companion.options import Board, Options


class DynamiteMatch(DynamiteTable):
    id, command, how_to_play = "dynamite", lines.GAME, lines.RULES
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)

    @classmethod
    def seats(cls, rules: Options, count: int) -> Sequence[str]:
        return [rules.colours[tower].title() for tower in USUAL_TOWERS[count]]

    @classmethod
    def set_up(cls, stage: Stage, then: Callable[[Options], object]) -> None:
        def choose(board: Board) -> None:
            then(replace(stage.evening.options, board=board))

        if stage.evening.options.board is None:
            ask(stage, lines.WHO_ROLLS, [Action(lines.BOARDS[board], partial(choose, board)) for board in Board])
        else:
            super().set_up(stage, then)

    @classmethod
    def new(
        cls, stage: Stage, lobby: Lobby, rules: Options, players: Sequence[str], last: Dynamite | None = None
    ) -> Self:
        """Players keep their towers for a rematch, or else get the one that they are named after, or the usual one."""
        claims = {player: rules.colours.index(player.lower()) for player in players if player.lower() in rules.colours}
        kept = {token.player: token.home for token in (last.tokens if last else ()) if token.player in players}
        taken = {player: tower for player, tower in claims.items() if tower not in kept.values()} | kept
        free = [n for n in dict.fromkeys((*USUAL_TOWERS[len(players)], *range(SIDES))) if n not in taken.values()]
        towers = [taken[player] if player in taken else free.pop(0) for player in players]
        return cls(stage, lobby, rules, Dynamite.new(players, towers).clockwise())

    @classmethod
    def restore(cls, stage: Stage, lobby: Lobby, rules: Options, record: Json) -> Self:
        rules = replace(rules, board=Board(record["board"]), colours=tuple(record["colours"]))
        return cls(stage, lobby, rules, cls.read_state(record))

    def record(self) -> Json:
        return {**self.write_state(self.game), "board": self.board.value, "colours": list(self.colours)}

    @staticmethod
    def read_state(saved: Json) -> Dynamite:
        rows = zip(saved["players"], saved["towers"], saved["progress"], strict=True)
        has_begun = bool(saved["bridges"] or saved["turn"] or saved["must_plunge"] or any(saved["progress"]))
        tokens, rolls = tuple(Token(*row) for row in rows), saved.get("rolls", int(has_begun))
        return Dynamite(tokens, frozenset(saved["bridges"]), saved["turn"], rolls, saved["must_plunge"])

    @staticmethod
    def write_state(game: Dynamite) -> Json:
        return {
            "players": list(game.players),
            "towers": [token.home for token in game.tokens],
            "progress": [token.progress for token in game.tokens],
            "bridges": sorted(game.bridges),
            "turn": game.turn,
            "rolls": game.rolls,
            "must_plunge": game.must_plunge,
        }

    def next_turn(self) -> Scene:
        if self.is_robot(self.game.roller.player):
            return RobotRolls(self)
        return TableRolls(self) if self.has_real_die else BoxRolls(self)

    def opening(self) -> str:
        return " ".join(map(self.narrator.starts, self.game.tokens))

    def resume(self) -> None:
        super().resume()
        self.stage.say(self.narrator.whole_board(self.game))

    def newcomers(self) -> Sequence[str]:
        return [*(self.colours[tower].title() for tower in self.game.free_towers), *super().newcomers()]

    def joined(self, player: str, game: Dynamite) -> Dynamite:
        free = sorted(game.free_towers, key=lambda tower: self.colours[tower] != player.lower())
        return game.join(player, free[0]) if free else game

    def welcome(self, player: str) -> str:
        return f"{super().welcome(player)} {self.narrator.starts(self.game.token(player))}"

    def between_turns(self) -> list[Action]:
        undo, *others = super().between_turns()
        change_towers = Action(lines.CHANGE_TOWERS, partial(ask_who_changes_tower, self), matters=False)
        return [
            undo,
            Action(lines.WHERE_AM_I, lambda: self.stage.say(self.narrator.everyone(self.game)), matters=False),
            Action(lines.FIX_BOARD, partial(ask_what_is_wrong, self), matters=False, place=Place.HAND),
            *others,
            Action(lines.MAKE_IT_SHORTER, partial(self.stage.say, lines.CANNOT_SHORTEN), in_menu=False, matters=False),
            *([] if self.game.has_begun else [change_towers]),
        ]
