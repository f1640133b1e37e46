"""Dynamite's board, for the page and drawn in characters."""

from companion.games.dynamite import SIDE_LENGTH, SIDES, SLOTS
from companion.messages import Message
from companion.messages.views import GameView

SIZE, CELL = SIDE_LENGTH + 2, 8


class TokenView(Message):
    player: str
    home: int
    tower: int
    slot: int | None


class DynamiteView(GameView):
    colours: tuple[str, ...]
    bridges: tuple[int, ...]
    tokens: tuple[TokenView, ...]
    turn: str
    blasted: int | None = None  # the side that has just blown
    must_plunge: bool = False
    in_question: tuple[int, ...] = ()  # the box is asking which of these slots hold a piece
    picked: tuple[int, ...] = ()  # and has these down so far

    def sketch(self) -> list[str]:
        """Players are numbered, since names do not fit on a piece. The key is beside the board."""
        grid = [[""] * SIZE for _ in range(SIZE)]
        numbered = list(enumerate(self.tokens, 1))
        for tower in range(SIDES):
            here = "".join(str(n) for n, token in numbered if token.slot is None and token.tower == tower)
            row, column = _position(tower, 0)
            grid[row][column] = f"[{self.colours[tower][: CELL - 2 - len(here)].upper()}{here}]"
        for slot in range(SLOTS):
            side, step = divmod(slot, SIDE_LENGTH)
            here = "".join(str(n) for n, token in numbered if token.slot == slot)
            row, column = _position(side, step + 1)
            grid[row][column] = f"{here:=^6}" if slot in self.bridges else "*" if side == self.blasted else "."
        key = [f"{n} {token.player}{' <' if token.player == self.turn else ''}" for n, token in numbered]
        rows = ("".join(cell.center(CELL) for cell in row) for row in grid)
        return [f"{row}   {note}".rstrip() for row, note in zip(rows, ["", *key, *[""] * SIZE], strict=False)]


def _position(side: int, step: int) -> tuple[int, int]:
    """The row and column of the place this many steps clockwise from a tower."""
    far = SIZE - 1
    return ((0, step), (step, far), (far, far - step), (far - step, 0))[side]
