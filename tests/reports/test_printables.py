import re
from math import comb
from statistics import fmean

import pytest
from django.urls import reverse
from msgspec.structs import replace

from games.decks.deck import BUILT_IN, Fit, builtin_deck
from tests.builders import make_workshop
from tests.reports.reading import page_of, pdf_of, read, texts
from training.models import OwnDeck, Report
from training.services.decks import library
from training.services.documents import printables
from training.services.documents.kit_piles import sort_into_piles
from training.services.workshops import agendas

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


@pytest.mark.parametrize(("minutes", "pages"), [(30, 2), (45, 2), (90, 3)])
def test_a_ready_agendas_run_sheet_ends_with_room_for_notes(minutes, pages):
    workshop = with_agenda(minutes)
    workshop.site.paper = "Letter"
    sheets = texts(read(pdf_of(workshop, "run_sheet")))
    assert len(sheets) == pages
    assert all(words in sheets[-1] for words in ["Our one action", "Thank you, everyone", "Your notes"])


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


def test_the_kit_holds_every_card_and_keeps_the_key_to_its_last_pages():
    workshop, deck = make_workshop(0), builtin_deck()
    workshop.site.paper = "Letter"
    sheets = texts(read(pdf_of(workshop, "kit")))
    first, *others = [number for number, sheet in enumerate(sheets) if "for the trainer only" in sheet]
    assert others == list(range(first + 1, len(sheets))) != []
    pages, key = sheets[:first], " ".join(sheets[first:])
    assert "The end" in pages[0]
    for card in deck.customers + deck.responses:
        assert card.text["en"].replace(" ", "") in "".join(pages).replace(" ", "")
    assert "Harmful" not in " ".join(pages)
    assert key.startswith("Answer key")
    assert all(customer.title["en"] in key for customer in deck.customers)


def test_a_deck_that_cannot_be_played_is_not_printed(signed_in):
    workshop, trainer, deck = make_workshop(0), signed_in("trainer"), builtin_deck()
    workshop.deck = library.store(OwnDeck(name="Sample café"), replace(deck, customers=deck.customers[:5]))
    workshop.save()
    panel = trainer.post(reverse("printables_panel", args=[workshop.pk]), {"kind": "kit"}).text
    page = trainer.get(reverse("report_page", args=[workshop.pk, "kit"]), follow=True).text
    assert all("cannot be played" in html for html in (panel, page))
    assert "Make the kit" not in panel
    assert "Make the poster" in panel
    assert not Report.objects.exists()


def test_the_keys_numbers_are_those_on_the_cards():
    workshop, deck = make_workshop(0), builtin_deck()
    kit, page = printables.kit(workshop), page_of(workshop, "kit")
    unsafe = kit.key(deck.customer["c01"], "unsafe")
    assert len(unsafe) == sum(deck.fit("c01", card) == "unsafe" for card in deck.response) > 0
    for number in unsafe:
        words = page[: page.index(f">Response {number}<")].rsplit('"words">')[-1].split("<")[0]
        [card] = [card for card in deck.responses if card.text["en"] == words]
        assert deck.fit("c01", card.id) == "unsafe"


@pytest.mark.parametrize("deck_id", BUILT_IN)
def test_most_hands_from_a_customers_pile_hold_a_good_card(deck_id):
    workshop = make_workshop(0)
    workshop.builtin_deck = deck_id
    kit, without = printables.kit(workshop), []
    assert len(kit.responses) == len(builtin_deck(deck_id).responses)
    for customer in kit.customers:
        letter = kit.piles.customers[customer.id]
        pile = [card for card in kit.responses if kit.piles.responses[card.id] == letter]
        poor = sum(customer.fit(card).points < Fit.GOOD.points for card in pile)
        assert poor < len(pile) >= 15  # Five hands of three.
        without.append(comb(poor, 3) / comb(len(pile), 3))
    assert fmean(without) < 0.45


def test_a_small_deck_is_one_pile():
    deck = builtin_deck()
    piles = sort_into_piles(deck.customers, deck.responses[:29])
    assert {*piles.customers.values(), *piles.responses.values()} == {"A"}


def test_each_card_is_printed_with_its_pile():
    workshop = make_workshop(0)
    kit = printables.kit(workshop)
    letters = [kit.piles.customers[each.id] for each in kit.customers]
    assert re.findall(r">Pile (\w)<", page_of(workshop, "kit")) == letters + sorted(
        kit.piles.responses.values()
    )
