"""What goes wrong in a room full of phones, in Ship Show."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.ship_show.state import Label
from tests.builders import make_user, make_workshop, play_until, send, start_game
from tests.journeys import warehouse as do
from tests.journeys.players import DOUBLE_TAP_GUARD_MS, confirm, staying
from tests.journeys.test_real_rooms import LONGEST_NAMES
from tests.journeys.venue import HOLD_UPDATES
from training.models import FrozenContent
from training.models.tables import to_json


def scene(people, until):
    """The Shippers come first."""
    [table] = start_game(staying(make_workshop(people, game="ship_show", team_size=8, clock="off")))
    return play_until(table, until), [seat.participant for seat in table.seats.all()]


def test_a_double_tap_on_done_does_not_take_it_back(venue, run_in_db):
    _, people = run_in_db(scene, 2, lambda state: not state.tray)
    phone, _ = map(venue.phone_of, people)
    before = run_in_db(people[0].moves.count)
    phone.get_by_role("button", name="Done").dblclick(delay=40)
    expect(phone.get_by_role("button", name="Not yet")).to_be_visible()
    phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
    assert run_in_db(people[0].moves.count) == before + 1


def test_a_shipper_whose_phone_lags_can_still_agree(venue, run_in_db):
    _, people = run_in_db(scene, 3, lambda state: state.phase == "stocking")
    lead, laggard, stocker = map(venue.phone_of, people)
    laggard.evaluate(HOLD_UPDATES)
    do.press(stocker, "Done")
    do.press(lead, "Start the shift")
    laggard.evaluate("() => { setTimeout(releaseUpdates, 1000); }")
    do.all_agree(lead, [laggard])
    expect(laggard.locator("h1")).to_have_text("Tap an order, then its tile")


def test_a_chosen_order_and_tile_and_the_scroll_survive_an_update(venue, run_in_db):
    _, people = run_in_db(scene, 3, lambda state: state.phase == "shipping")
    proposer, reader = map(venue.phone_of, people[:2])
    tickets, cells = do.shelf(reader, "tickets"), list(do.cells_of(reader, ".down"))
    do.pick(reader, tickets[:1], cells[:1])
    reader.evaluate("scrollTo(0, 40)")
    do.pick(proposer, tickets[1:2], cells[1:2])
    do.press(proposer, "Propose")
    expect(reader.locator(".dock .proposals")).to_be_visible()
    for chosen in reader.locator(f".tickets [data-product='{tickets[0]}']"), do.cell(reader, cells[0]):
        expect(chosen).to_have_attribute("aria-pressed", "true")
    assert reader.evaluate("scrollY") > 0


def with_the_longest_names(table):
    longest = max((product.name for product in table.content.products), key=lambda name: len(name["en"]))
    wordy = replace(table.content, products=tuple(replace(p, name=longest) for p in table.content.products))
    table.activity.tables.update(frozen_content=FrozenContent.freeze(table.game, wordy))
    return table.activity.workshop


MOMENTS = {
    "setup": lambda state: True,
    "proposal": lambda state: state.attempt and state.proposals,
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_six_long_names_and_the_longest_products_fit_the_projector(venue, run_in_db, moment):
    table, people = run_in_db(scene, LONGEST_NAMES[:6], MOMENTS[moment])
    venue.check_accessibility(
        venue.projector(run_in_db(with_the_longest_names, table)), f"ship-longest-{moment}"
    )
    venue.check_accessibility(venue.phone_of(people[1]), f"ship-longest-phone-{moment}")
    assert venue.errors == []


def test_a_stocker_who_is_made_a_shipper_keeps_no_hidden_name(venue, run_in_db):
    table, people = run_in_db(scene, 5, lambda state: state.phase == "shipping")
    path = f"/workshops/{people[0].workshop_id}/console/"
    console, phone = venue.sign_in(run_in_db(make_user, "trainer"), path), venue.phone_of(people[4])
    hidden = phone.locator(".cells .down").first
    name = hidden.get_attribute("data-name")
    hidden.click()
    expect(phone.locator(".readout")).to_contain_text(name)
    console.get_by_text(f"Tools for table {table.number}").click()
    console.get_by_role("button", name="Make Shipper").last.click()
    expect(phone.locator(".readout")).to_have_text("Pick an order and a tile")
    expect(phone.locator("#announcer")).not_to_contain_text(name)


def with_four_proposals(table):
    state = table.load_state()
    for seat in range(4):
        send(table, seat, {"type": "Ship", "ticket": state.queue[seat], "cell": next(iter(state.face_down))})


def test_the_leading_proposal_is_in_sight_and_a_tap_does_not_land_on_one_that_has_moved(venue, run_in_db):
    table, people = run_in_db(scene, 8, lambda state: state.phase == "shipping")
    run_in_db(with_four_proposals, table)
    joiner, phone = map(venue.phone_of, people[4:6])
    rows = phone.locator(".dock .proposals > div")
    last, before = rows.last.get_attribute("id"), run_in_db(people[5].moves.count)
    # The page's time stands still, so the tap comes in the same instant as the change.
    phone.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now; }")
    confirm(joiner, joiner.locator(f"#{last} button"))
    expect(rows.first).to_have_id(last)
    expect(rows.first).to_be_in_viewport(ratio=1)
    rows.first.get_by_role("button").click()
    expect(phone.locator("#notice")).to_contain_text("The list has just changed")
    venue.check_accessibility(phone, "ship-four-proposals")
    assert run_in_db(people[5].moves.count) == before
    phone.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now; }")
    rows.first.get_by_role("button").click()
    expect(rows.first).to_contain_text("3 of 4 agree")


def with_long_labels(table):
    state = table.load_state()
    groups = (0, 1), (12, 22), (38, 39), (54, 55, 56), (89, 99)
    words = "W" * 20, "internationalisation", "fruit", "refreshments", "tools"
    cells = [cell for group in groups for cell in group]
    labelled = replace(
        state,
        tiles=tuple(replace(tile, cell=cell) for tile, cell in zip(state.tiles, cells, strict=False)),
        labels=tuple(map(Label, groups, words)),
    )
    table.activity.tables.update(state_json=to_json(labelled))
    return table.activity.workshop, groups


def test_a_label_stays_on_its_own_tiles(venue, run_in_db):
    table, _ = run_in_db(scene, 3, lambda state: state.phase == "waiting")
    workshop, groups = run_in_db(with_long_labels, table)
    projector = venue.projector(workshop)
    venue.check_accessibility(projector, "ship-long-labels")
    for group in groups:
        first, last = (do.cell(projector, cell).bounding_box() for cell in (group[0], group[-1]))
        label = do.cell(projector, group[0]).locator(".label").bounding_box()
        for start, size in ("x", "width"), ("y", "height"):
            assert first[start] - 1 <= label[start] <= last[start] + last[size] - label[size] + 1
