"""Scanning again in another browser."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.builders import make_user, make_workshop, start_game
from training.services.common.errors import Refused
from training.services.room import claims, controls

pytestmark = pytest.mark.django_db


@pytest.fixture
def di():
    workshop = make_workshop(["Di", "Ana", "Ben"])
    start_game(workshop)
    workshop.participants.filter(name="Di").update(connected=False)
    return workshop.participants.get(name="Di")


def door_of(person):
    return reverse("join", args=[person.workshop.code])


def claim(person):
    browser = Client()
    assert "Is that you?" in browser.post(door_of(person), {"name": " dí"}).text
    waiting = browser.post(door_of(person), {"name": " dí", "who": person.pk}, follow=True)
    person.refresh_from_db()
    assert person.claimant_tag in waiting.text
    return browser


def test_the_trainer_lets_them_back_even_into_a_locked_room_and_one_person_is_left(di):
    trainer, page = make_user("trainer"), reverse("phone", args=[di.key])
    controls.set_locked(di.workshop, True, trainer)
    browser = claim(di)
    assert browser.get(page).status_code == 404
    claims.confirm(di, di.claimant_tag, trainer)
    assert browser.get(door_of(di)).url == page
    assert browser.get(page).status_code == 200
    assert di.workshop.participants.count() == 3


def test_only_the_phone_that_the_trainer_saw_is_let_in(di):
    claim(di)
    seen = di.claimant_tag
    di.update(claimed_by="another phone")
    with pytest.raises(Refused):
        claims.confirm(di, seen, make_user("trainer"))


@pytest.mark.parametrize("by_the_trainer", [True, False])
def test_after_a_no_they_can_join_as_someone_new(di, by_the_trainer):
    browser = claim(di)
    claims.refuse(di) if by_the_trainer else browser.post(door_of(di), {"withdraw": ""})
    assert "Your name" in browser.get(door_of(di)).text
    browser.post(door_of(di), {"name": "Di", "who": "new"})
    assert di.workshop.participants.last().label == "Di (2)"


def test_nobody_can_claim_someone_who_is_online(di):
    ana = di.workshop.participants.get(name="Ana")
    Client().post(door_of(di), {"name": "Ana", "who": ana.pk})
    assert not di.workshop.participants.exclude(claimed_by="").exists()


@pytest.mark.parametrize("is_let_in", [True, False])
def test_a_borrowed_browser_hears_the_answer_and_does_not_open_its_owners_seat(di, is_let_in):
    browser = claim(di)
    di.workshop.participants.filter(name="Ben").update(device=di.claimed_by)
    claims.confirm(di, di.claimant_tag, make_user("trainer")) if is_let_in else claims.refuse(di)
    answer = browser.get(door_of(di), {"claimed": di.pk})
    if is_let_in:
        assert answer.url == reverse("phone", args=[di.key])
    else:
        assert "did not let this phone back in" in answer.text
