"""A new hire on the smallest phone, in Spanish, with no pointer."""

from playwright.sync_api import expect

from tests.builders import make_site, make_workshop, start_game
from tests.checks import check_workshop
from tests.journeys.players import confirm
from tests.journeys.test_keyboard import reach
from training.services.practice import huddles
from training.services.room import claims
from training.services.workshops import lifecycle

SMALL_PHONE = {"width": 320, "height": 568}


def press(phone, selector, key="Enter"):
    phone.wait_for_load_state()
    reach(phone, selector, most=10)
    phone.keyboard.press(key)


def dropped_out():
    workshop = make_workshop(["Sample Di", "Sample Ana", "Sample Ben"])
    lifecycle.change(workshop, title="Customer service workshop")
    start_game(workshop)
    workshop.participants.update(connected=False)
    return workshop, workshop.participants.get(name="Sample Di")


def test_a_name_outlasts_is_that_you_and_a_no_is_explained(venue, run_in_db):
    workshop, di = run_in_db(dropped_out)
    phone = venue.open(f"/join/{workshop.code}/", SMALL_PHONE)
    phone.get_by_label("Your name").fill("Sample Di")
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text("Is that you?")
    press(phone, "a[lang=es]")
    expect(phone.get_by_label("Tu nombre")).to_have_value("Sample Di")
    expect(phone.get_by_role("button", name="Entrar")).to_be_in_viewport(ratio=1)
    press(phone, "#name")
    expect(phone.locator("h1")).to_have_text("¿Eres tú?")
    press(phone, f"[name=who][value='{di.pk}']")
    expect(phone.locator("#claim-waiting")).to_be_visible()
    run_in_db(claims.refuse, di)
    expect(phone.get_by_role("alert")).to_contain_text("no aceptó este teléfono")
    venue.check_accessibility(phone, "small-turned-away")


def test_a_round_and_a_huddle(venue, run_in_db):
    site = run_in_db(make_site, "Sample Small")
    phone = venue.open(f"/practice/{site.practice_code}/?language=es", SMALL_PHONE)
    phone.locator("#name").fill("Sample Noor")
    phone.keyboard.press("Enter")
    expect(phone.locator("h2")).to_contain_text("Sample Noor")
    press(phone, ".takeaway .go")
    for _ in range(3):
        expect(phone.locator("#question")).to_be_visible()
        press(phone, "[name=card]", "Space")
        press(phone, "#question button")
        expect(phone.locator(".answered")).to_be_visible()
        press(phone, ".answered .go")
    expect(phone.locator("h1")).to_have_text("Eso es todo por hoy")
    huddle = run_in_db(huddles.start, site, None)
    press(phone, ".go")
    expect(phone.locator("h1")).to_have_text(site.name)
    press(phone, "a.primary")
    expect(phone.locator("#following")).to_be_visible()
    venue.check_accessibility(phone, "small-huddle-waiting")

    run_in_db(huddles.go_to, huddle, 1)
    expect(phone.locator("h1:focus")).to_have_text("¿Cuál es la mejor respuesta?")
    press(phone, "[name=option][value='2']")
    expect(phone.locator("[aria-pressed=true]")).to_have_attribute("value", "2")
    phone.set_viewport_size(SMALL_PHONE | {"height": 300})  # So that any customer needs scrolling.
    press(phone, "a[lang=en]", "Tab")
    assert phone.evaluate("scrollY") > 0
    run_in_db(huddles.go_to, huddle, 3)
    expect(phone.locator("h1:focus")).to_have_text("La respuesta")
    assert phone.evaluate("scrollY") == 0
    phone.set_viewport_size(SMALL_PHONE)
    venue.check_accessibility(phone, "small-huddle-answer")
    run_in_db(huddles.finish, huddle.pk, [], 1)
    expect(phone.locator("main")).to_contain_text("Ya puedes cerrar")
    venue.check_accessibility(phone, "small-huddle-over")


def test_the_closing_checks_answers_open_at_their_top(venue, run_in_db):
    workshop = run_in_db(check_workshop, 3, "closing_check")
    run_in_db(lambda: lifecycle.begin(workshop.activities.get(kind="closing_check"), 1))
    phone = venue.phone_of(run_in_db(workshop.phones.first))
    phone.set_viewport_size(SMALL_PHONE)
    while phone.locator("form.check").count():
        phone.locator("label.check-response").last.click()
        phone.get_by_role("link", name="English").scroll_into_view_if_needed()
        confirm(phone, phone.get_by_role("button", name="Choose this one"))
    expect(phone.locator("#check-answers")).to_be_visible()
    assert phone.evaluate("scrollY") == 0
