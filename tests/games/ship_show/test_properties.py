"""What holds at every moment of erratic play, with people coming, going and changing roles."""

from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.core.chance import shuffled
from games.core.contract import Refusal, Step
from games.core.house import AssignRole, Attendance, LastOrders
from games.ship_show import levels
from games.ship_show.events import Bought, Completed, Returned, ShiftEnded
from games.ship_show.moves import Buy, ClockOut, Put, Ship, Suggest, UseForklift
from games.ship_show.settings import Agreement, Clock
from games.ship_show.terms import SALE_WEEK, Phase, Role, Tool
from games.ship_show.warehouse import CELLS
from tests.games.ship_show.teams import CATALOGUE, GAME, Crew

MOST_MOVES = 3000
CREWS = st.builds(
    Crew,
    seats=st.integers(2, 8),
    seed=st.integers(0, 2**32),
    level=st.integers(1, 6),
    clock=st.sampled_from(Clock),
    agreement=st.sampled_from(Agreement),
)


def over_random_games(examples):
    return lambda test: settings(max_examples=examples, derandomize=True, deadline=None)(given(CREWS)(test))


def moments(crew):
    rng = Random(crew.state.seed)
    for _ in range(MOST_MOVES):
        yield crew.state
        if GAME.is_over(crew.state):
            return
        luck = rng.random()
        if luck < 0.05:
            interfere(crew, rng)
        elif luck < 0.2:
            act_at_random(crew, rng)
        elif crew.waiting and luck < 0.995:
            seat = rng.choice(crew.waiting)
            crew.move(seat, GAME.bot_move(crew.floor, crew.post(seat), CATALOGUE, rng))
        elif GAME.deadline(crew.state) is not None:
            crew.time_up()
        elif not crew.waiting:
            team = crew.state.team
            assert not (team.stockers and team.shippers), "Both roles are here, and nobody is waited for"
            crew.attend(bots=tuple(team.bots))
    raise AssertionError("The game never ended")


def interfere(crew, rng):
    seats = range(len(crew.state.team.roles))
    away, bots = (tuple(seat for seat in seats if rng.random() < 0.3) for _ in range(2))
    moves = [Attendance(away, bots), AssignRole(rng.choice(seats), rng.choice(GAME.roles)), LastOrders()]
    move = rng.choices(moves, weights=(30, 10, 1))[0]
    if isinstance(GAME.apply_house(crew.state, CATALOGUE, move, crew.now), Step):
        crew.house(move)


def act_at_random(crew, rng):
    seat = rng.randrange(len(crew.state.team.roles))
    moves = GAME.legal_moves(crew.state, seat)
    kinds = sorted({type(move).__name__ for move in moves})
    assert crew.post(seat).can == set(kinds)
    if kinds:
        kind = rng.choice(kinds)
        crew.move(seat, rng.choice([move for move in moves if type(move).__name__ == kind]))


def with_other_secrets(state, rng):
    """The hidden products change places. Behind the screen, so does everything else."""
    state = replace(state, seed=0, backlog=shuffled(state.backlog, rng), pointers={}, suggestions={})
    products = iter(shuffled(state.face_down.values(), rng))
    tiles = [tile if tile.face_up else replace(tile, product=next(products)) for tile in state.tiles]
    state = replace(state, tiles=tuple(tiles))
    if state.phase is Phase.WAITING:
        return replace(state, queue=shuffled(state.queue, rng))
    if state.phase is not Phase.STOCKING:
        return state
    before = tuple(
        tile if tile.face_up else replace(tile, product="?") for tile in state.tiles_before_stocking
    )
    return replace(state, tiles=(), tray=(), ready=frozenset(), tiles_before_stocking=before)


def shippers_see(state, probes):
    seat = state.team.roles.index(Role.SHIPPER)
    answers = [GAME.apply(state, CATALOGUE, seat, move, 0) for move in probes]
    return (
        msgspec.json.encode(GAME.public_view(state, CATALOGUE)),
        GAME.private_view(state, CATALOGUE, seat),
        [answer if isinstance(answer, Refusal) else None for answer in answers],
    )


@over_random_games(40)
def test_no_game_stalls_and_tiles_tickets_and_money_are_conserved(crew):
    for state in moments(crew):
        weeks = len([shift for shift in state.shifts if shift.week != SALE_WEEK])
        weeks += state.week != SALE_WEEK and state.phase not in (Phase.SETUP, Phase.REVIEW)
        products = [*state.tray, *(tile.product for tile in state.tiles)]
        assert len(products) == len(set(products)) == 20 + weeks * levels.batch_size(state.level)
        assert len(state.tile_at) == len(state.tiles)
        assert set(state.tile_at) <= set(CELLS)

        ticketed = state.tiles_before_stocking if state.phase is Phase.STOCKING else state.tiles
        assert sorted(state.queue + state.backlog) == sorted(
            tile.product for tile in ticketed if not tile.face_up
        )
        turned = sum(len(event.products) for event in crew.events if isinstance(event, Completed))
        turned += sum(len(event.revealed) for event in crew.events if isinstance(event, Returned))
        assert state.phase is Phase.SETUP or sum(tile.face_up for tile in state.tiles) == 20 + turned

        paid = {event.week for event in crew.events if isinstance(event, ShiftEnded)} - {SALE_WEEK}
        earned = sum(len(e.products) for e in crew.events if isinstance(e, Completed) and e.week in paid)
        spent = sum(event.price for event in crew.events if isinstance(event, Bought))
        assert state.money == earned - spent >= 0
        assert all(state.owned(tool) >= 0 for tool in Tool)


@over_random_games(20)
def test_secrets_change_nothing_that_shippers_see_or_are_refused(crew):
    rng = Random(0)
    for state in moments(crew):
        product = rng.choice([*state.face_down.values(), *state.tray, "?"])
        cell = rng.choice([*state.face_down, 0])
        probes = [Ship(product, cell), UseForklift(product, cell), Put(product, cell), Suggest(product)]
        probes += [Buy(Tool.FORKLIFT), ClockOut()] if state.phase is Phase.STOCKING else []
        other = replace(with_other_secrets(state, rng), batches=state.batches[::-1])
        assert shippers_see(other, probes) == shippers_see(state, probes)
