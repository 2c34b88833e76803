"""The grid. Cells count across each row in turn, from 0 at A1."""

from collections.abc import Collection, Iterable
from functools import cache
from random import Random

from games.core.data import Frozen

SIDE = 10
CELLS = range(SIDE * SIDE)
ROTATIONS = range(4)


class Tile(Frozen, frozen=True):
    product: str
    cell: int
    rotation: int
    """Quarter turns clockwise."""
    face_up: bool


def cell_name(cell: int) -> str:
    row, column = divmod(cell, SIDE)
    return f"{chr(ord('A') + column)}{row + 1}"


def apart(one: int, other: int) -> tuple[int, int]:
    """How many rows, and how many columns."""
    return abs(one // SIDE - other // SIDE), abs(one % SIDE - other % SIDE)


@cache
def beside(cell: int) -> tuple[int, ...]:
    """The cells that share an edge with this one."""
    return _offset(cell, ((-1, 0), (0, -1), (0, 1), (1, 0)))


@cache
def at_corners(cell: int) -> tuple[int, ...]:
    return _offset(cell, ((-1, -1), (-1, 1), (1, -1), (1, 1)))


def are_joined(cells: Collection[int]) -> bool:
    """Whether these cells are two or more, and make one group by their edges."""
    if len(cells) < 2:
        return False
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(beside(frontier.pop()))
        unreached -= reached
        frontier += reached
    return not unreached


def free_cells(taken: Collection[int]) -> list[int]:
    return [cell for cell in CELLS if cell not in taken]


def lonely_cell(taken: set[int], rng: Random) -> int:
    """A random free cell that touches no tile, or failing that only by a corner, or failing that any."""
    free = free_cells(taken)
    edges_clear = [cell for cell in free if taken.isdisjoint(beside(cell))]
    all_clear = [cell for cell in edges_clear if taken.isdisjoint(at_corners(cell))]
    return rng.choice(all_clear or edges_clear or free)


def _offset(cell: int, steps: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    row, column = divmod(cell, SIDE)
    return tuple(
        (row + down) * SIDE + column + across
        for down, across in steps
        if 0 <= row + down < SIDE and 0 <= column + across < SIDE
    )
