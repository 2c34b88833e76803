"""The games, and a trainer's preparation, by keyboard alone, with what a screen reader is told."""

import re

from playwright.sync_api import expect

from games.tipping_point.legal import actions
from games.tipping_point.moves import Challenge
from games.tipping_point.state import Acting
from tests.builders import greedy_move, make_site, make_user, make_workshop, play_until, start_game
from tests.journeys import warehouse
from tests.journeys.players import DOUBLE_TAP_GUARD_MS, staying
from tests.journeys.venue import PHONE

MOST_TABS = 4


def scene(people, game, until):
    """The table's people, those whom it waits for first."""
    table = play_until(start_game(staying(make_workshop(people, game)))[0], until, greedy_move)
    waiting = table.game.waiting_for(table.load_state())
    return [seat.participant for seat in sorted(table.seats.all(), key=lambda s: s.number not in waiting)]


def focused(phone):
    return phone.locator(":focus")


def reach(phone, selector, key="Tab", most=MOST_TABS):
    for _ in range(most):
        if phone.locator(f":focus:is({selector})").count():
            break
        phone.keyboard.press(key)
    expect(phone.locator(f":focus:is({selector})")).to_have_count(1, timeout=1000)


def confirm(phone, name):
    expect(focused(phone)).to_have_accessible_name(name)
    phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
    phone.keyboard.press("Enter")
    expect(phone.locator("#screen")).to_have_attribute("aria-busy", "false")


def choose_a_response(phone, button):
    reach(phone, ".response input")
    phone.keyboard.press("ArrowDown")
    phone.keyboard.press("Tab")
    confirm(phone, button)


def times_heard(phone, words):
    return phone.get_by_role("log").text_content().count(words)


def test_a_turn_of_tipping_point(venue, run_in_db):
    people = run_in_db(scene, 3, "tipping_point", lambda state: True)
    phone, other = venue.phone_of(people[0]), venue.phone_of(people[1])
    for headline in "Your turn: tap a card", "One more action: tap a card":
        expect(phone.locator("h1")).to_have_text(headline)
        reach(phone, ".offer input")
        phone.keyboard.press("ArrowRight")
        phone.keyboard.press("Tab")
        phone.keyboard.press("Escape")
        expect(phone.locator(".drawer:visible")).to_have_count(0)
        expect(focused(phone)).to_have_accessible_name(re.compile("^Take"))
        card = focused(phone).locator("..").locator(".card-title").inner_text()

        phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
        phone.keyboard.press("Enter")  # It opens this card, and does not play the first one.
        confirm(phone, re.compile("^Take this"))
        expect(other.get_by_role("log").locator("p").last).to_contain_text(card)
        expect(focused(phone)).to_be_visible()
    assert run_in_db(people[0].moves.count) == 2
    assert times_heard(phone, "One more action") <= 1
    assert times_heard(other, f"{people[0].name}’s turn") == 0  # It was on the page from the start.


def test_a_challenge(venue, run_in_db):
    def can_challenge(state):
        return isinstance(state.stage, Acting) and any(isinstance(move, Challenge) for move in actions(state))

    phones = [venue.phone_of(person) for person in run_in_db(scene, 3, "tipping_point", can_challenge)]
    challenger = phones[0]
    reach(challenger, ".card input")
    reach(challenger, ".slot:has([data-hint=Challenge]) input", "ArrowDown", most=15)
    expect(focused(challenger)).to_have_accessible_name(re.compile("^Challenge"))
    expect(focused(challenger)).to_have_accessible_description(re.compile(r"\w"))
    challenger.keyboard.press("Tab")
    confirm(challenger, "Challenge!")

    for phone in phones:
        expect(phone.locator(".contest")).to_be_visible()
    expect(focused(challenger)).to_have_text("Pick what you would really say")
    [judge] = [phone for phone in phones if "aloud" in phone.locator("h1").inner_text()]
    story = judge.locator(".customer blockquote").inner_text()
    for phone in phones:
        if phone is not judge:
            choose_a_response(phone, "Play this card")
    expect(judge.locator("h1")).to_contain_text("You judge")
    assert times_heard(judge, story) == 1
    choose_a_response(judge, "This one wins")
    expect(challenger.get_by_role("log")).to_contain_text("wins $")


def test_a_stocker_places_and_rotates(venue, run_in_db):
    people = run_in_db(scene, 5, "ship_show", lambda state: state.phase == "stocking")
    phone, teammate = venue.phone_of(people[0]), venue.phone_of(people[1])
    products, free = warehouse.shelf(phone, "tray"), warehouse.free_cells(phone)
    reach(phone, ".tray button")
    phone.keyboard.press("ArrowRight")
    warehouse.place(teammate, products[1], free[-1])
    expect(focused(phone)).to_have_attribute("data-product", products[2])

    phone.keyboard.press("Enter")
    expect(phone.get_by_role("log")).to_contain_text("tap a cell")
    phone.keyboard.press("ArrowDown")
    reach(phone, ".cells > :not(.up, .down)", "ArrowRight", most=9)
    phone.keyboard.press("Enter")
    expect(focused(phone)).to_have_attribute("data-product", products[2])
    expect(focused(phone)).to_have_accessible_name(re.compile("Face down, pointing up"))

    reach(phone, "[data-turn]")
    phone.keyboard.press("Enter")
    expect(teammate.locator(f".cells [data-product='{products[2]}']")).to_have_attribute("data-rotation", "1")
    reach(phone, "[name=move]")
    confirm(phone, "Done")
    expect(phone.get_by_role("log")).to_contain_text("Waiting for the others")
    expect(focused(phone)).to_have_text("Not yet")


def test_shippers_propose_and_agree(venue, run_in_db):
    people = run_in_db(scene, 3, "ship_show", lambda state: state.phase == "shipping")
    phone, teammate = venue.phone_of(people[0]), venue.phone_of(people[1])
    reach(phone, ".tickets button")
    order = focused(phone).inner_text()
    phone.keyboard.press("Enter")
    phone.keyboard.press("PageDown")
    expect(focused(phone)).to_have_accessible_name(re.compile(r"^[A-J]\d+: Face down"))
    expect(focused(phone)).to_have_accessible_description(re.compile("^Next to"))
    phone.keyboard.press("Enter")
    confirm(phone, "Propose")

    expect(teammate.get_by_role("log")).to_contain_text(f"{order} at")
    reach(teammate, ".proposals button")
    confirm(teammate, "Agree")
    expect(phone.get_by_role("log")).to_contain_text(re.compile("Shipped|Wanted"))
    expect(phone.locator(".cells > :focus")).to_have_count(1)
    expect(focused(teammate)).to_be_visible()


def test_a_countdown_is_announced_once_near_its_end(venue, run_in_db):
    phone = venue.phone_of(run_in_db(scene, 2, "ship_show", lambda state: True)[0], with_a_fake_clock(venue))
    phone.clock.run_for("01:00")
    assert times_heard(phone, "Time is nearly over") == 0
    phone.clock.run_for("02:10")
    assert times_heard(phone, "Time is nearly over") == 1


def with_a_fake_clock(venue):
    """It hears nothing from the server, which would put its clock right."""
    device = venue.device(PHONE)
    device.clock.install()
    device.route_web_socket(re.compile("/socket/"), lambda line: None)
    device.route(
        "**/play/*/",
        lambda route: route.fallback() if route.request.is_navigation_request() else route.abort(),
    )
    return device


def test_a_trainer_reviews_a_customer_and_plans_a_workshop(venue, run_in_db):
    def follow(selector):
        reach(page, selector, most=40)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    run_in_db(make_site)
    page = venue.sign_in(run_in_db(make_user, "trainer"), "/decks/")
    follow(".ledger h2 a")
    follow('[href$="review"]')
    reach(page, "#id_name", most=40)
    page.keyboard.type("Sample copy")
    follow("#id_name")
    follow("main .primary")
    follow("main .primary")
    expect(page.locator("main")).to_contain_text("Customer 2 of")

    follow(".masthead nav a")
    follow('[href="/workshops/new/"]')
    reach(page, "#id_deck", most=40)
    page.keyboard.type("Hotel")
    reach(page, "[name=agenda]")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Create the workshop")).to_be_in_viewport()
    follow("main .primary")
    expect(page.locator("main")).to_contain_text("Customers: Hotel front desk")
    expect(page.locator("#agenda")).to_contain_text("30 minutes in all")
