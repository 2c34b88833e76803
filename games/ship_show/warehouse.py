"""The grid. Cells count across each row in turn, from 0 at A1."""

from games.core.data import Frozen

SIDE = 10
CELLS = range(SIDE * SIDE)


class Tile(Frozen, frozen=True):
    product: str
    cell: int
    rotation: int
    """Quarter turns clockwise."""
    face_up: bool


def cell_name(cell: int) -> str:
    row, column = divmod(cell, SIDE)
    return f"{chr(ord('A') + column)}{row + 1}"
