import pytest

from games.tipping_point.deck import builtin_deck
from tests.builders import make_workshop
from tests.reports.reading import page_of, pdf_of, read, texts
from training.services import agendas, printables

pytestmark = pytest.mark.django_db


def with_agenda(minutes):
    workshop = make_workshop(0)
    workshop.activities.all().delete()
    agendas.apply(workshop, minutes)
    return workshop


def test_the_run_sheet_times_each_step_and_scripts_only_the_games_on_the_agenda():
    workshop = with_agenda(45)
    sheet = printables.run_sheet(workshop)
    assert ([start for start, _ in sheet.steps], sheet.minutes) == ([3, 6, 9, 25, 30], 45)
    page = page_of(workshop, "run_sheet")
    assert all(words in page for words in ["0:45", "Mind the push", "Vote again"])
    assert "Stockers" not in page
    assert "Stockers hide" in page_of(with_agenda(90), "run_sheet")


def test_the_run_sheet_gives_no_times_after_an_untimed_step():
    workshop = make_workshop(0)
    agendas.apply(workshop, 30)
    sheet = printables.run_sheet(workshop)
    assert ([start for start, _ in sheet.steps], sheet.minutes) == ([3, None, None, None, None], None)


@pytest.mark.parametrize(("host", "warned"), [("192.168.1.20", False), ("127.0.0.1", True)])
def test_the_poster_is_one_page_and_warns_of_an_address_that_phones_cannot_reach(host, warned):
    workshop = make_workshop(0)
    workshop.site.paper, workshop.title = "Letter", "Wednesday Morning " * 4
    [page] = texts(read(pdf_of(workshop, "poster", origin=f"http://{host}:8000")))
    assert f"{host}:8000/join" in page
    assert workshop.code in page.replace(" ", "")
    assert ("Phones cannot reach" in page) is warned


def test_the_kit_holds_every_card_and_keeps_the_key_to_its_last_page():
    workshop, deck = make_workshop(0), builtin_deck()
    workshop.site.paper = "Letter"
    *pages, key = texts(read(pdf_of(workshop, "kit")))
    assert len(pages) == 7
    for card in deck.customers + deck.responses:
        assert card.text["en"].replace(" ", "") in "".join(pages).replace(" ", "")
    assert "Harmful" not in " ".join(pages)
    assert "for the trainer only" in key
    assert all(customer.title["en"] in key for customer in deck.customers)


def test_the_keys_numbers_are_those_on_the_cards():
    workshop, deck = make_workshop(0), builtin_deck()
    kit, page = printables.kit(workshop), page_of(workshop, "kit")
    unsafe = kit.key(deck.customer["c01"], "unsafe")
    assert len(unsafe) == 4
    for number in unsafe:
        words = page[: page.index(f">Response {number}<")].rsplit('"words">')[-1].split("<")[0]
        [card] = [card for card in deck.responses if card.text["en"] == words]
        assert deck.fit("c01", card.id) == "unsafe"
