"""Whom the team is waiting for. Beside a person, a bot follows and never leads."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from games.ship_show import agreement, labels
from games.ship_show.state import Proposal, State
from games.ship_show.terms import Phase, Role

LEFT_TO_PEOPLE = {Phase.SETUP: 16, Phase.STOCKING: 6}
"""Bots help until the tray is down to this many."""


def waiting_for(state: State) -> tuple[int, ...]:
    if state.phase is Phase.REVIEW:
        return ()
    placing = _to_arrange(state) if state.is_arranging else _to_work_equipment(state)
    if proposal := _favourite(state):
        return tuple(sorted(placing | _to_agree(state, proposal)))
    if placing or state.is_arranging or state.lift:
        return tuple(sorted(placing))
    return tuple(sorted(_leaders(state, state.team.shippers)))


def held_up_by(state: State) -> tuple[int, ...]:
    """A team waits for nobody who has left, so with a whole role gone it waits for nobody at all."""
    if waiting := waiting_for(state):
        return waiting
    everyone_back = replace(state, team=replace(state.team, away=frozenset()))
    return tuple(seat for seat in waiting_for(everyone_back) if seat in state.team.away)


def follows(state: State, seat: int) -> bool:
    team = state.team
    if seat not in team.bots:
        return False
    colleagues = team.stockers if team.roles[seat] is Role.STOCKER else team.shippers
    return not team.people.isdisjoint(
        agreement.arrangers(state) if state.phase is Phase.SETUP else colleagues
    )


def support(backers: Sequence[int], bots: frozenset[int]) -> tuple[int, int]:
    """What makes a proposal the one to join: people, and then numbers."""
    return len(set(backers) - bots), len(backers)


def leading_word(suggestions: Mapping[int, str], bots: Collection[int]) -> str | None:
    """The word to fall in with: a person's before a bot's, and then the first."""
    return suggestions[min(suggestions, key=lambda seat: seat in bots)] if suggestions else None


def _leaders(state: State, seats: frozenset[int]) -> frozenset[int]:
    return seats - state.team.bots or seats


def _bots_may_join(state: State, agreed: Collection[int], among: frozenset[int]) -> bool:
    """Bots wait for half of the people, so that they never outvote them."""
    people = among - state.team.bots
    return 2 * len(people.intersection(agreed)) >= len(people)


def _to_arrange(state: State) -> frozenset[int]:
    seats = agreement.arrangers(state)
    if len(state.tray) > LEFT_TO_PEOPLE[state.phase] or _bots_may_join(state, state.ready, seats):
        return seats - state.ready
    return _leaders(state, seats) - state.ready


def _to_work_equipment(state: State) -> frozenset[int]:
    stockers = state.team.stockers
    leaders = _leaders(state, stockers)
    lifting = leaders if state.lift else frozenset()
    if not state.labelling:
        return lifting
    words = labels.suggestions_here(state)
    word = leading_word({seat: word for seat, word in words.items() if seat in leaders}, state.team.bots)
    if word is None:
        return leaders
    return lifting | {seat for seat in stockers if words.get(seat, "").casefold() != word.casefold()}


def _favourite(state: State) -> Proposal | None:
    backed = {proposal.id: agreement.backers_here(state, proposal) for proposal in state.proposals}
    return max(
        (proposal for proposal in state.proposals if backed[proposal.id]),
        key=lambda proposal: support(backed[proposal.id], state.team.bots),
        default=None,
    )


def _to_agree(state: State, proposal: Proposal) -> frozenset[int]:
    shippers = state.team.shippers
    asked = shippers if _bots_may_join(state, proposal.backers, shippers) else _leaders(state, shippers)
    return asked.difference(proposal.backers)
