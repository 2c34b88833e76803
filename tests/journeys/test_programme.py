"""A programme from its one form to the board's page."""

from playwright.sync_api import expect
from pypdf import PdfReader

from bench import crowd
from tests.builders import make_user
from tests.journeys.test_managers_month import saved
from tests.journeys.venue import PHONE
from tests.programmes import hold, in_days, make_company
from training.models import Workshop


def company():
    owner, sites = make_user("owner"), make_company()
    for number in range(27):
        site = crowd.add_site(f"Sample hotel {number}", 8 + number, 2 + number % 4, 6, owner, with_deck=False)
        sites[number % 3].region.sites.add(site)
        crowd.add_practice(site, 2 * (number % 3), every=2)
    return owner, make_user("manager", sites[0])


def test_a_programme(venue, run_in_db):
    owner, manager = run_in_db(company)
    page = venue.sign_in(owner, "/sites/")
    page.get_by_role("link", name="Plan a programme").click()
    page.get_by_label("Title").fill("Sample spring refresher")
    page.get_by_label("To be held by").fill(str(in_days(40)))
    page.get_by_label("Sites that I tick").check()
    page.get_by_label("Dock").check()
    venue.check_accessibility(page, "programme-form", PHONE)
    page.get_by_label("One region").check()
    page.get_by_role("combobox", name="Region").select_option(label="North")
    page.get_by_role("button", name="Plan the workshops").dblclick()
    expect(page.get_by_role("link", name="No day yet")).to_have_count(20)
    programme = page.url

    today = venue.sign_in(manager, size=PHONE)
    venue.check_accessibility(today, "programme-today")
    today.get_by_label("Day", exact=True).fill(str(in_days(1)))
    today.get_by_role("button", name="Set the day").click()
    expect(today.get_by_role("button", name="Change the day")).to_be_visible()

    run_in_db(lambda: hold(Workshop.objects.get(site__name="Dock"), people=4))
    page.goto(programme)
    expect(page.get_by_role("row", name="Dock")).to_contain_text("100%")
    expect(page.locator(".totals")).to_contain_text("1 booked")
    venue.check_accessibility(page, "programme-page", PHONE)
    page.get_by_role("link", name="Report and completions").click()
    assert saved(page, "Completions as CSV").read_text("utf-8-sig").count(",Attended,") == 4
    page.get_by_role("button", name="Make the board report").click()
    [sheet] = PdfReader(saved(page, "Save the board report")).pages
    assert "1 of 20 sites" in sheet.extract_text()
    venue.check_accessibility(page, "programme-reports", PHONE)

    page.get_by_role("link", name="Workshops").click()
    venue.check_accessibility(page, "programme-home", PHONE)
    page.get_by_role("link", name="Sites", exact=True).click()
    venue.check_accessibility(page, "programme-overview", PHONE)
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(5)
    page.get_by_label("Region").select_option(label="South")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody tr")).to_have_count(10)
