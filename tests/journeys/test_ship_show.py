"""A full sales period, with two Stockers, three Shippers, a projector and all three pieces of equipment."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.builders import make_user, make_workshop, start_game
from tests.journeys import warehouse as do
from tests.journeys.players import confirm
from tests.journeys.venue import BIG_PROJECTOR, PHONE


def scene(people, **settings):
    workshop = make_workshop(people, game="ship_show", **settings)
    return workshop, [seat.participant for seat in start_game(workshop)[0].seats.all()]


class Team:
    def __init__(self, venue, workshop, people):
        self.venue, self.projector = venue, venue.projector(workshop)
        self.phones = [venue.phone_of(person) for person in people]
        self.lead, *self.others = self.phones[:3]
        self.stockers = self.phones[3:]

    def check_accessibility(self, name):
        self.venue.check_accessibility(self.projector, f"ship-{name}-projector", BIG_PROJECTOR)
        self.venue.check_accessibility(self.lead, f"ship-{name}-shipper")
        self.venue.check_accessibility(self.stockers[0], f"ship-{name}-stocker")

    def hidden(self):
        """A Shipper's luck is borrowed from a Stocker's screen."""
        return {product: cell for cell, product in do.cells_of(self.stockers[0], ".down").items()}

    def stock(self, check=False):
        expect(self.stockers[0].locator(".tray button")).to_have_count(10)
        expect(self.lead.locator("#practice")).to_be_visible()
        before = self.lead.locator(".ship-show").inner_html()
        free = do.free_cells(self.stockers[0])
        for number, product in enumerate(do.shelf(self.stockers[0], "tray")):
            do.place(self.stockers[number % 2], product, free[number])
            if number == 5:
                self.stockers[1].get_by_role("button", name="Rotate").click()
                self.stockers[1].get_by_role("button", name="Point", exact=True).click()
                do.cell(self.stockers[1], free[20]).click()
                expect(do.cell(self.stockers[0], free[20]).locator(".piece")).to_be_visible()
                if check:
                    self.check_accessibility("stocking")
        expect(self.stockers[0].locator(".tray")).to_be_hidden()
        assert self.lead.locator(".ship-show").inner_html() == before
        for stocker in self.stockers:
            do.press(stocker, "Done")
        expect(self.lead.locator("h1")).to_have_text("Look around, then start")

    def decide(self, button="Propose"):
        do.press(self.lead, button)
        do.all_agree(self.lead, self.others)

    def ship(self, miss=False):
        ticket, other = (do.shelf(self.lead, "tickets") * 2)[:2]
        do.pick(self.lead, [ticket], [self.hidden()[other if miss else ticket]])
        self.decide()

    def buy_and_use(self, tool):
        confirm(self.lead, do.equipment(self.lead, tool).get_by_role("button", name="Buy"))
        do.all_agree(self.lead, self.others)
        do.equipment(self.lead, tool).get_by_role("button", name="Use").click()


@pytest.mark.whole_game
def test_a_full_sales_period_and_its_pdf(venue, run_in_db):
    workshop, people = run_in_db(scene, 5, clock="double")
    team = Team(venue, workshop, people)
    lead, stocker = team.lead, team.stockers[0]
    for number, product in enumerate(do.shelf(lead, "tray")[:5]):
        do.place(team.phones[number], product, 43 + number)
    expect(team.projector.locator(".cells .up")).to_have_count(5)
    team.check_accessibility("setup")
    for phone in team.phones:
        do.press(phone, "Done")

    team.stock(check=True)
    team.check_accessibility("waiting")
    team.decide("Start the shift")
    for _ in range(6):
        team.ship()
    team.ship(miss=True)
    expect(team.projector.locator(".news")).to_contain_text("Wanted")
    team.check_accessibility("miss")
    team.decide("End the shift")
    expect(team.projector.locator(".gauges")).to_contain_text("$6")

    team.stock()
    team.buy_and_use("Label Maker")
    tiles = do.cells_of(lead, ".up, .down")
    do.pick(lead, [], next((cell, cell + 1) for cell in tiles if cell + 1 in tiles and cell % 10 < 9))
    team.decide()
    stocker.get_by_label("One word for").fill("Sun")
    team.stockers[1].get_by_label("One word for").fill("Yellow")
    do.press(team.stockers[1], "Suggest")
    expect(stocker.locator(".labelling")).to_contain_text("Yellow")
    expect(stocker.get_by_label("One word for")).to_have_value("Sun")
    assert "Yellow" not in lead.content()
    team.check_accessibility("labelling")
    do.press(stocker, "Agree")
    expect(team.projector.locator(".cells .label")).to_have_text("Yellow")

    team.decide("Start the shift")
    team.buy_and_use("Walkie Talkie")
    pair = do.shelf(lead, "tickets")[:2]
    do.pick(lead, pair, [team.hidden()[ticket] for ticket in reversed(pair)])
    venue.check_accessibility(lead, "ship-picked-shipper")
    do.press(lead, "Propose")
    venue.check_accessibility(team.others[0], "ship-agree-shipper")
    venue.check_accessibility(team.projector, "ship-agree-projector")
    do.all_agree(lead, team.others)
    expect(team.projector.locator(".gauges")).to_contain_text("+2")
    team.buy_and_use("Forklift")
    ticket, other = do.shelf(lead, "tickets")[:2]
    do.pick(lead, [ticket], [team.hidden()[other]])
    team.decide()
    venue.check_accessibility(stocker, "ship-forklift-stocker")
    target = do.free_cells(stocker)[-1]
    do.cell(stocker, target).click()
    expect(do.cell(team.projector, target)).to_have_class("down")
    team.decide("End the shift")

    team.stock()
    team.decide("Start the shift")
    team.decide("End the shift")
    expect(team.projector.locator("h2")).to_have_text("One miss ends the Sale")
    team.check_accessibility("sale")
    team.ship()
    team.ship(miss=True)
    expect(team.projector.locator(".review h2")).to_have_text("Good effort!")
    expect(lead.locator(".last-miss")).to_be_visible()
    lead.wait_for_function("() => scrollY === 0")
    team.check_accessibility("review")
    do.press(lead, "Play again, and change roles")
    do.all_agree(lead, team.phones[1:])
    expect(team.projector.locator("h2")).to_have_text("Set up the warehouse")

    console = venue.sign_in(run_in_db(make_user, "trainer"), f"/workshops/{workshop.pk}/console/")
    console.get_by_role("button", name="End now").click()
    with console.expect_download(timeout=120_000) as download:
        console.get_by_role("link", name="Save the PDF").click(timeout=120_000)
    assert "Ship Show" in "".join(page.extract_text() for page in PdfReader(download.value.path()).pages)


def test_a_countdown_is_right_on_a_phone_whose_clock_is_wrong(venue, run_in_db):
    _, people = run_in_db(scene, 2)
    device = venue.device(PHONE)
    device.add_init_script("const real = Date.now; Date.now = () => real() + 300_000;")
    expect(venue.phone_of(people[0], device).get_by_role("timer")).to_contain_text("2:5")


def test_many_teams_and_one_large_team_fit_and_the_trainer_changes_a_role(venue, run_in_db):
    names = [f"Wilhelmina Mombasa {number}" for number in range(10)]
    for size, teams in (5, 2), (2, 5):
        workshop, _ = run_in_db(scene, names, team_size=size)
        venue.check_accessibility(venue.projector(workshop), f"ship-{teams}-teams")
    workshop, _ = run_in_db(scene, 40, whole_room=True)
    console = venue.sign_in(run_in_db(make_user, "trainer"), f"/workshops/{workshop.pk}/console/")
    console.get_by_text("Tools for table 1").click()
    console.get_by_role("button", name="Make Stocker").first.click()
    expect(console.get_by_role("button", name="Make Shipper")).to_have_count(3)
    venue.check_accessibility(console, "ship-console", PHONE)
