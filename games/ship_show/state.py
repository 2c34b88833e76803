from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from games.core.contract import Step
from games.core.data import Frozen
from games.ship_show import levels
from games.ship_show.events import Event, ShiftEnded
from games.ship_show.moves import Plan
from games.ship_show.settings import Settings
from games.ship_show.team import Team
from games.ship_show.terms import Phase, Tool
from games.ship_show.warehouse import Tile, beside


class Proposal(Frozen, frozen=True):
    id: int
    plan: Plan
    backers: tuple[int, ...]


class Label(Frozen, frozen=True):
    cells: tuple[int, ...]
    word: str


class Lift(Frozen, frozen=True):
    """A tile that a failed Forklift has left for the Stockers to move."""

    cell: int
    ends: float


class Attempt(Frozen, frozen=True):
    wanted: tuple[str, ...]
    revealed: tuple[str, ...]
    """Empty after a failed Forklift."""
    cells: tuple[int, ...]
    moved_to: int | None = None
    moved_by_clock: bool = False


class State(Frozen, frozen=True, dict=True):
    settings: Settings
    seed: int
    team: Team
    level: int
    period: int = 1
    week: int = 0
    phase: Phase = Phase.SETUP
    clock_began: float = 0
    clock_ends: float | None = None
    last_orders: bool = False
    cut_short: bool = False

    batches: tuple[int, ...] = ()
    """One for each week."""
    tray: tuple[str, ...] = ()
    tiles: tuple[Tile, ...] = ()
    """In the order of their cells, which gives nothing away."""
    tiles_before_stocking: tuple[Tile, ...] = ()
    queue: tuple[str, ...] = ()
    backlog: tuple[str, ...] = ()
    """The tickets outside the queue."""

    money: int = 0
    orders: int = 0
    returns: int = 0
    shifts: tuple[ShiftEnded, ...] = ()
    bought: tuple[Tool, ...] = ()
    used: tuple[Tool, ...] = ()
    labels: tuple[Label, ...] = ()
    labelling: tuple[int, ...] = ()
    """The cells of a label that has no word yet."""
    lift: Lift | None = None
    attempt: Attempt | None = None
    attempts_made: int = 0

    proposals: tuple[Proposal, ...] = ()
    proposals_made: int = 0
    ready: frozenset[int] = frozenset()
    pointers: dict[int, int] = {}
    suggestions: dict[int, str] = {}

    placed_by_clock: int = 0
    """How many tiles were still in the tray when the clock began this phase."""

    @cached_property
    def tile_at(self) -> dict[int, Tile]:
        return {tile.cell: tile for tile in self.tiles}

    @cached_property
    def face_down(self) -> dict[int, str]:
        """The hidden products, by cell."""
        return {tile.cell: tile.product for tile in self.tiles if not tile.face_up}

    @cached_property
    def joined_pair(self) -> tuple[int, int] | None:
        """Any two tiles that could share a label."""
        pairs = ((cell, other) for cell in self.tile_at for other in beside(cell) if other in self.tile_at)
        return next(pairs, None)

    @cached_property
    def backing(self) -> dict[int, int]:
        """The id of the proposal that each seat backs."""
        return {seat: proposal.id for proposal in self.proposals for seat in proposal.backers}

    @cached_property
    def affordable(self) -> frozenset[Tool]:
        return frozenset(tool for tool in Tool if (price := self.price(tool)) and price <= self.money)

    @property
    def is_arranging(self) -> bool:
        return self.phase in (Phase.SETUP, Phase.STOCKING)

    @property
    def is_shipping(self) -> bool:
        return self.phase in (Phase.SHIPPING, Phase.SALE)

    @property
    def allowance(self) -> int:
        return levels.allowance(self.level, self.week)

    def owned(self, tool: Tool) -> int:
        return self.bought.count(tool) - self.used.count(tool)

    def price(self, tool: Tool) -> int | None:
        return next(iter(levels.prices(self.level)[self.bought.count(tool) :]), None)

    def tile_of(self, product: str) -> Tile | None:
        return next((tile for tile in self.tiles if tile.product == product), None)

    def with_tiles(self, changed: Iterable[Tile]) -> "State":
        """Adds these tiles, in place of any of the same products."""
        tiles = {tile.product: tile for tile in (*self.tiles, *changed)}
        return replace(
            self,
            tiles=tuple(sorted(tiles.values(), key=lambda tile: tile.cell)),
            tray=tuple(product for product in self.tray if product not in tiles),
        )


Played = Step[State, Event]


def after(events: Iterable[Event], step: Played) -> Played:
    """The same step, with these events told first."""
    return Step(step.state, (*events, *step.events))
