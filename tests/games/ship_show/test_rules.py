import pytest

from games.core.house import LastOrders
from games.ship_show import levels
from games.ship_show.events import Returned, Reviewed, Stocked
from games.ship_show.moves import Buy, ClockOut, PlayAgain, Point, Put, Ready, Rotate, Ship, StartClock
from games.ship_show.settings import Clock
from games.ship_show.terms import Ending, Outcome, Phase, Tool
from games.ship_show.warehouse import at_corners, beside
from tests.games.ship_show.teams import CATALOGUE, GAME, Crew


def test_a_miss_discards_the_revealed_ticket_and_keeps_the_wanted_one():
    crew = Crew().begin()
    kite, lemon = crew.state.queue[:2]
    before = crew.state.tiles
    crew.miss()
    assert crew.floor.tiles[crew.cell(lemon)].product.id == lemon
    assert kite in crew.state.queue
    assert lemon not in crew.state.queue + crew.state.backlog
    assert (crew.floor.returns, crew.floor.flash.kind) == (1, "returned")
    assert crew.last(Returned) == Returned(1, (kite,), (lemon,), None, before)


@pytest.mark.parametrize(
    ("level", "week", "survived"), [(1, 1, 3), (1, 2, 2), (1, 3, 1), (2, 1, 0), (6, 2, 0)]
)
def test_the_return_after_the_allowance_ends_the_shift(level, week, survived):
    crew = Crew(level=level)
    for _ in range(week - 1):
        crew.week(0)
    crew.begin()
    for _ in range(survived):
        crew.miss()
    assert crew.floor.phase is Phase.SHIPPING
    recap = crew.miss().floor.recap
    assert (recap.week, recap.ending, recap.returns) == (week, Ending.RETURNS, survived + 1)


def test_unfilled_tickets_join_the_backlog_and_the_queue_is_not_refilled():
    crew = Crew().begin().ship(6).miss().time_up()
    assert (crew.floor.money, len(crew.state.face_down), crew.floor.recap.ending) == (6, 3, Ending.TIME)
    assert crew.stock().floor.queue == crew.post(1).stockroom.held_back == ()
    crew.agree(StartClock())
    assert (len(crew.floor.queue), crew.floor.held_back, len(crew.post(1).stockroom.held_back)) == (10, 3, 3)
    held = crew.state.backlog[0]
    assert crew.refusal(0, Ship(held, crew.cell(held))) == "not_allowed"
    crew.agree(Ship(crew.state.queue[0], crew.cell(held)))
    assert (len(crew.floor.queue), crew.floor.held_back) == (10, 2)
    assert crew.ship(10).floor.recap.ending is Ending.QUEUE_EMPTY


def test_money_cannot_be_spent_in_the_shift_that_earned_it():
    assert Crew().week(1).begin().ship(4).refusal(0, Buy(Tool.FORKLIFT)) == "cannot_afford"


def test_thirty_orders_skip_the_sale():
    floor = Crew().week(10).week(10).week(10).floor
    assert (floor.money, floor.review.outcome, floor.review.orders) == (30, Outcome.PROMOTED, 30)
    floor = Crew().week(10).agree(Buy(Tool.FORKLIFT)).week(10).week(10).floor
    assert (floor.money, floor.review.outcome) == (28, Outcome.RECOMMENDED)


def test_one_hidden_tile_skips_the_sale():
    review = Crew().week(10).week(10).week(9).floor.review
    assert (review.outcome, review.next_level) == (Outcome.PIZZA_PARTY, 1)


def test_the_first_miss_ends_the_sale():
    crew = Crew().week(10).week(10).week(7)
    assert (crew.floor.phase, crew.floor.week, crew.floor.clock_ends) == (Phase.SALE, 4, None)
    assert crew.miss().floor.review.face_down == 2


def test_the_sale_offers_every_ticket_and_pays_nothing():
    crew = Crew().week(5).week(5).week(5)
    assert (len(crew.floor.queue), crew.floor.held_back) == (15, 0)
    assert (crew.ship(15).floor.money, crew.floor.review.outcome) == (15, Outcome.BENEFITS)


@pytest.mark.parametrize(
    ("level", "edges", "best"),
    [
        (4, (30, 25, 20, 15, 10), "promoted"),
        (5, (24, 20, 16, 12, 8), "promoted"),
        (6, (24, 20, 16, 12, 8), "takeover"),
    ],
)
def test_a_band_s_edge_belongs_to_the_higher_band(level, edges, best):
    outcomes = [best, "recommended", "company_car", "benefits", "discount", "t_shirts"]
    assert [levels.outcome(level, 0, money) for money in edges] == outcomes[:-1]
    assert [levels.outcome(level, 0, money - 1) for money in edges] == outcomes[1:]


def test_hidden_tiles_decide_the_review_whatever_the_money():
    outcomes = [levels.outcome(1, hidden, 26) for hidden in (1, 2, 3, 4, 30)]
    assert outcomes == ["pizza_party", "coupon", "pat_on_the_back", "try_again", "try_again"]


def test_from_level_three_only_shippers_set_up():
    assert Crew(level=2).waiting == (0, 1)
    crew = Crew(level=3)
    assert crew.refusal(1, Put(crew.state.tray[0], 0)) == "not_allowed"
    assert crew.move(0, Ready()).floor.phase is Phase.STOCKING


@pytest.mark.parametrize(("level", "prices"), [(3, (2, 4, 6)), (4, (4, 6))])
def test_prices_rise_until_a_tool_is_sold_out(level, prices):
    crew = Crew(level=level).week(10).week(10)
    for price in prices:
        money = crew.floor.money
        assert crew.agree(Buy(Tool.FORKLIFT)).floor.money == money - price
    assert [(tool.owned, tool.price) for tool in crew.floor.tools[:2]] == [
        (len(prices), None),
        (0, prices[0]),
    ]
    assert crew.refusal(0, Buy(Tool.FORKLIFT)) == "not_allowed"


def test_level_five_stocks_eight_a_week():
    crew = Crew(level=5).week(8).week(8).week(8)
    assert (len(crew.floor.tiles), crew.floor.money, crew.floor.review.outcome) == (44, 24, Outcome.PROMOTED)


def test_level_six_times_the_sale_from_its_start():
    crew = Crew(level=6).week(8).week(8).week(5)
    assert (crew.floor.phase, crew.floor.week, crew.floor.queue) == (Phase.WAITING, 4, ())
    crew.now = 1000
    assert crew.agree(StartClock()).floor.clock_ends == 1150
    assert crew.time_up().floor.review.outcome is Outcome.PAT_ON_THE_BACK


@pytest.mark.parametrize(
    ("clock", "setup", "shift"),
    [(Clock.NORMAL, 180, 150), (Clock.RELAXED, 270, 225), (Clock.DOUBLE, 360, 300), (Clock.OFF, None, None)],
)
def test_the_clock_setting_stretches_every_clock(clock, setup, shift):
    crew = Crew(clock=clock)
    assert GAME.deadline(crew.state) == setup
    assert GAME.deadline(crew.move(0, Ready()).move(1, Ready()).state) == shift
    assert GAME.deadline(crew.stock().state) is None
    assert GAME.deadline(crew.begin().state) == shift


def test_unsorted_tiles_go_in_apart_and_then_face_down_and_rotated():
    crew = Crew()
    for cell, product in enumerate(crew.state.tray[:15]):
        crew.move(0, Put(product, cell))
    tiles = crew.time_up().floor.tiles
    assert crew.last(Stocked) == Stocked(0, 20, 5)
    assert not any(other in tiles for cell in list(tiles)[15:] for other in beside(cell) + at_corners(cell))
    assert crew.time_up().last(Stocked) == Stocked(1, 10, 10)
    assert len({crew.floor.tiles[cell].rotation for cell in crew.state.face_down}) > 1


def test_no_batch_comes_twice():
    tiles = Crew().week(0).week(0).week(0).state.tiles
    assert (len(tiles), len({CATALOGUE.product[tile.product].batch for tile in tiles})) == (50, 5)


def test_stockers_move_and_turn_any_tile_behind_the_screen():
    crew = Crew().week(9)
    before, old = crew.floor, crew.state.tiles[0].product
    crew.move(1, Put(old, 99)).move(1, Rotate(old, 3)).move(1, Point(5))
    assert crew.floor == before
    assert crew.post(1).stockroom.pointers == {1: 5}
    assert crew.move(1, Point(5)).post(1).stockroom.pointers == {}
    assert crew.refusal(1, Put(crew.state.tray[0], 99)) == "cell_taken"
    assert crew.refusal(0, Put(crew.state.tray[0], 99)) == "not_allowed"
    tile = crew.stock().floor.tiles[99]
    assert (tile.product.id, tile.rotation, tile.face_up) == (old, 3, True)


def test_numbers_and_ids_from_a_phone_are_checked():
    crew = Crew().week(10)
    new, old = crew.state.tray[0], crew.state.tiles[0].product
    for move in (
        Put(new, -1),
        Put(new, 100),
        Put("?", 99),
        Rotate(old, 4),
        Rotate(old, -1),
        Rotate(new, 1),
        Point(100),
    ):
        assert crew.refusal(1, move) == "not_allowed"
    ticket = crew.begin().state.queue[0]
    for move in (Ship(ticket, 0), Ship(ticket, 99), Ship(ticket, -1), Ship("?", crew.cell(ticket))):
        assert crew.refusal(0, move) == "not_allowed"
    assert crew.refusal(1, Ship(ticket, crew.cell(ticket))) == "not_allowed"


def test_last_orders_in_set_up_leaves_one_week_and_the_sale():
    crew = Crew().house(LastOrders()).week(5)
    assert crew.floor.phase is Phase.SALE
    assert crew.house_refusal(LastOrders()) == "not_allowed"
    review = crew.agree(ClockOut()).floor.review
    assert (review.cut_short, review.next_level, crew.last(Reviewed).cut_short) == (True, None, True)
    assert crew.refusal(0, PlayAgain(swap_roles=False)) == "not_allowed"


def test_last_orders_in_week_three_cuts_nothing_short():
    review = Crew().week(10).week(10).house(LastOrders()).week(10).floor.review
    assert (review.cut_short, review.next_level) == (False, None)
