"""What each seat's move does."""

from msgspec.structs import replace

from games.core.contract import NOT_ALLOWED, Refusal
from games.ship_show import agreement, arranging, labels, plans
from games.ship_show.legal import has_a_say, legal_kinds
from games.ship_show.moves import Agree, Move, Plan, Point, Put, Ready, Rotate, Suggest, Withdraw
from games.ship_show.products import Catalogue
from games.ship_show.state import Played, State


def apply(state: State, catalogue: Catalogue, seat: int, move: Move, now: float) -> Played | Refusal:
    moved = _move(state, catalogue, seat, move)
    return moved if isinstance(moved, Refusal) else agreement.settle(moved, catalogue, now)


def _move(state: State, catalogue: Catalogue, seat: int, move: Move) -> State | Refusal:
    if isinstance(move, Plan | Agree):
        return _back(state, seat, move) if has_a_say(state, seat) else NOT_ALLOWED
    if type(move) not in legal_kinds(state, seat):
        return NOT_ALLOWED
    match move:
        case Put(product, cell):
            return arranging.put(state, product, cell)
        case Rotate(product, rotation):
            return arranging.rotate(state, product, rotation)
        case Point(cell):
            return arranging.point(state, seat, cell)
        case Ready():
            return replace(state, ready=state.ready ^ {seat})
        case Suggest(word):
            return labels.suggest(state, catalogue, seat, word)
        case Withdraw():
            return agreement.withdraw(state, seat)


def _back(state: State, seat: int, move: Plan | Agree) -> State | Refusal:
    if isinstance(move, Agree):
        plan = next((proposal.plan for proposal in state.proposals if proposal.id == move.proposal), None)
        return Refusal("proposal_gone") if plan is None else agreement.back(state, seat, plan)
    code = plans.objection(state, move)
    return Refusal(code) if code else agreement.back(state, seat, plans.in_order(move))
