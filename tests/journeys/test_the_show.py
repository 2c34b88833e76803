"""Verdicts and endings at their wordiest, and what shortens the waiting."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.ship_show.warehouse import cell_name
from games.tipping_point.legal import legal_moves
from games.tipping_point.moves import Challenge
from tests.builders import make_workshop, play_until, sensible_move, start_game
from tests.journeys.players import confirm, staying
from tests.journeys.test_longest_replies import wordiest
from tests.journeys.test_real_rooms import LONGEST_NAMES, scene
from tests.journeys.warehouse import cell, cells_of, press
from tests.services.stages.test_debrief import careless_move
from training.models import FrozenContent
from training.services.workshops import lifecycle


def wordy_verdicts(tables, language):
    """Every table has just had a verdict, but for the second, which has finished."""
    workshop = staying(make_workshop(LONGEST_NAMES[: 3 * tables], table_size=3, fair_hands=True))
    lifecycle.change(workshop, language=language)
    for table in start_game(workshop):
        play_until(table, lambda state, last=table.number == 2: state.verdict and not last)
    deck = table.content
    longest = max((card.text for card in deck.responses), key=lambda text: len(text[language]))
    wordy = replace(
        deck,
        customers=tuple(wordiest(each, language) for each in deck.customers),
        responses=tuple(replace(card, text=longest) for card in deck.responses),
    )
    table.activity.tables.update(frozen_content=FrozenContent.freeze(table.game, wordy))
    return workshop, table.seats.first().participant


@pytest.mark.parametrize(
    ("tables", "language"), [(1, "en"), *((count, "es") for count in (1, 2, 3, 4, 6, 8, 12))]
)
def test_the_wordiest_verdict_fits(venue, run_in_db, tables, language):
    workshop, person = run_in_db(wordy_verdicts, tables, language)
    projector = venue.projector(workshop)
    expect(projector.locator(".verdict-reaction").first).to_be_visible()
    expect(projector.locator(".verdict-model").first).to_be_visible(visible=tables < 5)
    venue.check_accessibility(projector, f"verdict-{tables}-{language}")
    if tables == 1:
        venue.check_accessibility(venue.phone_of(person), f"verdict-phone-{language}")


def reviewed(language, choose):
    workshop = staying(make_workshop(3, "ship_show"))
    lifecycle.change(workshop, language=language)
    play_until(start_game(workshop)[0], choose=choose)
    return workshop, workshop.participants.first()


def one_good_shift(table, seat):
    """A team that ships nothing earns no award."""
    return (careless_move if table.load_state().shifts else sensible_move)(table, seat)


@pytest.mark.parametrize(("language", "choose"), [("en", sensible_move), ("es", one_good_shift)])
def test_ship_shows_review_has_an_award(venue, run_in_db, language, choose):
    workshop, person = run_in_db(reviewed, language, choose)
    for name, page in {"projector": venue.projector(workshop), "phone": venue.phone_of(person)}.items():
        expect(page.locator(".review .awards li").first).to_be_visible()
        venue.check_accessibility(page, f"review-{name}-{language}")


def test_a_phone_and_the_projector_point_at_the_first_challenge(venue, run_in_db):
    def can_challenge(state):
        return any(isinstance(move, Challenge) for move in legal_moves(state, state.turn.seat))

    workshop, people = run_in_db(scene, LONGEST_NAMES[:4], can_challenge)
    projector, phone = venue.projector(workshop), venue.phone_of(people[0])
    expect(projector.locator(".news")).to_contain_text(f"{people[0].name} can challenge!")
    expect(phone.get_by_text("You can challenge!")).to_be_in_viewport()
    venue.check_accessibility(projector, "challenge-projector")
    venue.check_accessibility(phone, "challenge-phone")
    phone.locator(".challenge-flag").first.click()
    confirm(phone, phone.get_by_role("button", name="Challenge!"))
    expect(projector.locator(".responders")).to_be_visible()


def test_a_waiting_shipper_practises_until_the_stockers_finish(venue, run_in_db):
    def stocking():
        workshop = staying(make_workshop(2, "ship_show"))
        table = play_until(start_game(workshop)[0], lambda state: state.week == 2)
        team = table.load_state().team
        return [table.seats.get(number=min(role)).participant for role in (team.stockers, team.shippers)]

    stocker, shipper = map(venue.phone_of, run_in_db(stocking))
    expect(stocker.locator("#practice")).to_have_count(0)
    panel, names = shipper.locator("#practice"), {}
    for number in cells_of(shipper, ".up"):
        names[number] = cell(shipper, number).get_attribute("data-name")
    venue.check_accessibility(shipper, "practice-idle")

    def order(button, count):
        panel.get_by_role("button", name=button).click()
        covered = cells_of(shipper, ".covered")
        assert len(covered) == count
        assert set(covered) <= set(names)
        [wanted] = (number for number in covered if f"find {names[number]} under" in panel.text_content())
        return wanted, min(set(covered) - {wanted})

    wanted, _ = order("Practise", 3)
    # An update from the server leaves the order as it was.
    shipper.evaluate("document.querySelector('.gauges').classList.add('stale')")
    confirm(shipper, shipper.get_by_role("button", name="Buy $2").first)
    expect(shipper.locator(".stale")).to_have_count(0)
    expect(cell(shipper, wanted)).to_have_accessible_name(re.compile("Covered for practice"))
    shipper.evaluate("scrollTo(0, 0)")
    venue.check_accessibility(shipper, "practice-order")
    cell(shipper, wanted).click()
    expect(panel).to_contain_text("Found it!")
    expect(shipper.locator(".readout")).to_contain_text(names[wanted])
    venue.check_accessibility(shipper, "practice-found")

    wanted, other = order("Another", 4)
    cell(shipper, other).click()
    expect(panel).to_contain_text(f"It was at {cell_name(wanted)}.")
    order("Another", 3)
    press(stocker, "Done")
    expect(shipper.locator("h1")).to_have_text("Look around, then start")
    expect(shipper.locator("#practice, .covered, .wanted, [data-name^=Covered]")).to_have_count(0)
