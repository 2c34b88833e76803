"""What goes wrong in a room full of phones, where only a browser can show that it is handled."""

import time

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.tipping_point.state import Judging, Responding
from tests.builders import greedy_move, make_user, make_workshop, play_until, start_game
from tests.journeys.players import DOUBLE_TAP_GUARD_MS, confirm
from tests.journeys.venue import PHONE
from training.models import FrozenContent, Table
from training.models.tables import to_json
from training.services.workshops import lifecycle

LONGEST_NAMES = [
    f"Wilhelmina Mombasa {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
]


def scene(people=4, until=lambda state: True, **settings):
    """A workshop in play, and its first table's people, those whom it waits for first."""
    workshop = make_workshop(people, **settings)
    table = play_until(start_game(workshop)[0], until, greedy_move)
    waiting = table.game.waiting_for(table.load_state())
    seats = sorted(table.seats.all(), key=lambda seat: seat.number not in waiting)
    return workshop, [seat.participant for seat in seats]


def responding(state):
    return isinstance(state.stage, Responding)


def take_a_card(phone):
    phone.locator(".offer .card").first.click()
    confirm(phone, phone.locator(".button.go:visible"))


def test_a_reload_the_back_button_and_a_second_tab_show_the_same_hand(venue, run_in_db):
    workshop, people = run_in_db(scene, until=responding)
    phone = venue.phone_of(people[0])
    hand = phone.locator("label.response").all_inner_texts()
    second_tab = venue.open(f"/join/{workshop.code}/", PHONE, phone.context)
    phone.reload()
    phone.goto(venue.url + "/join/")
    phone.go_back()
    for page in phone, second_tab:
        expect(page.locator("label.response")).to_have_text(hand)
    second_tab.locator("label.response").first.click()
    confirm(second_tab, second_tab.get_by_role("button", name="Play this card"))
    expect(phone.get_by_text("Yours")).to_be_visible()


def test_a_phone_that_lost_its_network_catches_up_by_itself(venue, run_in_db):
    _, people = run_in_db(scene)
    mover, device = venue.phone_of(people[0]), venue.device(PHONE)
    sockets = []
    device.route_web_socket("**/socket/*", lambda route: sockets.append(route) or route.connect_to_server())
    sleeper = venue.phone_of(people[1], device)
    take_a_card(mover)
    expect(sleeper.locator(".news")).to_contain_text("took")
    device.set_offline(True)
    device.route_web_socket("**/socket/*", lambda route: route.close(code=1012))
    sockets[0].close(code=1012)
    expect(sleeper.locator("#offline")).to_be_visible()
    take_a_card(mover)
    device.set_offline(False)
    expect(sleeper.locator("h1")).not_to_contain_text(people[0].name)
    expect(sleeper.locator("#offline")).to_be_hidden()


def test_a_double_tap_spends_one_action(venue, run_in_db):
    _, people = run_in_db(scene)
    phone = venue.phone_of(people[0])
    phone.locator(".offer .card").first.click()
    phone.locator(".button.go:visible").dblclick(delay=40)
    expect(phone.locator("h1")).to_have_text("One more action: tap a card")
    phone.wait_for_timeout(DOUBLE_TAP_GUARD_MS)
    assert run_in_db(people[0].moves.count) == 1


def test_a_selection_and_the_scroll_survive_an_update(venue, run_in_db):
    _, people = run_in_db(scene)
    mover, reader = venue.phone_of(people[0]), venue.phone_of(people[1])
    reader.locator(".offer .card").nth(1).click()
    reader.get_by_text("How to play").dispatch_event("click")
    reader.evaluate("scrollTo(0, 40)")
    take_a_card(mover)
    expect(reader.locator(".news")).to_contain_text("took")
    expect(reader.locator(".offer input").nth(1)).to_be_checked()
    expect(reader.locator(".steps")).to_be_visible()
    assert reader.evaluate("scrollY") > 0


def test_play_goes_on_where_sockets_are_blocked(venue, run_in_db):
    _, people = run_in_db(scene)
    phones = []
    for person in people[:2]:
        device = venue.device(PHONE)
        device.route_web_socket("**/socket/*", lambda route: route.close(code=1011))
        phones.append(venue.phone_of(person, device))
    take_a_card(phones[0])
    expect(phones[1].locator(".news")).to_contain_text("took")
    expect(phones[1].locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("script", ["vendor/hx-ws", "js/live"])
def test_a_phone_uses_its_socket_however_late_a_script_arrives(venue, run_in_db, script):
    _, people = run_in_db(scene)
    device, delayed = venue.device(PHONE), []

    def delay(route):
        delayed.append(route)
        time.sleep(1)
        route.continue_()

    device.route(f"**/{script}.*", delay)
    device.route("**/moves/", lambda route: route.abort())
    phone = venue.phone_of(people[0], device)
    assert delayed
    take_a_card(phone)
    expect(phone.locator("h1")).to_have_text("One more action: tap a card")


def test_ten_tabs_in_one_browser_stay_live_and_the_console_reopens_as_it_was(venue, run_in_db):
    workshop, trainer = run_in_db(make_workshop, 0), run_in_db(make_user, "trainer")
    path = f"/workshops/{workshop.pk}/console/"
    console = venue.sign_in(trainer, path)
    projector = venue.projector(workshop, console.context)
    phones = [venue.join(workshop.code, f"Tab {number}", console.context) for number in range(8)]
    console.get_by_role("button", name="Seat the room for").click()
    console.get_by_role("button", name="Start the game").click()
    for page in (*phones, projector):
        expect(page.locator(".tipping-point").first).to_be_visible()
    waiting = console.locator(".waiting").all_inner_texts()
    console.close()
    expect(venue.open(path, None, projector.context).locator(".waiting")).to_have_text(waiting)


def test_bots_play_by_themselves(venue, run_in_db):
    workshop, _ = run_in_db(scene, 1, until=lambda state: Table.objects.last().due_at)
    before = run_in_db(lambda: Table.objects.last().revision)
    projector = venue.projector(workshop)
    shown = projector.locator(".billing").inner_text()
    expect(projector.locator(".billing")).not_to_have_text(shown, use_inner_text=True)
    expect(projector.locator("#screen")).to_contain_text("(bot)")
    assert run_in_db(lambda: Table.objects.last().revision) > before


def with_the_longest_text(workshop):
    """Gives every card the deck's longest wording."""
    table = workshop.activities.get().tables.first()
    deck = table.content

    def longest(cards, field):
        return max((getattr(card, field) for card in cards), key=lambda text: len(text["en"]))

    words = {field: longest(deck.customers, field) for field in ("title", "text")}
    wordy = replace(
        deck,
        customers=tuple(replace(card, **words) for card in deck.customers),
        responses=tuple(replace(card, text=longest(deck.responses, "text")) for card in deck.responses),
    )
    table.activity.tables.update(frozen_content=FrozenContent.freeze(table.game, wordy))


MOMENTS = {
    "board": lambda state: len(state.red_zone) == 3,
    "crowded": lambda state: not state.customers_to_come,
    "responding": responding,
    "judging": lambda state: isinstance(state.stage, Judging),
    "verdict": lambda state: state.verdict,
    "over": lambda state: False,
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_six_long_names_and_the_longest_cards_fit_the_projector(venue, run_in_db, moment):
    workshop, people = run_in_db(scene, LONGEST_NAMES[:6], MOMENTS[moment], table_size=6)
    run_in_db(with_the_longest_text, workshop)
    venue.check_accessibility(venue.projector(workshop), f"longest-{moment}")
    venue.check_accessibility(venue.phone_of(people[0]), f"longest-phone-{moment}")
    assert venue.errors == []


def test_the_widest_join_code_fits_the_projector_and_the_console(venue, run_in_db):
    workshop = run_in_db(make_workshop, 4)
    run_in_db(lifecycle.change, workshop, code="WWWWWW")
    console = venue.sign_in(run_in_db(make_user, "trainer"), f"/workshops/{workshop.pk}/console/")
    venue.check_accessibility(console, "widest-code-console", PHONE)
    projector = venue.projector(workshop)
    venue.check_accessibility(projector, "widest-code-lobby")
    console.get_by_role("button", name="Seat the room").click()
    expect(projector.locator(".marquee-join")).to_be_visible()
    venue.check_accessibility(projector, "widest-code-marquee")


@pytest.mark.parametrize(("people", "size"), [(12, 6), (23, 4), (36, 6), (48, 4)])
def test_a_full_room_fits_the_projector(venue, run_in_db, people, size):
    workshop = run_in_db(make_workshop, LONGEST_NAMES[:people], table_size=size)
    venue.check_accessibility(venue.projector(workshop), f"full-lobby-{people}")
    activity = run_in_db(workshop.activities.get)
    run_in_db(lifecycle.begin, activity, 1)
    venue.contexts[-1].close()
    venue.check_accessibility(venue.projector(workshop), f"full-seating-{people}")
    run_in_db(lifecycle.start, activity)
    for table, moment in zip(
        run_in_db(list, activity.tables.all()), ["judging", "board", "over"], strict=False
    ):
        run_in_db(play_until, table, MOMENTS[moment], greedy_move)
    venue.contexts[-1].close()
    venue.check_accessibility(venue.projector(workshop), f"full-tables-{people}")
    assert venue.errors == []


@pytest.mark.parametrize("moment", ["board", "over"])
def test_the_widest_names_fit_a_headline(venue, run_in_db, moment):
    workshop, people = run_in_db(scene, ["W" * 19 + letter for letter in "MOQ"], MOMENTS[moment], clock=True)
    phone = venue.phone_of(people[-1])
    name = phone.locator("h1 bdi").first.bounding_box()
    assert 0 <= name["x"] <= PHONE["width"] - name["width"]
    venue.check_accessibility(phone, f"widest-phone-{moment}")
    venue.check_accessibility(venue.projector(workshop), f"widest-{moment}")


def test_the_final_standings_come_before_the_last_verdict(venue, run_in_db):
    def ending_on_a_verdict():
        _, people = scene(until=MOMENTS["verdict"])
        table = people[0].seats.get().table
        verdict, state = table.load_state().verdict, play_until(table).load_state()
        state = replace(state, verdict=replace(verdict, prompt=state.prompt - 1))
        Table.objects.filter(pk=table.pk).update(state_json=to_json(state))
        return people[0]

    phone = venue.phone_of(run_in_db(ending_on_a_verdict))
    assert phone.locator(".ending").bounding_box()["y"] < phone.locator(".verdict").bounding_box()["y"]


@pytest.mark.parametrize(("people", "game"), [(10, "ship_show"), (23, "tipping_point")])
def test_last_orders_fit_the_projector_and_the_agenda_suits_a_thumb(venue, run_in_db, people, game):
    workshop = run_in_db(make_workshop, LONGEST_NAMES[:people], game)
    run_in_db(start_game, workshop)
    console = venue.sign_in(run_in_db(make_user, "trainer"), f"/workshops/{workshop.pk}/console/", PHONE)
    assert console.get_by_role("button", name="End now").bounding_box()["height"] >= 44
    projector = venue.projector(workshop)
    console.get_by_role("button", name="last orders").first.click()
    expect(projector.locator(".marquee-ending")).to_be_visible()
    venue.check_accessibility(projector, f"last-orders-{game}")
