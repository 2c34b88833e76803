"""Customers with replies of their own, and what is edited beside a deck's name."""

import re

import pytest
from msgspec.structs import replace

from games.decks.deck import BUILT_IN, Deck, Fit, Skill, builtin_deck
from games.decks.deck_edits import title_from
from games.decks.deck_files import reply_id
from tests.old_deck import old_deck
from tests.views.test_deck_changes import hidden, shown
from tests.views.test_decks import at, stored, untouched
from training.forms.decks import AboutForm
from training.models import OwnDeck
from training.services.decks import library

pytestmark = pytest.mark.django_db
DECK = builtin_deck()
FIRST = DECK.customers[0]
SIMPLE = {
    "text-en": "My dog ate chapter nine. He liked it.",
    "reply0-en": "Thank you for telling us.",
    "reply1-en": "You will have to pay.",
    "reply2-en": "Put it back on the shelf.",
}


@pytest.fixture
def trainer(signed_in):
    return signed_in("trainer")


@pytest.fixture
def own():
    return library.store(OwnDeck(name="Sample café"), DECK)


def open_folds(page):
    return re.findall(r'<details class="fold" open>\s*<summary>(.*?)<', page.text)


def test_four_boxes_make_a_customer_in_an_empty_deck(trainer):
    address = trainer.post(at("new_deck"), {"name": "Library"}).url
    assert open_folds(trainer.get(address)) == []
    assert trainer.post(address, SIMPLE | {"another": ""}).url == address
    [new] = stored().customers
    assert (new.title, new.topic, new.skill, new.tip) == (
        {"en": "My dog ate chapter…"},
        "general",
        Skill.FIX,
        3,
    )
    assert [reply.fit for reply in new.replies] == [Fit.GREAT, Fit.WEAK, Fit.WEAK]
    assert [reply.id for reply in new.replies] == [reply_id(new.id, each.text["en"]) for each in new.replies]

    address = at("edit_card", OwnDeck.objects.get().pk, new.id)
    page = trainer.post(address, shown(trainer.get(address)) | {"text-en": "<b>Hi</b>"}, follow=True)
    assert stored().customers[0].title == {"en": "<b>Hi</b>"}
    assert "&lt;b&gt;Hi" in page.text
    assert SIMPLE["reply2-en"] in page.text


@pytest.mark.parametrize(
    ("words", "title"),
    [("Hi!", "Hi!"), ("I am a bit of a fan", "I am a bit of…"), ("x" * 50, "x" * 19 + "…")],
)
def test_a_title_fits_the_board(words, title):
    assert title_from({"en": words}) == {"en": title}


@pytest.mark.parametrize(("typed", "topic"), [("Wrong  Order", "wrong_order"), ("VIP guests", "VIP guests")])
def test_a_topic_is_one_of_the_decks_or_new(trainer, own, typed, topic):
    trainer.post(at("add_customer", own.pk), SIMPLE | {"topic": typed})
    new = stored().customers[-1]
    assert (new.topic, new.grades_cards) == (topic, False)


@pytest.mark.parametrize(
    ("edits", "wrong", "folds"),
    [
        (dict.fromkeys(SIMPLE, ""), set(SIMPLE), []),
        ({"reply1-en": ""}, {"reply1-en"}, []),
        ({"reply2-en": SIMPLE["reply0-en"]}, {"reply2-en"}, []),
        ({"why3-en": "Of no reply"}, {"reply3-en"}, ["A fourth reply, fits, whys and reactions"]),
        ({"must2-en": "x" * 200}, {"must2-en"}, ["Musts, note and action"]),
        ({"reply1-es": "x" * 400}, {"reply1-es"}, ["Translation: Español"]),
        ({"topic": "x" * 41}, {"topic"}, ["Title, topic, skill and tip"]),
    ],
)
def test_an_error_is_shown_at_its_box_with_its_fold_open(trainer, own, edits, wrong, folds):
    page = trainer.post(at("add_customer", own.pk), SIMPLE | edits)
    assert set(re.findall(r'id="id_([\w-]+)_remarks">\s*<p class="field-error"', page.text)) == wrong
    assert (open_folds(page), stored().customers) == (folds, DECK.customers)


@pytest.mark.parametrize("deck", [DECK, old_deck()], ids=["replies", "1.0.0"])
def test_an_untouched_customer_is_saved_as_it_was(trainer, deck):
    own = library.store(OwnDeck(name="Ours"), deck)
    for customer in deck.customers[::20]:
        address = at("edit_card", own.pk, customer.id)
        assert trainer.post(address, shown(trainer.get(address))).status_code == 302
    assert stored().customers == deck.customers


def test_a_reworded_reply_asks_about_its_translation(trainer, own):
    address, typed = at("edit_card", own.pk, FIRST.id), untouched(DECK, FIRST) | {"reply0-en": "New words."}
    assert open_folds(trainer.post(address, typed)) == ["Translation: Español"]
    trainer.post(address, typed | {"outdated-reply0-es": "remove"})
    new = replace(FIRST.model_answer, id=reply_id(FIRST.id, "New words."), text={"en": "New words."})
    assert stored().customers[0].model_answer == new


def test_two_edits_of_replies_both_survive_and_a_clash_is_shown(trainer, own):
    address = at("edit_card", own.pk, FIRST.id)
    opened = shown(trainer.get(address))
    trainer.post(address, opened | {"why0-es": "Suyo", "must0-es": "También"})
    page = trainer.post(address, opened | {"why0-es": "Mío"})
    assert re.findall(r"<li>\s*(.*?):\s*<strong><bdi translate=no>(.*?)<", page.text) == [
        ("Why, for reply 1 (Español)", "Suyo")
    ]
    trainer.post(address, shown(page))
    saved = stored().customers[0]
    assert (saved.model_answer.why["es"], saved.musts[0]["es"]) == ("Mío", "También")


@pytest.mark.parametrize("key", BUILT_IN)
def test_every_built_in_deck_can_be_read_and_copied(trainer, key):
    deck, query = builtin_deck(key), f"?deck={key}"
    assert at("built_in_deck") + query in trainer.get(at("decks")).text
    page = trainer.get(at("built_in_deck") + query).text
    assert at("export_deck", "xlsx") + query in page
    assert page.count("reply graded") == sum(len(customer.replies) for customer in deck.customers)
    assert "Another deck has this name" in trainer.post(at("new_deck"), {"name": deck.name}).text
    assert trainer.post(at("copy_deck") + query + "&review", {"name": "Ours"}).url.endswith("/review/")
    assert stored() == replace(deck, name="Ours")


def test_an_unknown_built_in_deck_is_not_found(trainer):
    assert {
        trainer.get(at(route) + "?deck=../x").status_code for route in ("built_in_deck", "copy_deck")
    } == {404}


def about(own):
    return {field.name: field.value() or [] for field in AboutForm(None, own)}


def test_the_setting_and_themes_are_edited_beside_the_name(trainer, own):
    address, spare = at("rename_deck", own.pk), len(DECK.themes)
    typed = about(own) | {"setting-en": "You run a van.", "theme-0": "", f"theme-{spare}": "Money"}
    page = trainer.post(address, typed)
    assert ("The English has changed" in page.text, open_folds(page)) == (True, ["Add a theme"])
    trainer.post(
        address, typed | hidden(page) | {"outdated-setting-es": "remove", f"topics-{spare}": ["payment"]}
    )
    assert stored().setting == {"en": "You run a van."}
    assert stored().themes == dict(list(DECK.themes.items())[1:]) | {"Money": ("payment",)}


def test_two_themes_cannot_share_a_name(trainer, own):
    page = trainer.post(at("rename_deck", own.pk), about(own) | {"theme-0": "Same", "theme-1": "same"})
    assert ("Another theme has this name" in page.text, stored().themes) == (True, DECK.themes)


def test_a_name_alone_leaves_the_rest(trainer, own):
    trainer.post(at("rename_deck", own.pk), {"name": "New"})
    assert stored() == replace(DECK, name="New")


def test_an_empty_deck_has_all_its_pages(trainer):
    own = library.store(OwnDeck(name="Empty"), Deck("", (), ()))
    routes = ("deck", "rename_deck", "review_deck", "add_response")
    assert {trainer.get(at(route, own.pk)).status_code for route in routes} == {200}


def test_a_deck_is_not_called_ready_until_a_check_has_a_question(trainer):
    address = trainer.post(at("new_deck"), {"name": "Library"}).url
    pages = at("decks"), at("deck", OwnDeck.objects.get().pk)
    for words, state in ("Hello.", "Needs more customers"), ("Goodbye.", "Ready to play"):
        trainer.post(address, SIMPLE | {"text-en": words})
        assert [state in trainer.get(page).text for page in pages] == [True, True]
