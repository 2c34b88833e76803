"""Whom the table is waiting for, and who may stand in."""

from games.tipping_point.state import Acting, Judging, Over, Responding, State

FEWEST_TO_JUDGE = 2


def waiting_for(state: State) -> tuple[int, ...]:
    match state.stage:
        case Acting():
            return (state.turn.seat,)
        case Responding(contest, plays):
            done = {contest.judge, *(play.seat for play in plays)}
            return tuple(seat for seat in range(len(state.players)) if seat not in done)
        case Judging(contest):
            return (contest.judge,)
        case Over():
            return ()


def deputies(state: State, seat: int) -> tuple[int, ...]:
    """Who may take over from a judge, going right: anyone with no stake, if that leaves a choice."""
    stage, seats = state.stage, len(state.players)
    if not isinstance(stage, Judging) or seat != stage.contest.judge or len(stage.plays) <= FEWEST_TO_JUDGE:
        return ()
    neutral = {play.seat for play in stage.plays} - {state.turn.seat, stage.contest.owner}
    return tuple(sorted(neutral, key=lambda other: (seat - other) % seats))
