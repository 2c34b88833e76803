"""What happened, as stored in the move log. Reports are made from these. Most hold secrets."""

from games.core.data import Tagged
from games.ship_show.terms import Ending, Outcome, Role, Tool
from games.ship_show.warehouse import Tile


class PeriodBegan(Tagged, frozen=True):
    level: int
    roles: tuple[Role, ...]


class Stocked(Tagged, frozen=True):
    """The end of set-up (week 0) or of a Stocker shift."""

    week: int
    total: int
    unsorted: int


class ShiftBegan(Tagged, frozen=True):
    week: int
    allowance: int


class Completed(Tagged, frozen=True):
    """One attempt that succeeded. A Walkie Talkie's completes two orders."""

    week: int
    products: tuple[str, ...]
    tool: Tool | None
    seconds: float
    """Since the shift began."""


class Returned(Tagged, frozen=True):
    """One attempt that missed, with the warehouse as it stood just before."""

    week: int
    wanted: tuple[str, ...]
    revealed: tuple[str, ...]
    tool: Tool | None
    warehouse: tuple[Tile, ...]


class ForkliftMissed(Tagged, frozen=True):
    week: int


class Bought(Tagged, frozen=True):
    week: int
    tool: Tool
    price: int


class Labelled(Tagged, frozen=True):
    week: int
    word: str
    products: tuple[str, ...]


class ShiftEnded(Tagged, frozen=True):
    week: int
    ending: Ending
    orders: int
    returns: int


class Reviewed(Tagged, frozen=True):
    outcome: Outcome
    face_down: int
    money: int
    cut_short: bool
    warehouse: tuple[Tile, ...]


Event = (
    PeriodBegan
    | Stocked
    | ShiftBegan
    | Completed
    | Returned
    | ForkliftMissed
    | Bought
    | Labelled
    | ShiftEnded
    | Reviewed
)
