"""The 45-minute agenda, by the console's own next steps, with a dead phone, a lost judge and a latecomer."""

import datetime as dt
from random import Random

from django.utils import timezone
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.builders import make_site, make_user
from tests.journeys.players import confirm, has_move, tipping_point_move
from tests.journeys.venue import PHONE, PROJECTOR

NAMES = ["Sample Ana", "Sample Ben", "Sample Cy", "Sample Di", "Sample Ed"]


class Session:
    def __init__(self, venue, console, names=NAMES):
        self.venue, self.console, self.rng = venue, console, Random(2)
        link = console.get_by_role("link", name="Open the projector").first.get_attribute("href")
        self.projector = venue.open(link, PROJECTOR)
        self.code = self.projector.locator(".join-code").inner_text().replace(" ", "")
        self.phones = {name: venue.join(self.code, name) for name in names}

    def check_accessibility(self, name):
        self.venue.check_accessibility(self.console, f"agenda-{name}-console", PHONE)
        self.venue.check_accessibility(self.projector, f"agenda-{name}-projector")
        self.venue.check_accessibility(next(iter(self.phones.values())), f"agenda-{name}-phone")

    def next_step(self, label):
        """The console's one green button must be the right thing to do."""
        button = self.console.locator(".next-step .button.go")
        expect(button).to_have_count(1)  # A form that is being saved keeps its own for a moment.
        expect(button).to_contain_text(label)
        pressed = button.get_attribute("id")
        button.click()
        expect(self.console.locator(f"#{pressed}")).to_be_hidden()

    def sit_the_check(self, name):
        for phone in self.phones.values():
            expect(phone.locator("label.check-response").first).to_be_visible()
        self.check_accessibility(name)
        while busy := [
            phone for phone in self.phones.values() if phone.locator("label.check-response").count()
        ]:
            shown = [phone.locator("[data-prompt]").get_attribute("data-prompt") for phone in busy]
            for phone in busy:
                phone.locator("label.check-response").first.click()
            for phone, prompt in zip(busy, shown, strict=True):
                confirm(phone, phone.get_by_role("button", name="Choose this one"))
                expect(phone.locator(f"[data-prompt='{prompt}']")).to_be_hidden()

    def play_until(self, shown):
        while True:
            # Found first, or the awaited moment could arrive after the look and be played past.
            mover = next(filter(has_move, self.phones.values()), None)
            if any(phone.locator(shown).count() for phone in self.phones.values()):
                return
            if mover:
                tipping_point_move(mover, self.rng)

    def lose_the_phone_that_is_waited_for(self):
        name = self.console.locator(".waiting bdi").inner_text()
        self.phones.pop(name).context.close()
        expect(self.console.locator(".alert.bad")).to_contain_text(f"{name}’s phone has dropped")
        return name


def test_a_new_trainer_follows_the_console(venue, run_in_db):
    run_in_db(make_site)
    console = venue.sign_in(run_in_db(make_user, "trainer"), "/workshops/new/")
    console.get_by_role("button", name="Create the workshop").click()
    venue.check_accessibility(console, "agenda-workshop", PHONE)
    console.get_by_role("link", name="Open the console").click()
    room = Session(venue, console)
    room.check_accessibility("lobby")

    room.next_step("Opening check")
    room.sit_the_check("opening")
    room.next_step("How to play Tipping Point")
    room.check_accessibility("briefing")
    for _ in range(4):
        room.next_step("Next")
    room.next_step("Seat the room")
    room.next_step("Start the game")

    owner = room.lose_the_phone_that_is_waited_for()
    room.check_accessibility("dropped")
    console.locator(".alert").get_by_role("button", name="New phone").click()
    borrowed = venue.open("/join/", PHONE)
    borrowed.get_by_label("The code on the big screen").fill(
        console.locator(".handover strong").first.inner_text()
    )
    borrowed.get_by_role("button", name="Next").click()
    venue.check_accessibility(borrowed, "agenda-handover-phone")
    borrowed.get_by_role("button", name="Use this phone").click()
    expect(borrowed.locator("h1")).to_have_text("Your turn: tap a card")
    room.phones[owner] = borrowed

    latecomer = venue.join(room.code, "Sample Late")
    expect(latecomer.locator("#watching")).to_contain_text("You are watching table 1")
    venue.check_accessibility(latecomer, "agenda-latecomer-phone")
    room.play_until("h1:has-text('You judge')")
    expect(console.locator(".console-tables")).to_contain_text("Judging")
    room.lose_the_phone_that_is_waited_for()
    console.locator(".alert").get_by_role("button", name="Give the seat to Sample Late").click()
    expect(latecomer.locator("h1")).to_contain_text("You judge")
    room.phones["Sample Late"] = latecomer
    console.get_by_role("button", name="Call last orders").click()
    room.play_until(".ending")

    room.next_step("Closing check")
    room.sit_the_check("closing")
    # The judge who left is still on the list, so the console asks before it goes on.
    console.locator(".next-step").get_by_role("button", name="Show the result").click()
    expect(room.projector.locator("#check-result")).to_be_visible()
    room.check_accessibility("before-after")
    room.next_step("Debrief")
    for slide in range(30):
        if slide in (0, 2):
            room.check_accessibility(f"debrief-{slide}")
        if console.get_by_label("What we will do").count():
            break
        room.next_step("Next")
    latecomer.get_by_label("If this happens").fill("a pizza is late")
    latecomer.get_by_label("I will").fill("give the true time")
    confirm(latecomer, latecomer.get_by_role("button", name="Save my plan"))
    console.get_by_label("What we will do").fill("Read every order back")
    console.get_by_label("Who will see to it").fill("Sample Ana")
    console.get_by_label("By when").fill(str(timezone.now().date() + dt.timedelta(days=7)))
    console.get_by_role("button", name="Save the action").click()
    expect(room.projector.locator("#screen")).to_contain_text("Read every order back")

    room.next_step("End the workshop")
    expect(latecomer.locator("#screen")).to_contain_text("give the true time")
    venue.check_accessibility(latecomer, "agenda-farewell-phone")
    with console.expect_download(timeout=120_000) as download:
        console.get_by_role("link", name="Save the PDF").click(timeout=120_000)
    venue.check_accessibility(console, "agenda-ended-console", PHONE)
    pages = [page.extract_text() for page in PdfReader(download.value.path()).pages]
    assert "Read every order back" in pages[0]
    assert "Before and after" in "".join(pages)
