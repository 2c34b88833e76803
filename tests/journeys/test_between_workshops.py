"""A new hire catches up and comes back, and their manager runs a huddle, all on phones."""

import datetime as dt
import io

from msgspec.structs import replace
from playwright.sync_api import expect
from pypdf import PdfReader

from games.decks.deck import builtin_deck
from tests.builders import make_site, make_user
from tests.journeys.test_keyboard import reach
from tests.journeys.venue import LAPTOP, PHONE
from tests.old_deck import old_deck
from training.models import OwnDeck, PracticeRound, Site
from training.services.decks import library

CUSTOMERS = {each.text["en"]: each for each in builtin_deck().customers}


def scene(name):
    site = make_site(name)
    for person in ("Sample Ana Ruiz", "Sample Ben Ode"):
        site.staff.create(name=person)
    return site, make_user("manager", site)


def let_days_pass(site, days):
    for each in PracticeRound.objects.filter(site=site):
        gap = dt.timedelta(days=days)
        each.day, each.items = (
            each.day - gap,
            [replace(one, answered_at=one.answered_at - gap) for one in each.items],
        )
        each.save()


def arrive(venue, site, name):
    phone = venue.open(f"/practice/{site.practice_code}/", PHONE)
    phone.get_by_label("Your name").fill(name)
    venue.check_accessibility(phone, "practice-door")
    phone.get_by_role("button", name="Next").click()
    return phone


def choose(phone, right=True):
    customer = CUSTOMERS[phone.locator("#question blockquote").inner_text()]
    best = customer.model_answer.text["en"]
    phone.locator("label.check-response", **{"has_text" if right else "has_not_text": best}).first.click()
    phone.get_by_role("button", name="Choose this one").click()
    return customer


def go_on(phone):
    """Returns whether there is another customer."""
    link = phone.locator(".answered .button.go")
    more = link.inner_text() != "Finish"
    link.click()
    return more


def test_a_new_hire_and_their_manager(venue, run_in_db):
    site, manager = run_in_db(scene, "Sample Between")
    lead = venue.sign_in(manager, f"/sites/{site.pk}/practice/", PHONE)
    venue.check_accessibility(lead, "practice-tab-empty", LAPTOP)
    lead.get_by_role("link", name="Print the poster").click()
    venue.check_accessibility(lead, "practice-poster", LAPTOP)

    hire = arrive(venue, site, "Sample Noor")
    venue.check_accessibility(hire, "practice-home")
    hire.get_by_role("button", name="Catch up").click()
    venue.check_accessibility(hire, "practice-question")
    missed = [choose(hire, right=False)]
    expect(hire.locator(".answered")).to_contain_text(missed[0].model_answer.why["en"])
    venue.check_accessibility(hire, "practice-missed")
    while go_on(hire):
        choose(hire)
    expect(hire.locator("main")).to_contain_text("ask your manager to confirm")
    venue.check_accessibility(hire, "practice-caught-up")

    lead.goto(f"{venue.url}/sites/{site.pk}/#practice")
    venue.check_accessibility(lead, "practice-to-confirm", LAPTOP)
    lead.get_by_role("button", name="Add and confirm").click()

    for days in (1, 8):
        run_in_db(let_days_pass, site, days)
        hire.goto(f"{venue.url}/practice/{site.practice_code}/")
        hire.get_by_role("button", name="Practise").click()
        met = [choose(hire)]
        while go_on(hire):
            met.append(choose(hire))
        assert missed[0] in met
    expect(hire.locator("main")).to_contain_text("You won back 1 customer")
    venue.check_accessibility(hire, "practice-end")

    lead.get_by_role("button", name="Start a huddle").click()
    lead.get_by_text("Vote on phones").click()
    venue.check_accessibility(lead, "huddle-gather")
    hire.get_by_role("link", name="Done").click()
    hire.get_by_role("link", name="Join today’s huddle").click()
    lead.get_by_role("button", name="Begin").click()
    hire.locator(".debrief-options button").first.click()
    expect(lead.locator("#voted")).to_contain_text("1")
    venue.check_accessibility(hire, "huddle-phone")
    for customer in range(3):
        for name, button in [("vote", "Now talk"), ("talk", "Show the answer"), ("answer", "Next")]:
            if not customer:
                venue.check_accessibility(lead, f"huddle-{name}")
            lead.get_by_role("button", name=button).click()
    expect(lead.get_by_label("Sample Noor")).to_be_checked()
    lead.get_by_label("What we will do").fill("Read every order back")
    lead.get_by_label("Sample Ben Ode").check()
    venue.check_accessibility(lead, "huddle-action")
    lead.get_by_role("button", name="Save the huddle").click()
    expect(lead.get_by_text("The huddle is saved")).to_be_in_viewport()
    expect(hire.locator("h1")).to_have_text("We have finished")

    between = lead.locator("#practice")
    for words in ("Sample Noor 3 rounds", "Caught up", "Not begun", "2 people", "right in 1 of 1 tries"):
        expect(between).to_contain_text(words)
    expect(lead.locator("#first")).to_contain_text("Read every order back")
    venue.check_accessibility(lead, "practice-today", LAPTOP)
    lead.get_by_role("link", name="Practice", exact=True).click()
    venue.check_accessibility(lead, "practice-tab", LAPTOP)
    lead.get_by_role("link", name="Change").click()
    venue.check_accessibility(lead, "practice-whose", LAPTOP)
    lead.goto(f"{venue.url}/sites/{site.pk}/")
    between.get_by_role("link", name="Sample Noor").first.click()
    expect(lead.locator("#practice")).to_contain_text("1 huddle")
    lead.locator("#practice").scroll_into_view_if_needed()
    venue.check_accessibility(lead, "practice-person", LAPTOP)


def test_an_answer_outlives_a_dropped_connection_and_a_closed_tab(venue, run_in_db):
    site, _ = run_in_db(scene, "Sample Dropout")
    phone = arrive(venue, site, "Sample Ana")
    phone.get_by_role("button", name="Practise").click()
    expect(phone.locator("#question")).to_be_visible()
    phone.wait_for_load_state()
    phone.context.set_offline(True)
    choose(phone)
    expect(phone.locator("#offline")).to_be_visible()
    venue.check_accessibility(phone, "practice-offline")
    phone.context.set_offline(False)
    go_on(phone)
    expect(phone.locator("#question")).to_be_visible()
    phone.wait_for_load_state()
    phone.context.set_offline(True)
    choose(phone)
    expect(phone.locator("#offline")).to_be_visible()
    device = phone.context
    phone.close()
    device.set_offline(False)
    with device.expect_event("requestfinished", lambda request: request.method == "POST"):
        later = venue.open(f"/practice/{site.practice_code}/", PHONE, device)
    later.get_by_role("button", name="Practise").click()
    expect(later.locator("#question")).to_contain_text("Customer 3 of 3")


def test_the_poster_prints_on_one_page(venue, run_in_db):
    site, manager = run_in_db(scene, ("Sample Wednesday Market " * 4)[:80])
    poster = venue.sign_in(manager, f"/sites/{site.pk}/practice/poster/")
    for paper in ("A4", "Letter"):
        [page] = PdfReader(io.BytesIO(poster.pdf(format=paper))).pages
        assert site.practice_code[:4] in page.extract_text()


def use_own_deck(site):
    own = library.store(OwnDeck(name="Sample deck to edit"), builtin_deck())
    Site.objects.filter(pk=site.pk).update(default_deck=own.key)
    return own


def test_a_round_outlasts_back_a_second_tab_a_new_deck_and_a_new_link_but_not_erasure(venue, run_in_db):
    site, manager = run_in_db(scene, "Sample Wrong Order")
    own, phone = run_in_db(use_own_deck, site), arrive(venue, site, "Sample Ana")
    phone.get_by_role("button", name="Practise").click()
    expect(phone.locator("#question")).to_be_visible()
    tab = venue.open(phone.url.removeprefix(venue.url), PHONE, phone.context)
    choose(phone, right=False)
    expect(phone.locator(".answered")).to_contain_text("back another day")
    choose(tab)
    expect(tab.locator(".answered")).to_contain_text("back another day")
    run_in_db(library.store, own, old_deck())
    go_on(phone)
    expect(phone.locator("#question")).to_be_visible()
    phone.go_back()
    go_on(phone)

    office = venue.sign_in(manager, f"/sites/{site.pk}/practice/", PHONE)
    office.get_by_role("button", name="Replace the link").click()
    expect(office.locator("main")).to_contain_text("stopped working")
    choose(phone)
    expect(phone.locator("main")).to_contain_text("Ask your manager for the new one")
    venue.check_accessibility(phone, "practice-old-link")
    run_in_db(site.refresh_from_db)
    phone.get_by_label("The code on the poster").fill(site.practice_code.lower())
    phone.get_by_role("button", name="Next").click()
    phone.get_by_role("button", name="Practise").click()
    expect(phone.locator("#question")).to_contain_text("Customer 2 of 3")

    office.get_by_role("link", name="People", exact=True).click()
    office.get_by_role("link", name="Sample Ana Ruiz", exact=True).click()
    office.get_by_role("link", name="Erase this person").click()
    office.get_by_role("button", name="Erase for good").click()
    expect(office.locator("main")).to_contain_text("They are erased")
    choose(phone)
    expect(phone.get_by_label("Your name")).to_have_value("")


def test_a_shared_tablet_and_two_leads_in_spanish(venue, run_in_db):
    site, manager = run_in_db(scene, "Sample Tablet")
    tablet = venue.open(f"/practice/{site.practice_code}/?language=es", PHONE)

    def sit_down():
        tablet.locator("#name").fill("Sample Ana")
        tablet.get_by_label("Otras personas también").check()
        tablet.get_by_role("button", name="Siguiente").click()

    sit_down()
    tablet.get_by_role("button", name="Practicar").click()
    for _ in range(3):
        tablet.locator("label.check-response").first.click()
        tablet.locator("#question button").click()
        expect(tablet.locator(".answered")).to_be_visible()
        answered = tablet.url
        venue.check_accessibility(tablet, "practice-es-answered")
        tablet.locator(".answered .button.go").click()
    expect(tablet.locator("main")).to_contain_text("Ya se quitó tu nombre")
    venue.check_accessibility(tablet, "practice-es-cleared")
    tablet.go_back()
    expect(tablet.locator("#name")).to_have_value("")
    sit_down()
    venue.check_accessibility(tablet, "practice-es-home")
    tablet.goto(answered)
    expect(tablet.get_by_role("button", name="Practicar")).to_be_visible()

    first, second = (venue.sign_in(manager, f"/sites/{site.pk}/", PHONE) for _ in range(2))
    venue.check_accessibility(first, "practice-today-top")
    for lead in (first, second):
        lead.get_by_role("button", name="Start a huddle").click()
    first.get_by_role("link", name="Español").click()
    for step in range(10):
        if step < 4:
            venue.check_accessibility(first, f"huddle-es-{step}")
        first.locator(f".huddle-steps .go[value='{step + 1}']").click()
    first.get_by_label("Sample Ben Ode").check()
    second.reload()
    second.get_by_label("What we will do").fill("Smile")
    first.get_by_role("button", name="Guardar la reunión").click()
    expect(first.locator("#practice")).to_contain_text("1 person")
    second.get_by_role("button", name="Save the huddle").click()
    expect(second.get_by_text("already saved, without your action: Smile")).to_be_in_viewport()


def test_a_huddle_by_keyboard(venue, run_in_db):
    site, manager = run_in_db(scene, "Sample Keys")
    lead = venue.sign_in(manager, f"/sites/{site.pk}/", LAPTOP)

    def press(selector):
        expect(lead.locator(selector)).to_be_visible()
        reach(lead, selector, most=20)
        lead.keyboard.press("Space")

    press("form[action*=huddle] button")
    for step in range(1, 11):
        press(f".go[value='{step}']")
    press(".present label:first-child input")
    press("[name=finish]")
    expect(lead.locator("#practice")).to_contain_text("1 person")
