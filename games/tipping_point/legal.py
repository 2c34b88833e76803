"""What a seat may do."""

from games.tipping_point import track
from games.tipping_point.moves import Challenge, Move, Pass, Pick, Rescue, Respond, Serve, Take
from games.tipping_point.state import PIECES, TIPPING_POINTS, Judging, Responding, State
from games.tipping_point.waiting import waiting_for


def legal_moves(state: State, seat: int) -> list[Move]:
    if seat not in waiting_for(state):
        return []
    match state.stage:
        case Responding():
            return [Respond(card) for card in state.players[seat].hand]
        case Judging(plays=plays):
            return [Pick(play.card) for play in plays]
        case _:
            return [*actions(state), Pass()] if state.in_final_round else actions(state)


def actions(state: State) -> list[Move]:
    """What the player on turn can do, apart from passing."""
    seat = state.turn.seat
    placed = list(track.pieces(state.track))
    own = [piece for _, _, piece in placed if piece.owner == seat]
    exposed = [piece for _, row, piece in placed if piece.owner != seat and row != track.SAFE_ROW]
    return [
        *(Take(card) for card in state.offer if card in TIPPING_POINTS or len(own) < PIECES),
        *(Serve(piece.customer) for piece in own),
        *(Challenge(piece.customer) for piece in exposed),
        *(Rescue(customer) for customer in state.red_zone if state.players[seat].tipping_points),
    ]


def judge_of(state: State, owner: int | None) -> int:
    """Who would judge if the player on turn contested a customer. A rescued customer has no owner."""
    seat, seats = state.turn.seat, len(state.players)
    if owner is None:
        return (seat + 1) % seats
    right = (seat - 1) % seats
    return (right - 1) % seats if right == owner else right
