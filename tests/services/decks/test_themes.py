"""Whose customers a workshop meets, and in which order."""

import datetime as dt
from collections import Counter

import pytest
from django.urls import reverse
from msgspec.structs import replace

from games.decks.deck import BUILT_IN, Fit, builtin_deck
from tests.builders import make_site, make_user, play_until, start_game
from tests.checks import check_workshop, run
from training.models import CheckQuestions, OwnDeck, Site, Workshop
from training.reports import debrief
from training.services.common.errors import Refused
from training.services.decks import library
from training.services.decks.workshop_deck import DeckChoice
from training.services.tracker import follow_up
from training.services.workshops import lifecycle, paper_workshops, planning

pytestmark = pytest.mark.django_db

DECK = builtin_deck()
THEMES = [(key, theme) for key in BUILT_IN for theme in builtin_deck(key).themes]


def planned(choice, *kinds, people=4):
    workshop = check_workshop(people, *kinds)
    lifecycle.change(workshop, **choice.fields)
    return Workshop.objects.get(pk=workshop.pk)


def dealt(table):
    state = table.load_state()
    return {card for card in state.customer_pile + state.offer if not card.startswith("*")}


def own(customers):
    deck = OwnDeck(name="Ours")
    deck.store(replace(DECK, customers=tuple(customers), themes={}))
    return DeckChoice(deck)


@pytest.mark.parametrize(("key", "theme"), THEMES)
def test_a_theme_fills_the_forms_first_and_the_game_gets_the_rest_of_it(key, theme):
    deck = builtin_deck(key)
    themed = {each.id for each in deck.customers if each.topic in deck.themes[theme]}
    workshop = planned(DeckChoice(builtin_deck=key, theme=theme), "opening_check", "game")
    run(workshop, "opening_check")
    [table] = start_game(workshop)
    asked = CheckQuestions.objects.get().form_customers

    by_skill = Counter(deck.customer[each].skill for each in themed)
    assert len(asked) == 12
    assert len(asked & themed) == sum(min(2, count) for count in by_skill.values())
    assert themed - asked <= dealt(table)
    assert asked.isdisjoint(table.content.customer)


def test_a_games_focus_reaches_the_checks_too():
    workshop = check_workshop(3, "opening_check", "game")
    workshop.activities.filter(kind="game").update(settings={"focus_topics": ["allergens"]})
    run(workshop, "opening_check")
    topics = Counter(DECK.customer[each].topic for each in CheckQuestions.objects.get().form_customers)
    assert topics["allergens"] >= 8


def test_the_reports_actions_come_from_the_theme_even_after_the_deck_is_edited():
    deck = OwnDeck(name="Ours")
    deck.store(DECK)
    workshop = planned(DeckChoice(deck, theme="Orders gone wrong"), "game", "closing_check", people=6)
    for table in start_game(workshop):
        play_until(table)
    run(workshop, "closing_check", best=0)
    deck.store(replace(DECK, themes={}))
    assert {each.customer.topic for each in debrief.build(workshop).hardest} <= {"wrong_order", "quality"}


def test_no_forms_customer_comes_twice_in_four_workshops():
    asked = Counter()
    for _ in range(4):
        workshop = check_workshop(3, "opening_check", "game", "closing_check")
        run(workshop, "opening_check", best=3)
        play_until(start_game(workshop)[0])
        run(workshop, "closing_check", best=3)
        lifecycle.end(workshop)
        asked.update(workshop.check_paper.form_customers)
    assert (len(asked), set(asked.values())) == (48, {1})


def test_extra_items_are_customers_that_the_person_has_not_met():
    make_site().staff.create(name="Ana")
    met = []
    for _ in range(3):
        workshop = check_workshop(["Ana"], "closing_check")
        lifecycle.change(workshop, **DeckChoice(theme="Orders gone wrong").fields)
        items = run(Workshop.objects.get(pk=workshop.pk), "closing_check", best=3).check_items
        lifecycle.end(workshop)
        assert not set(met) & set(items.filter(form="").values_list("customer", flat=True))
        met += items.values_list("customer", flat=True)
    assert len(met) == 36


def test_a_check_offers_the_model_answer_and_two_more_of_the_customers_own_replies():
    items = run(check_workshop(2, "closing_check"), "closing_check").check_items.all()
    assert len(items) == 24
    for item in items:
        fits = [DECK.customer[item.customer].reply(option).fit for option in item.options]
        assert (len(set(item.options)), fits.count(Fit.GREAT), fits.count(Fit.GOOD)) == (3, 1, 1)


def test_a_small_deck_shortens_its_forms_and_never_shares_them_with_a_game():
    workshop = planned(own(DECK.customers[:20]), "opening_check", "game")
    run(workshop, "opening_check")
    [table] = start_game(workshop)
    asked = CheckQuestions.objects.get().form_customers
    assert (len(asked), len(dealt(table)), asked & dealt(table)) == (4, 16, set())


def test_a_deck_with_no_key_for_the_cards_makes_checks_and_says_why_it_makes_no_game():
    simple = [
        replace(each, great=(), good=(), harmful=(), unsafe=(), overrides={}) for each in DECK.customers
    ]
    workshop = planned(own(simple), "opening_check", "game")
    assert run(workshop, "opening_check").check_items.count() == 24
    with pytest.raises(Refused, match="too few cards or customers for this game"):
        start_game(workshop)


def new_workshop(trainer, deck):
    form = {"title": "Sample", "site": make_site().pk, "date": "2026-03-09", "agenda": "45", "deck": deck}
    assert trainer.post(reverse("new_workshop"), form).status_code == 302
    return Workshop.objects.order_by("pk").last()


def test_a_new_workshop_takes_the_deck_and_theme_picked_or_else_the_sites_usual_deck(signed_in):
    trainer, ours = signed_in("trainer"), own(DECK.customers).deck
    themed = new_workshop(trainer, "restaurant/Allergies and safety")
    assert (themed.cards.id, themed.theme_topics) == ("restaurant", ["allergens", "hazards"])
    assert (
        'value="restaurant/Allergies and safety" selected'
        in trainer.get(reverse("edit_workshop", args=[themed.pk])).text
    )

    Site.objects.update(default_deck=ours.key)
    assert new_workshop(trainer, "").deck == ours
    assert new_workshop(trainer, "restaurant").deck is None
    Workshop.objects.all().delete()
    library.delete(ours)
    usual = planning.plan_workshop(
        [], site=Site.objects.get(), title="x", date=dt.date(2026, 3, 9), trainer=make_user("trainer")
    )
    assert usual.cards.id == Site.objects.get().default_deck == "restaurant"


def test_one_shop_is_not_asked_where_and_keeps_the_trade_that_it_first_picked(signed_in):
    trainer, site = signed_in("trainer"), make_site()

    def blank_form():
        return trainer.get(reverse("new_workshop")).text

    assert f'type="hidden" name="site" value="{site.pk}"' in blank_form()
    assert 'value="restaurant" selected' in blank_form()
    assert "usual deck" not in blank_form()
    new_workshop(trainer, "hotel")
    new_workshop(trainer, "restaurant")
    assert 'value="hotel" selected' in blank_form()

    Site.objects.create(name="Sample Quay")
    assert '<select name="site"' in blank_form()
    assert 'value="" selected>The site’s usual deck' in blank_form()


def test_an_ended_workshop_keeps_the_deck_that_it_played(signed_in):
    trainer = signed_in("trainer")
    workshop = new_workshop(trainer, "hotel")
    lifecycle.end(workshop)
    edit = reverse("edit_workshop", args=[workshop.pk])
    assert 'name="deck"' not in trainer.get(edit).text
    trainer.post(edit, {"title": "New", "site": workshop.site_id, "date": "2026-03-09", "deck": "restaurant"})
    assert Workshop.objects.values_list("title", "builtin_deck").get() == ("New", "hotel")


def test_the_agenda_says_beforehand_that_a_deck_cannot_make_its_game(signed_in):
    trainer, ours = signed_in("trainer"), own(DECK.customers).deck
    page = reverse("workshop", args=[new_workshop(trainer, ours.pk).pk])
    assert "too few cards" not in trainer.get(page).text
    keyless = [
        replace(each, great=(), good=(), harmful=(), unsafe=(), overrides={}) for each in DECK.customers
    ]
    ours.store(replace(DECK, customers=tuple(keyless)))
    assert trainer.get(page).text.count("too few cards or customers for this game") == 1


def test_a_refresher_keeps_the_built_in_deck_that_its_focus_came_from():
    workshop = planned(DeckChoice(builtin_deck="hotel"), "closing_check")
    run(workshop, "closing_check", best=0)
    lifecycle.end(workshop)
    refresher = follow_up.accept_focus(workshop.site, [], make_user("trainer"))
    assert Workshop.objects.get(pk=refresher.pk).cards.id == "hotel"


def test_a_workshop_on_paper_is_recorded_under_the_sites_usual_deck():
    site = Site.objects.create(name="Sample Hotel", default_deck="hotel")
    paper_workshops.record(site, make_user("trainer"), "Sample", site.today(), [])
    assert Workshop.objects.get().cards.id == "hotel"
