"""Axe and the overflow check, on every page of the office. A new route fails here until it is visited."""

from urllib.parse import urlsplit

from django.urls import resolve, reverse
from playwright.sync_api import expect

from games.decks.deck import builtin_deck
from tests.guards.rules import ROUTES
from tests.journeys.office_scene import no_owner_yet, set_scene
from tests.journeys.venue import LAPTOP, PHONE
from training.services.decks import sheet

# Other journeys look at these, in play.
ROOM = {"enter_code", "join", "change_phone", "room_check", "projector", "phone", "console", "console_tools"}
PRACTICE = {"practice", "practice_question", "practice_round", "site_practice", "practice_poster"}
PRACTICE |= {"practice_phone", "huddle", "join_huddle"}
FILES = {"healthz", "room_check_code", "site_export", "export_person", "export_deck", "completion_file"}
FILES |= {"company_logo"}
PAGES = {route for route, (get, _post) in ROUTES.items() if get and "_pdf" not in route}
PAGES -= ROOM | PRACTICE | FILES | {"learning_system"}  # Its journey has a store.


def route_of(url):
    """As tests/guards/rules.py names it."""
    found = resolve(urlsplit(url).path)
    return ":".join(filter(None, [found.url_name, found.kwargs.get("kind")]))


class Tour:
    """One tab, which notes the route of each page that it looks at and of each panel that a page loads."""

    def __init__(self, venue):
        self.venue, self.routes = venue, set()
        self.page = venue.device(LAPTOP).new_page()
        self.page.on("request", self._note_panel)

    def _note_panel(self, request):
        if "hx-request" in request.headers and "_panel" in route_of(request.url):
            self.routes.add(route_of(request.url))

    def become(self, session):
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.venue.url} for name, value in session.items()]
        )

    def visit(self, route, *args, state="", query="", status=200):
        address = self.venue.url + reverse(route, args=args) + query
        assert (self.page.goto(address).status, self.page.url) == (status, address)
        self.check_accessibility(state)

    def press(self, button):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button).first.click()

    def upload(self, name, content):
        self.page.set_input_files("[type=file]", {"name": name, "mimeType": "text/csv", "buffer": content})
        self.press("Preview")

    def check_accessibility(self, state="", says=None):
        if says:
            expect(self.page.locator("main")).to_contain_text(says)
        expect(self.page.locator("[hx-trigger=load] > p.panel")).to_have_count(0)
        route = route_of(self.page.url)
        name = "-".join(["office", *route.split(":"), *state.split()])
        assert name not in self.venue.seen
        self.venue.check_accessibility(self.page, name, PHONE)
        self.routes.add(route)


def as_a_stranger(tour, scene):
    tour.visit("account_link", scene.invitation, state="invitation")
    tour.visit("account_link", scene.reset, state="reset")
    tour.visit("account_link", "spent", state="spent", status=410)
    tour.visit("login")
    for attempt in range(5):
        tour.page.get_by_label("Username").fill("nobody")
        tour.page.get_by_label("Password").fill("a wrong one")
        tour.press("Sign in")
        if not attempt:
            tour.check_accessibility("refused")
    tour.check_accessibility("locked out", says="10 minutes")


def as_an_owner(tour, scene):
    for route in "home", "sites", "new_site", "new_workshop", "accounts", "invite", "change_password":
        tour.visit(route)
    tour.visit("company_settings")
    tour.visit("invite_managers")
    lines = tour.page.get_by_label("One to a line")
    lines.fill("Sample Ana, ana@example.com, Nowhere")
    tour.press("Make the links")
    tour.check_accessibility("refused", says="No site is called")
    lines.fill(f"Sample Ana, ana@example.com, {scene.site_name}")
    tour.press("Make the links")
    tour.check_accessibility(says="1 link to hand over")
    tour.visit("edit_account", scene.manager)
    tour.press("Make a reset link")
    tour.check_accessibility(says="It is shown only now")
    for route in "edit_site", "site", "site_privacy", "new_paper_workshop":
        tour.visit(route, scene.site)
    tour.visit("paper_attendance", scene.on_paper)
    tour.visit("workshop", scene.on_paper, state="on paper")
    tour.visit("workshop", scene.ended, state="ended")
    tour.visit("link_attendee", scene.ended, scene.attendee)
    for kind in "run_sheet", "poster", "kit":
        tour.visit("report_page", scene.planned, kind)
    tour.visit("edit_team_action", scene.ended)
    tour.visit("edit_step", scene.planned, scene.step)
    for route in "edit_workshop", "copy_workshop", "workshop":
        tour.visit(route, scene.planned)
    tour.press("Rehearse")
    tour.check_accessibility()


def across_the_company(tour):
    tour.visit("new_programme")
    tour.page.get_by_label("Title").fill("Sample programme")
    tour.page.get_by_label("To be held by").fill("2099-01-01")
    tour.press("Plan the workshops")
    tour.check_accessibility(says="No day yet")
    tour.visit("edit_programme", resolve(urlsplit(tour.page.url).path).kwargs["programme_id"])
    for route in "programmes", "company_reports", "board_report_page":
        tour.visit(route)


def among_the_decks(tour, scene):
    tour.visit("decks")
    for route in "deck", "copy_deck", "rename_deck", "add_customer", "add_response":
        tour.visit(route, scene.deck)
    tour.visit("edit_card", scene.deck, scene.customer, state="customer")
    tour.visit("edit_card", scene.deck, scene.response, state="response")
    tour.visit("built_in_deck")
    tour.visit("review_customer", scene.deck, scene.customer)
    tour.press("Approve")
    tour.visit("review_deck", scene.deck)
    tour.press("Sign off 1 customer")
    tour.check_accessibility("signed", says="Signed off: 1.")
    from_an_empty_deck(tour)
    tour.visit("import_deck", scene.deck)
    tour.upload("deck.csv", sheet.write(builtin_deck(), "csv"))
    tour.check_accessibility()


def from_an_empty_deck(tour):
    page = tour.page
    tour.visit("new_deck")
    page.get_by_label("Name").fill("Sample library desk")
    tour.press("Start the deck")
    expect(page.get_by_role("button", name="Save and add another")).to_be_in_viewport(ratio=1)
    typed = {
        "What they say": "My dog ate chapter nine. He seemed to like it.",
        "1. The best reply": "Thank you for telling us. Let’s see what a new copy costs.",
        "2. A poor reply": "You’ll have to pay for that.",
    }
    for label, words in typed.items():
        page.get_by_label(label, exact=True).fill(words)
    tour.press("Save and add another")
    page.locator("details.fold").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    tour.check_accessibility("unfolded", says="cannot be empty")
    page.get_by_label("3. A poor reply").fill("Just pop it back on the shelf.")
    tour.press("Save and add another")
    with page.expect_navigation():
        page.get_by_role("link", name="Cancel").click()
    tour.check_accessibility("simple", says="My dog ate chapter…")


def as_a_manager(tour, scene):
    for route in "site", "site_privacy":
        tour.visit(route, scene.site, state="manager")
    for route in "site_trends", "roster", "site_records", "site_report_page", "add_person", "import_roster":
        tour.visit(route, scene.site)
    tour.upload("staff.csv", b"Colour\nred\n")
    tour.check_accessibility("no column of names")
    tour.visit("import_roster", scene.site, state="again")
    tour.upload("staff.csv", b"Name,Staff number,Role\nAna Sample,000,Driver\nBen Sample,001,\nDi Sample,,\n")
    tour.check_accessibility("preview", says="Di Sample")
    for route in "person", "certificate_page", "edit_person", "merge_person", "erase_person":
        tour.visit(route, scene.person)
    tour.visit("person", scene.newcomer, state="never attended")
    tour.visit("workshop", scene.ended, state="manager")
    tour.visit("erase_attendee", scene.ended, scene.attendee)
    for kind in "debrief", "coaching_sheets":
        tour.visit("report_page", scene.ended, kind)
    tour.visit("accounts", state="forbidden", status=403)
    tour.visit("site", scene.empty, state="not found", status=404)


def as_an_area_manager(tour, scene):
    tour.visit("home", state="area")
    for route in "site", "site_trends", "site_records":
        tour.visit(route, scene.team_only, state="team only")
    tour.visit("person", scene.team_person, state="team only")
    tour.visit("report_page", scene.team_ended, "debrief", state="team only")
    for route in "site", "site_trends", "roster", "site_records":
        tour.visit(route, scene.empty, state="empty")


def test_every_office_screen_passes_axe_and_fits_a_phone(venue, run_in_db):
    tour = Tour(venue)
    tour.visit("account_link", run_in_db(no_owner_yet), state="first account")
    scene = run_in_db(set_scene)
    as_a_stranger(tour, scene)
    tour.become(scene.sessions["owner"])
    as_an_owner(tour, scene)
    across_the_company(tour)
    tour.visit("import_staff")
    among_the_decks(tour, scene)
    tour.become(scene.sessions["manager"])
    as_a_manager(tour, scene)
    tour.become(scene.sessions["area manager"])
    as_an_area_manager(tour, scene)
    tour.become(scene.sessions["manager of nothing"])
    tour.visit("home", state="no site")

    assert PAGES - tour.routes == set()
