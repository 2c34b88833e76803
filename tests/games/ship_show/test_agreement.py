import pytest

from games.core.house import AssignRole, Attendance
from games.ship_show.moves import Agree, Buy, ClockOut, PlayAgain, Ready, Ship, StartClock, Withdraw
from games.ship_show.settings import Agreement
from games.ship_show.terms import Phase, Tool
from tests.games.ship_show.teams import GAME, Crew


def stockers(crew):
    return [seat for seat in range(len(crew.floor.roles)) if GAME.role_of(crew.state, seat) == "stocker"]


@pytest.mark.parametrize(("seats", "expected"), [(2, [1]), (4, [3]), (5, [3, 4]), (62, [60, 61])])
def test_the_last_seats_stock(seats, expected):
    assert stockers(Crew(seats)) == expected


@pytest.mark.parametrize(
    ("seats", "rule", "needed"),
    [
        (7, Agreement.BY_SIZE, 5),
        (8, Agreement.BY_SIZE, 4),
        (8, Agreement.EVERYONE, 6),
        (6, Agreement.MAJORITY, 3),
    ],
)
def test_a_plan_waits_for_enough_shippers(seats, rule, needed):
    crew = Crew(seats, agreement=rule).stock().move(0, StartClock())
    prompt = GAME.prompt(crew.state)
    for seat in range(1, needed):
        assert GAME.prompt(crew.state) == prompt
        crew.move(seat, Agree(crew.floor.proposals[0].id))
    assert crew.floor.phase is Phase.SHIPPING
    assert GAME.prompt(crew.state) != prompt


def test_a_seat_backs_one_proposal_and_all_go_when_one_carries():
    crew = Crew(5, agreement=Agreement.MAJORITY).begin()
    first, second = (Ship(ticket, crew.cell(ticket)) for ticket in crew.state.queue[:2])
    crew.move(0, ClockOut()).move(0, first).move(0, first).move(1, second).move(2, ClockOut()).move(
        2, Withdraw()
    )
    assert [proposal.backers for proposal in crew.floor.proposals] == [(0,), (1,)]
    beaten = crew.post(0).backing
    assert (crew.move(2, second).floor.orders, crew.floor.proposals) == (1, ())
    assert crew.refusal(2, Agree(beaten)) == "proposal_gone"


def test_only_a_purchase_stays_proposed_when_the_shift_ends():
    crew = Crew(5).week(10).week(10).begin().move(0, ClockOut()).move(1, Buy(Tool.FORKLIFT)).time_up()
    assert (crew.floor.phase, [proposal.kind for proposal in crew.floor.proposals]) == (Phase.SALE, ["Buy"])


def test_someone_leaving_lets_a_proposal_carry():
    crew = Crew(5).stock().move(0, StartClock()).move(1, StartClock())
    assert crew.waiting == (2,)
    assert crew.attend(away=(2,)).floor.phase is Phase.SHIPPING
    assert crew.house_refusal(Attendance((2,), ())) == "not_allowed"


def test_nothing_carries_with_nobody_here():
    everyone = tuple(range(5))
    assert Crew(5).move(0, Ready()).attend(away=everyone).floor.phase is Phase.SETUP
    assert Crew(5).time_up().move(3, Ready()).attend(away=everyone).floor.phase is Phase.STOCKING
    assert Crew(5).stock().move(0, StartClock()).attend(away=everyone).floor.phase is Phase.WAITING


def test_set_up_follows_the_agreement_rule_but_stocking_needs_every_stocker():
    crew = (
        Crew(5, agreement=Agreement.MAJORITY)
        .move(0, Ready())
        .move(0, Ready())
        .move(1, Ready())
        .move(4, Ready())
    )
    assert crew.floor.ready == (1, 4)
    before = crew.move(2, Ready()).floor
    assert (before.phase, crew.move(3, Ready()).floor) == (Phase.STOCKING, before)
    assert crew.attend(away=(4,)).floor.phase is Phase.WAITING


def test_a_change_of_role_takes_the_seat_s_backing_and_rechecks_the_rest():
    crew = Crew(4).begin().move(0, ClockOut()).move(1, ClockOut()).house(AssignRole(0, "stocker"))
    assert crew.floor.proposals[0].backers == (1,)
    assert crew.house(AssignRole(2, "stocker")).floor.phase is Phase.STOCKING
    assert crew.house_refusal(AssignRole(1, "stocker")) == "needs_both_roles"
    for move in (
        AssignRole(4, "shipper"),
        AssignRole(-1, "shipper"),
        AssignRole(0, "boss"),
        Attendance((4,), ()),
    ):
        assert crew.house_refusal(move) == "not_allowed"


@pytest.mark.parametrize(("swap", "expected"), [(False, [3, 4]), (True, [0, 1])])
def test_the_whole_team_agrees_to_play_the_next_level(swap, expected):
    crew = Crew(5).week(10).week(10).week(10)
    for seat in range(5):
        assert GAME.is_over(crew.state)
        crew.move(seat, PlayAgain(swap))
    floor = crew.floor
    assert (floor.phase, floor.level, floor.money, floor.tiles, floor.recap) == (Phase.SETUP, 2, 0, {}, None)
    assert stockers(crew) == expected
    assert GAME.prompt(crew.state) != GAME.prompt(Crew(5).state)


def test_bots_have_no_say_in_playing_again_and_people_get_to_stock_first():
    crew = Crew(3, level=6).week(8).week(8).week(8).attend(bots=(0, 2))
    assert crew.refusal(0, PlayAgain(swap_roles=True)) == "not_allowed"
    assert (crew.move(1, PlayAgain(swap_roles=True)).floor.level, stockers(crew)) == (6, [1])
