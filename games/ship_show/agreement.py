"""Who has a say, how many must agree, and what follows when they do."""

from msgspec.structs import replace

from games.core.contract import Step
from games.ship_show import labels, levels, period, plans, shipping
from games.ship_show.moves import Plan
from games.ship_show.products import Catalogue
from games.ship_show.settings import Agreement
from games.ship_show.state import Played, Proposal, State, after
from games.ship_show.terms import Phase, Role

MOST_SHIPPERS_FOR_EVERYONE = 5


def by_majority(state: State) -> bool:
    if state.settings.agreement is Agreement.BY_SIZE:
        return state.team.roles.count(Role.SHIPPER) > MOST_SHIPPERS_FOR_EVERYONE
    return state.settings.agreement is Agreement.MAJORITY


def arrangers(state: State) -> frozenset[int]:
    """Those here who place the tiles, in set-up or a Stocker shift."""
    if state.phase is not Phase.SETUP:
        return state.team.stockers
    return state.team.present if levels.stockers_set_up(state.level) else state.team.shippers


def voters(state: State) -> frozenset[int]:
    """Those here whose agreement counts. Whether to play again is no matter for bots."""
    if state.phase is Phase.SETUP:
        return arrangers(state)
    return state.team.people if state.phase is Phase.REVIEW else state.team.shippers


def needed(state: State) -> int:
    """Never 0, so nothing carries with nobody here."""
    here = len(voters(state))
    return here // 2 + 1 if by_majority(state) else max(here, 1)


def backers_here(state: State, proposal: Proposal) -> tuple[int, ...]:
    here = voters(state)
    return tuple(seat for seat in proposal.backers if seat in here)


def back(state: State, seat: int, plan: Plan) -> State:
    """Proposes a plan, or joins those who already have."""
    same = next((proposal for proposal in state.proposals if proposal.plan == plan), None)
    if same and seat in same.backers:
        return state
    state = withdraw(state, seat)
    if same is None:
        new = Proposal(state.proposals_made + 1, plan, (seat,))
        return replace(state, proposals=(*state.proposals, new), proposals_made=new.id)
    joined = replace(same, backers=(*same.backers, seat))
    return replace(state, proposals=tuple(joined if old.id == same.id else old for old in state.proposals))


def withdraw(state: State, seat: int) -> State:
    proposals = (
        replace(proposal, backers=tuple(backer for backer in proposal.backers if backer != seat))
        for proposal in state.proposals
    )
    return replace(state, proposals=tuple(proposal for proposal in proposals if proposal.backers))


def settle(state: State, catalogue: Catalogue, now: float) -> Played:
    """Does whatever now has enough agreement. Every move ends here, and so does someone's leaving."""
    step = period.end_arranging(state, catalogue, now) if _all_ready(state) else labels.print_if_agreed(state)
    return after(step.events, _settle_proposals(step.state, catalogue, now))


def _all_ready(state: State) -> bool:
    if state.phase is Phase.SETUP:
        return len(state.ready & arrangers(state)) >= needed(state)
    return state.phase is Phase.STOCKING and bool(state.team.stockers) and state.team.stockers <= state.ready


def _settle_proposals(state: State, catalogue: Catalogue, now: float) -> Played:
    standing = tuple(proposal for proposal in state.proposals if _stands(state, proposal))
    enough = needed(state)
    for proposal in standing:
        if len(backers_here(state, proposal)) >= enough:
            return shipping.carry_out(replace(state, proposals=()), catalogue, proposal.plan, now)
    return Step(replace(state, proposals=standing), ())


def _stands(state: State, proposal: Proposal) -> bool:
    """Bots do not keep a proposal alive once the people here have given it up."""
    bots = state.team.bots
    abandoned = bots.issuperset(proposal.backers) and not voters(state) <= bots
    return not abandoned and plans.objection(state, proposal.plan) is None
