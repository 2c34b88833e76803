"""Each customer return, kept so that a team can see what was meant beside what was guessed."""

from collections.abc import Sequence
from itertools import pairwise

from games.core.data import Frozen
from games.ship_show.events import Event, Returned, ShiftEnded
from games.ship_show.products import Catalogue, Product
from games.ship_show.terms import Ending
from games.ship_show.warehouse import Tile, apart, cell_name

NEAR = 2
"""Two tiles within this many steps, diagonals included, lie in the same part of the warehouse."""


class Spot(Frozen, frozen=True):
    product: Product
    cell: int

    @property
    def cell_name(self) -> str:
        return cell_name(self.cell)


class Miss(Frozen, frozen=True):
    week: int
    wanted: tuple[Spot, ...]
    chosen: tuple[Spot, ...]
    """Two of each for a Walkie Talkie, and then one tile may be in both."""
    warehouse: tuple[Tile, ...]
    """As it stood just before."""
    ended_shift: bool

    @property
    def left_waiting(self) -> int:
        """The orders still unfilled when this miss ended the shift."""
        hidden = sum(not tile.face_up for tile in self.warehouse)
        return hidden - len(self.chosen) if self.ended_shift else 0

    @property
    def cost(self) -> int:
        """In orders: those lost for good with the revealed tiles, and those left waiting."""
        return len(self.chosen) + self.left_waiting

    @property
    def is_near(self) -> bool:
        wanted, chosen = {spot.cell for spot in self.wanted}, {spot.cell for spot in self.chosen}
        return any(max(apart(one, other)) <= NEAR for one in wanted - chosen for other in chosen - wanted)


def misses(events: Sequence[Event], catalogue: Catalogue) -> tuple[Miss, ...]:
    """Those of one sales period, in the order that they happened."""
    turning_points = [event for event in events if isinstance(event, Returned | ShiftEnded)]
    return tuple(
        _miss(event, isinstance(after, ShiftEnded) and after.ending == Ending.RETURNS, catalogue)
        for event, after in pairwise([*turning_points, None])
        if isinstance(event, Returned)
    )


def _miss(event: Returned, ended_shift: bool, catalogue: Catalogue) -> Miss:
    spots = {tile.product: Spot(catalogue.product[tile.product], tile.cell) for tile in event.warehouse}
    wanted = tuple(spots[product] for product in event.wanted)
    chosen = tuple(spots[product] for product in event.revealed)
    return Miss(event.week, wanted, chosen, event.warehouse, ended_shift)
