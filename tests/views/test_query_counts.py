import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench import crowd
from tests.builders import make_site, make_workshop, played_workshop
from tests.checks import run
from training.models import FrozenContent, Participant, Programme, Site, StaffMember, User, Workshop
from training.services.privacy import personal_data
from training.services.roster import linking
from training.services.workshops import lifecycle

pytestmark = pytest.mark.django_db

FOR_TRAINERS = {"decks", "accounts", "new_workshop"}


def queries(browser, pages):
    counts = {}
    for name, address in pages.items():
        browser.get(address, follow=True)  # Fills any cache.
        with CaptureQueriesContext(connection) as made:
            assert browser.get(address, follow=True).status_code == 200, name
        counts[name] = len(made)
    return counts


@pytest.mark.parametrize("role", ["owner", "manager"])
def test_no_office_page_asks_more_of_the_database_as_it_fills(signed_in, role):
    browser = signed_in(role)
    user = User.objects.get()

    def visit(site):
        user.sites.add(*Site.objects.all())
        crowd.add_practice(site, 3, every=2)
        programme = Programme.objects.create(title="Sample", due=site.today(), scope="all", agenda=[])
        Workshop.objects.update(programme=programme)
        pages = crowd.office_pages(site) | {
            "programme": f"/programmes/{programme.pk}/",
            "programmes": "/programmes/",
            "board_report": "/reports/board-report/",
            "completions": "/reports/completions.csv",
        }
        return queries(
            browser, {name: pages[name] for name in pages if user.is_owner or name not in FOR_TRAINERS}
        )

    crowd.add_site("Neighbour", staff=4, workshops=2, attendees=3, trainer=user)
    few = visit(crowd.add_site("Small", staff=4, workshops=2, attendees=3, trainer=user))
    crowd.add_site("Another", staff=6, workshops=3, attendees=3, trainer=user)
    many = visit(crowd.add_site("Large", staff=60, workshops=16, attendees=8, trainer=user))

    assert {name: (few[name], many[name]) for name in few if many[name] > few[name]} == {}


def test_practice_asks_no_more_of_the_database_as_people_and_weeks_grow(signed_in):
    office = signed_in("owner")

    def visit(name, staff, weeks):
        site, counts = crowd.add_site(name, staff, workshops=2, attendees=3, trainer=User.objects.first()), {}
        crowd.add_practice(site, weeks)
        for _ in range(2):  # The first fills any cache.
            for page, request in crowd.practice_pages(site, office):
                with CaptureQueriesContext(connection) as made:
                    request()
                counts[page] = len(made)
        sheets = {sheet: f"/sites/{site.pk}/reports/{sheet}.csv" for sheet in ("practice", "huddles")}
        return counts | queries(office, sheets)

    assert visit("Small", staff=4, weeks=1) == visit("Large", staff=30, weeks=12)


def reads_of(model, made):
    return sum(query["sql"].startswith(f'SELECT "{model._meta.db_table}".') for query in made)


def test_a_moved_workshop_is_linked_from_one_reading_of_the_roster():
    def move(people):
        names = [f"Sample {number:02}" for number in range(people)]
        workshop, site = make_workshop([*names, names[0].lower()]), make_site(f"Site of {people}")
        staff = [site.staff.create(name=name).pk for name in names]
        lifecycle.change(workshop, site=site)
        with CaptureQueriesContext(connection) as made:
            linking.follow_move(workshop.pk)
        assert [person.staff_id for person in workshop.attendees] == [*staff, None]
        return reads_of(StaffMember, made), reads_of(Participant, made)

    few, many = move(2), move(12)
    assert few == many
    assert many[0] == 1


def test_strangers_are_added_from_one_reading_of_the_roster():
    def add(people):
        workshop = make_workshop(people, site=make_site(f"Site of {people}"))
        with CaptureQueriesContext(connection) as made:
            linking.add_strangers(workshop.pk)
        assert all(person.staff.name == person.name for person in workshop.attendees)
        return reads_of(StaffMember, made), reads_of(Participant, made)

    few, many = add(2), add(12)
    assert few == many
    assert many[0] == 1


def test_a_persons_export_asks_no_more_of_the_database_as_visits_and_phones_grow():
    ana = make_site().staff.create(name="Ana")

    def export_after_another_visit():
        workshop = played_workshop(["Ana", "Ben", "Cy"])
        lifecycle.add_activity(workshop, "closing_check")
        run(workshop, "closing_check", best=6)
        phone = ana.learners.create(site=ana.site, name="Ana", is_confirmed=True)
        deck = FrozenContent.freeze_deck(workshop.cards)
        phone.rounds.create(
            site=ana.site, frozen_content=deck, items_json="[]", day=workshop.date, answered=1
        )
        personal_data.export(ana)  # Fills the cache of decks.
        with CaptureQueriesContext(connection) as made:
            data = json.loads(personal_data.export(ana))
        assert all(visit["moves"] and visit["check_answers"] for visit in data["workshops"])
        assert all(phone["rounds"] for phone in data["practice"])
        return len(data["workshops"]), len(data["practice"]), len(made)

    *_, first = export_after_another_visit()
    assert export_after_another_visit() == (2, 2, first)
