from games.core.data import Tagged
from games.ship_show.terms import Tool


class Put(Tagged, frozen=True):
    """Places a tile from the tray, or moves one. It is also how a Stocker finishes a failed Forklift."""

    product: str
    cell: int


class Rotate(Tagged, frozen=True):
    product: str
    rotation: int


class Point(Tagged, frozen=True):
    """Shows the other Stockers a cell. Pointing at the same cell again puts the finger away."""

    cell: int


class Ready(Tagged, frozen=True):
    """Ends set-up or stocking once enough have said so. Saying it again takes it back."""


class Suggest(Tagged, frozen=True):
    """A Stocker's word for a label. It is printed once every Stocker who is here has given the same one."""

    word: str


class StartClock(Tagged, frozen=True):
    pass


class Ship(Tagged, frozen=True):
    ticket: str
    cell: int


class Buy(Tagged, frozen=True):
    tool: Tool


class UseForklift(Tagged, frozen=True):
    ticket: str
    cell: int


class UseLabelMaker(Tagged, frozen=True):
    cells: tuple[int, ...]


class UseWalkieTalkie(Tagged, frozen=True):
    tickets: tuple[str, str]
    cells: tuple[int, int]


class ClockOut(Tagged, frozen=True):
    pass


class PlayAgain(Tagged, frozen=True):
    """A new sales period: at the next level if the team has earned it, and otherwise at the same one."""

    swap_roles: bool


Plan = StartClock | Ship | Buy | UseForklift | UseLabelMaker | UseWalkieTalkie | ClockOut | PlayAgain
"""Sending one proposes it, or backs it if it is already proposed. It happens once enough agree."""


class Agree(Tagged, frozen=True):
    """Backs a proposal, in place of any that this seat backed before."""

    proposal: int


class Withdraw(Tagged, frozen=True):
    pass


Move = Put | Rotate | Point | Ready | Suggest | Plan | Agree | Withdraw
