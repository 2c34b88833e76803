"""Which plans may be proposed. Nothing here depends on what a face-down tile shows."""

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
from games.ship_show.state import State
from games.ship_show.terms import Phase, Tool
from games.ship_show.warehouse import are_joined

SHOP_IS_OPEN = (Phase.STOCKING, Phase.WAITING, Phase.SHIPPING, Phase.SALE)


def open_kinds(state: State) -> list[type[Plan]]:
    """The kinds of plan that have a legal form now."""
    can_flip = state.is_shipping and not state.lift
    is_open: dict[type[Plan], object] = {
        StartClock: state.phase is Phase.WAITING,
        Ship: can_flip,
        Buy: state.phase in SHOP_IS_OPEN and state.affordable,
        UseForklift: can_flip and state.owned(Tool.FORKLIFT),
        UseLabelMaker: _can_label(state) and state.joined_pair,
        UseWalkieTalkie: can_flip and state.owned(Tool.WALKIE_TALKIE) and len(state.queue) >= 2,
        ClockOut: state.is_shipping,
        PlayAgain: state.phase is Phase.REVIEW and not state.last_orders,
    }
    return [kind for kind, allowed in is_open.items() if allowed]


def objection(state: State, plan: Plan) -> str | None:
    """A refusal's code, or None if the plan is legal."""
    match plan:
        case Buy(tool) if state.phase in SHOP_IS_OPEN and state.price(tool):
            return None if tool in state.affordable else "cannot_afford"
        case UseLabelMaker(cells) if _can_label(state) and state.tile_at.keys() >= set(cells):
            return None if are_joined(set(cells)) else "not_joined"
        case Buy() | UseLabelMaker():
            return "not_allowed"
        case Ship() | UseForklift() | UseWalkieTalkie() if state.lift:
            return "forklift_busy"
    tickets, cells = targets(plan)
    in_reach = _all_among(tickets, set(state.queue)) and _all_among(cells, set(state.face_down))
    return None if in_reach and type(plan) in open_kinds(state) else "not_allowed"


def targets(plan: Plan) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The tickets and the cells that a plan names."""
    match plan:
        case Ship(ticket, cell) | UseForklift(ticket, cell):
            return (ticket,), (cell,)
        case UseWalkieTalkie(tickets, cells):
            return tickets, cells
        case UseLabelMaker(group):
            return (), group
    return (), ()


def in_order(plan: Plan) -> Plan:
    """One form for the same plan, in whatever order its parts were tapped."""
    match plan:
        case UseWalkieTalkie(tickets, cells):
            return UseWalkieTalkie((min(tickets), max(tickets)), (min(cells), max(cells)))
        case UseLabelMaker(group):
            return UseLabelMaker(tuple(sorted(set(group))))
    return plan


def _can_label(state: State) -> bool:
    in_shift = state.is_shipping or state.phase is Phase.WAITING
    return in_shift and state.owned(Tool.LABEL_MAKER) > 0 and not state.labelling


def _all_among(named: tuple[object, ...], choices: set[object]) -> bool:
    """Each is one of the choices, and none is named twice."""
    return len(choices.intersection(named)) == len(named)
