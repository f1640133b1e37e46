"""Dynamite's board, drawn in characters."""

from companion.games.dynamite import SIDE_LENGTH, SIDES, SLOTS
from companion.host.view import DynamiteView

SIZE = SIDE_LENGTH + 2
CELL = 8


def position(side: int, step: int) -> tuple[int, int]:
    """The row and column of the place this many steps clockwise from a tower."""
    far = SIZE - 1
    return ((0, step), (step, far), (far, far - step), (far - step, 0))[side]


def draw_board(view: DynamiteView) -> list[str]:
    """Players are numbered, since names do not fit on a piece. The key is beside the board."""
    grid = [[""] * SIZE for _ in range(SIZE)]
    numbered = list(enumerate(view.tokens, 1))
    for tower in range(SIDES):
        here = "".join(str(n) for n, token in numbered if token.slot is None and token.tower == tower)
        row, column = position(tower, 0)
        grid[row][column] = f"[{view.colours[tower][: CELL - 2 - len(here)].upper()}{here}]"
    for slot in range(SLOTS):
        side, step = divmod(slot, SIDE_LENGTH)
        here = "".join(str(n) for n, token in numbered if token.slot == slot)
        row, column = position(side, step + 1)
        grid[row][column] = f"{here:=^6}" if slot in view.bridges else "*" if side == view.blasted else "."
    key = [f"{n} {token.player}{' <' if token.player == view.turn else ''}" for n, token in numbered]
    rows = ("".join(cell.center(CELL) for cell in row) for row in grid)
    return [f"{row}   {note}".rstrip() for row, note in zip(rows, ["", *key, *[""] * SIZE], strict=False)]
