"""What a plan does once it is agreed."""

from msgspec.structs import replace

from games.core.contract import Step
from games.ship_show import levels, period, plans, setup
from games.ship_show.events import Bought, Completed, Event, ForkliftMissed, Returned
from games.ship_show.moves import (
    Buy,
    ClockOut,
    Plan,
    PlayAgain,
    Ship,
    StartClock,
    UseForklift,
    UseLabelMaker,
    UseWalkieTalkie,
)
from games.ship_show.products import Catalogue
from games.ship_show.state import Attempt, Lift, Played, State, after
from games.ship_show.terms import Ending, Tool


def carry_out(state: State, catalogue: Catalogue, plan: Plan, now: float) -> Played:
    match plan:
        case StartClock():
            return period.begin_shift(state, now)
        case ClockOut():
            return period.end_shift(state, catalogue, Ending.CLOCKED_OUT, now)
        case PlayAgain(swap_roles):
            return setup.play_again(state, catalogue, swap_roles, now)
        case Buy(tool):
            return _buy(state, tool)
        case UseLabelMaker(cells):
            return Step(replace(_use(state, Tool.LABEL_MAKER), labelling=cells), ())
        case UseForklift(ticket, cell) if state.face_down[cell] != ticket:
            return _miss_with_forklift(_use(state, Tool.FORKLIFT), ticket, cell, now)
        case UseForklift():
            return _turn_up(_use(state, Tool.FORKLIFT), catalogue, plan, Tool.FORKLIFT, now)
        case UseWalkieTalkie():
            return _turn_up(_use(state, Tool.WALKIE_TALKIE), catalogue, plan, Tool.WALKIE_TALKIE, now)
        case Ship():
            return _turn_up(state, catalogue, plan, None, now)


def _buy(state: State, tool: Tool) -> Played:
    price = state.price(tool)
    assert price
    state = replace(state, money=state.money - price, bought=(*state.bought, tool))
    return Step(state, (Bought(state.week, tool, price),))


def _use(state: State, tool: Tool) -> State:
    return replace(state, used=(*state.used, tool))


def _record(state: State, attempt: Attempt) -> State:
    return replace(state, attempt=attempt, attempts_made=state.attempts_made + 1)


def _miss_with_forklift(state: State, ticket: str, cell: int, now: float) -> Played:
    state = _record(state, Attempt((ticket,), (), (cell,)))
    return Step(replace(state, lift=Lift(cell, now + levels.FORKLIFT_SECONDS)), (ForkliftMissed(state.week),))


def _turn_up(state: State, catalogue: Catalogue, plan: Plan, tool: Tool | None, now: float) -> Played:
    wanted, cells = plans.targets(plan)
    revealed = tuple(state.face_down[cell] for cell in cells)
    if wanted[0] == revealed[-1] or wanted[-1] == revealed[0]:
        wanted = wanted[::-1]  # A pair's order does not matter, so line each ticket up with its own tile.
    event: Event
    if wanted == revealed:
        event = Completed(state.week, revealed, tool, now - state.clock_began)
        state = replace(state, orders=state.orders + len(revealed))
    else:
        event = Returned(state.week, wanted, revealed, tool, state.tiles)
        state = replace(state, returns=state.returns + 1)
    state = replace(
        state.with_tiles(replace(state.tile_at[cell], face_up=True) for cell in cells),
        queue=tuple(ticket for ticket in state.queue if ticket not in revealed),
        backlog=tuple(ticket for ticket in state.backlog if ticket not in revealed),
    )
    state = _record(state, Attempt(wanted, revealed, cells))
    if state.returns > state.allowance:
        return after([event], period.end_shift(state, catalogue, Ending.RETURNS, now))
    if not state.queue:
        return after([event], period.end_shift(state, catalogue, Ending.QUEUE_EMPTY, now))
    return Step(state, (event,))
