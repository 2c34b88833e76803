"""Say It in a browser: the 15-minute agenda, the fullest table, and the clock."""

import msgspec
import pytest
from playwright.sync_api import expect

from games.core.house import AddTime
from games.say_it.moves import LONGEST_REPLY, Say
from tests.builders import make_site, make_user, make_workshop, play_until, send, start_game
from tests.journeys.players import confirm, staying
from tests.journeys.test_agenda import NAMES, Session
from tests.journeys.test_every_trade import saved_text
from tests.journeys.venue import BIG_PROJECTOR, PHONE
from tests.reports.test_say_it import type_and_tick_all_but_the_first
from training.models import Activity
from training.services.play import table_moves
from training.services.workshops import lifecycle

LIKED = "Oh no, that’s on us. Give me one minute and I’ll sort it out."
SPANISH = "¡Qué pena! Déjeme revisarlo ahora mismo."
RUDE = "<b>Go away</b> you goose"
LONG = ("Welcome back, madam, we will make that wonderful for you now. " * 3)[: LONGEST_REPLY - 1]


def say(phone, words):
    phone.locator("textarea").fill(words)
    confirm(phone, phone.locator(".sending button"))


def vote(phone, words=""):
    phone.locator("[id^=voting] label", has_text=words).first.click()
    confirm(phone, phone.locator("[id^=voting] button"))


def go_on(phone):
    confirm(phone, phone.locator("[id^=ticking] button"))


def deal_no_safety_customer():
    """The deal is random, and nobody is cheered for outvoting a safety answer."""
    game = Activity.objects.filter(kind="game").latest("pk")
    game.settings["focus_topics"] = ["waiting"]
    game.save()


@pytest.mark.whole_game
def test_a_quarter_of_an_hour_from_new_workshop_to_the_debrief(venue, run_in_db):
    run_in_db(make_site)
    console = venue.sign_in(run_in_db(make_user, "trainer"), "/workshops/new/")
    console.locator("label:has([name=agenda][value='15'])").click()
    venue.check_accessibility(console, "say-it-new", PHONE)
    console.get_by_role("button", name="Create the workshop").click()
    office = console.url
    run_in_db(deal_no_safety_customer)
    console.get_by_role("link", name="Open the console").click()
    room = Session(venue, console, NAMES[:4])
    ana, ben, cy, di = phones = list(room.phones.values())
    ben.get_by_role("link", name="Español").click()

    room.next_step("How to play Say It")
    for slide in range(4):
        if slide == 3:
            room.check_accessibility("say-it-briefing")
        room.next_step("Next")
    room.next_step("Seat the room")
    room.next_step("Start the game")

    ana.locator("textarea").fill(LIKED[:20])
    say(ben, SPANISH)
    say(cy, RUDE)
    console.get_by_role("button", name="Pause all").click()
    expect(ana.locator("#paused")).to_be_visible()
    console.get_by_role("button", name="Resume all").click()
    expect(ana.locator("#paused")).to_be_hidden()
    expect(ana.locator("textarea")).to_have_value(LIKED[:20])
    room.check_accessibility("say-it-writing")
    ana.locator("textarea").fill(LIKED)
    ana.locator("textarea").press("Enter")
    di.locator("#ready-replies summary").click()
    di.locator("label.check-response").first.click()
    venue.check_accessibility(di, "say-it-picking")
    confirm(di, di.get_by_role("button", name="Use this one"))

    expect(room.projector.locator(".lines")).to_contain_text(RUDE)
    room.check_accessibility("say-it-voting")
    vote(di, "goose")
    console.locator(".typed-lines li", has_text="goose").get_by_role("button", name="Hide").click()
    for page in (room.projector, console, *phones):
        expect(page.locator("#screen")).not_to_contain_text("goose")
    expect(cy.locator("#screen")).to_contain_text("The trainer has hidden your reply.")
    vote(ana, SPANISH)
    for phone in (ben, cy, di):
        vote(phone, LIKED)

    expect(room.projector.locator(".billing h2")).to_have_text("Sample Ana, say yours aloud!")
    expect(room.projector.locator(".outcome")).to_contain_text("Sample Ana")
    ana.get_by_role("checkbox").first.check()
    room.check_accessibility("say-it-reveal")
    venue.check_accessibility(ben, "say-it-reveal-es")
    for phone in phones:
        go_on(phone)

    console.get_by_role("button", name="Call last orders").click()
    for phone, words in zip(phones, ["Let me check.", "let me CHECK", "Hello!", "One moment."], strict=True):
        say(phone, words)
    for phone in phones:
        vote(phone, "Hello!" if phone in (ana, ben) else "let me check")  # Either spelling may be shown.
    expect(room.projector.locator(".line.wins")).to_have_count(2)
    room.check_accessibility("say-it-tie")
    for phone in phones:
        go_on(phone)
    expect(room.projector.locator(".podium .place-1")).to_contain_text("Sample Ana")
    room.check_accessibility("say-it-ending")

    room.next_step("End")
    expect(ana.locator("#screen")).to_contain_text("votes are just for fun")
    console.goto(office)
    venue.check_accessibility(console, "say-it-office", PHONE)
    console.locator("#team-words li", has_text="Hello!").get_by_role("button", name="Strike").click()
    expect(console.locator("#team-words")).not_to_contain_text("Hello!")
    debrief = saved_text(console, "Save the PDF", "say-it-debrief")
    assert "".join(LIKED.split()) in debrief
    assert not any(words in debrief for words in ("Hello!", "goose", "nothingtoscore"))


def long_winded(people, phase, language):
    workshop = make_workshop([f"Maximiliana Moreno {n}" for n in range(people)], "say_it", table_size=8)
    lifecycle.change(workshop, language=language)
    (table,) = start_game(staying(workshop))
    for seat in range(people):
        send(table, seat, msgspec.to_builtins(Say(f"{seat}{LONG}")))
        table.refresh_from_db()
    play_until(table, lambda state: state.phase == phase)
    return workshop, workshop.phones.first()


@pytest.mark.parametrize("people", [3, 5, 8])
def test_the_longest_replies_and_names_fit(venue, run_in_db, people):
    for phase in ("voting", "reveal", "over"):
        workshop, person = run_in_db(long_winded, people, phase, "es")
        venue.check_accessibility(venue.projector(workshop), f"say-it-long-{people}-{phase}")
    venue.check_accessibility(venue.phone_of(person), f"say-it-long-{people}-phone")


def test_the_safety_reminder_fits_above_a_full_table(venue, run_in_db):
    def scene():
        workshop = staying(make_workshop(8, "say_it", table_size=8, focus_topics=("allergens",)))
        lifecycle.change(workshop, language="es")
        play_until(
            start_game(workshop)[0], lambda state: state.phase == "reveal", type_and_tick_all_but_the_first
        )
        return workshop, workshop.phones.first()

    workshop, person = run_in_db(scene)
    projector = venue.projector(workshop)
    expect(projector.locator(".outcome")).to_contain_text("seguridad")
    venue.check_accessibility(projector, "say-it-safety", BIG_PROJECTOR)
    venue.check_accessibility(venue.phone_of(person), "say-it-safety-phone")


@pytest.mark.parametrize("people", [12, 23, 70])
def test_many_tables_fit_the_projector(venue, run_in_db, people):
    def scene():
        workshop = staying(make_workshop(people, "say_it", rounds=3))
        for table, phase in zip(start_game(workshop), ("reveal", "over", "voting"), strict=False):
            play_until(table, lambda state, phase=phase: state.phase == phase)
        return workshop

    venue.check_accessibility(venue.projector(run_in_db(scene)), f"say-it-{people}-people")


def test_what_is_half_typed_is_sent_when_the_clock_runs_out(venue, run_in_db):
    def scene():
        workshop = make_workshop(["Ana"], "say_it")
        (table,) = start_game(workshop)
        table_moves.pause(table.pk)
        table_moves.play_house(table.pk, AddTime(-72))
        return workshop, workshop.phones.get()

    workshop, ana = run_in_db(scene)
    phone = venue.phone_of(ana)
    phone.locator("textarea").fill("I was just about to")
    console = venue.sign_in(run_in_db(make_user, "trainer"), f"/workshops/{workshop.pk}/console/")
    console.get_by_role("button", name="Resume all").click()
    expect(venue.projector(workshop).locator(".lines")).to_contain_text("I was just about to")
