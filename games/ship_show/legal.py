"""What a seat may do."""

from collections.abc import Iterable
from itertools import product as pairings

from games.ship_show import levels, plans
from games.ship_show.moves import (
    Agree,
    Buy,
    ClockOut,
    Move,
    PlayAgain,
    Point,
    Put,
    Ready,
    Rotate,
    Ship,
    StartClock,
    Suggest,
    UseForklift,
    UseLabelMaker,
    UseWalkieTalkie,
    Withdraw,
)
from games.ship_show.state import State
from games.ship_show.terms import Phase, Role
from games.ship_show.warehouse import ROTATIONS, free_cells

ANY_WORD = "assorted"


def has_a_say(state: State, seat: int) -> bool:
    """Whether the seat may propose and agree. One that is marked as away may: its phone is evidently back."""
    if state.phase is Phase.REVIEW:
        return seat not in state.team.bots
    return state.team.roles[seat] is Role.SHIPPER


def legal_kinds(state: State, seat: int) -> list[type[Move]]:
    """The kinds of move that have a legal form. It is quick, as it lists no forms."""
    is_stocker = state.team.roles[seat] is Role.STOCKER
    if state.phase is Phase.SETUP:
        if is_stocker and not levels.stockers_set_up(state.level):
            return []
        return [Put, Rotate, Ready] if state.tiles else [Put, Ready]
    kinds: dict[type[Move], object]
    if has_a_say(state, seat):
        kinds = dict.fromkeys(plans.open_kinds(state), True)
        kinds |= {Agree: state.proposals, Withdraw: seat in state.backing}
    elif state.phase is Phase.STOCKING:
        return [Put, Rotate, Point, Ready]
    else:
        kinds = {Put: state.lift, Suggest: state.labelling, Point: state.lift or state.labelling}
    return [kind for kind, allowed in kinds.items() if allowed]


def legal_moves(state: State, seat: int) -> list[Move]:
    """One cell, rotation, word, group or pair stands for all the others."""
    return [move for kind in legal_kinds(state, seat) for move in _forms(state, kind)]


def _forms(state: State, kind: type[Move]) -> Iterable[Move]:
    queue, hidden = state.queue, list(state.face_down)
    movable = (
        [state.face_down[state.lift.cell]]
        if state.lift
        else [*state.tray, *(tile.product for tile in state.tiles)]
    )
    free = free_cells(state.tile_at)[0]
    forms: dict[type[Move], Iterable[Move]] = {
        Put: (Put(product, free) for product in movable),
        Rotate: (Rotate(tile.product, (tile.rotation + 1) % len(ROTATIONS)) for tile in state.tiles),
        Point: [Point(free)],
        Ready: [Ready()],
        Suggest: [Suggest(ANY_WORD)],
        StartClock: [StartClock()],
        Ship: (Ship(*pairing) for pairing in pairings(queue, hidden)),
        Buy: (Buy(tool) for tool in sorted(state.affordable)),
        UseForklift: (UseForklift(*pairing) for pairing in pairings(queue, hidden)),
        UseLabelMaker: [UseLabelMaker(state.joined_pair or ())],
        UseWalkieTalkie: (UseWalkieTalkie((queue[0], other), (hidden[0], hidden[1])) for other in queue[1:]),
        ClockOut: [ClockOut()],
        PlayAgain: [PlayAgain(swap_roles=False), PlayAgain(swap_roles=True)],
        Agree: (Agree(proposal.id) for proposal in state.proposals),
        Withdraw: [Withdraw()],
    }
    return forms[kind]
