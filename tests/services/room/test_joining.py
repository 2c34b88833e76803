import pytest
from django.core.cache import cache

from tests.builders import AWKWARD_NAMES, make_workshop
from training.models.codes import CODE_ALPHABET
from training.services.common.errors import Refused
from training.services.room import join_codes, joining
from training.services.workshops import lifecycle

pytestmark = pytest.mark.django_db
ROUTER = "192.0.2.1"


@pytest.mark.parametrize("spell", [str.lower, lambda code: f" {code[:3]} {code[3:]} ", "-".join])
def test_a_code_works_however_it_is_typed(spell):
    workshop = make_workshop(0)
    assert join_codes.find_workshop(spell(workshop.code), ROUTER) == workshop


def test_codes_spell_no_words_and_hold_no_look_alikes():
    assert not set(CODE_ALPHABET) & set("AEIOUY01L5S8B2Z")


def test_guessing_is_held_up_while_the_room_behind_the_same_router_gets_in():
    ours, theirs = make_workshop(0), make_workshop(0)
    join_codes.find_workshop(ours.code, ROUTER)
    for guess in range(join_codes.WRONG_CODES_PER_MINUTE):
        with pytest.raises(Refused, match="No workshop"):
            join_codes.find_workshop(f"A{guess}", ROUTER)
    with pytest.raises(join_codes.TooManyGuesses):
        join_codes.find_workshop(theirs.code, ROUTER)
    for number in range(200):
        joining.join(join_codes.find_workshop(ours.code, ROUTER), f"Player {number}", f"phone{number}")
    assert ours.participants.count() == 200


def test_namesakes_can_be_told_apart():
    workshop = make_workshop(0)
    names = ["Sam", "sam", "Sam (3)", "Sam"]
    labels = [joining.join(workshop, name, f"phone{number}").label for number, name in enumerate(names)]
    assert labels == ["Sam", "sam (2)", "Sam (3)", "Sam (4)"]


def test_a_double_tap_joins_once():
    workshop = make_workshop(0)
    assert joining.join(workshop, "Sam", "phone") == joining.join(workshop, "Sam ", "phone")


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "👩‍🍳", "Mary Jo"])
def test_names_are_kept_as_typed(name):
    assert joining.clean_name(name) == name


def test_control_characters_are_dropped():
    assert joining.clean_name("\u202eSa\x00m\n") == "Sam"


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 21])
def test_a_blank_or_long_name_is_refused(name):
    with pytest.raises(Refused):
        joining.clean_name(name)


def test_nobody_joins_a_full_or_ended_workshop(monkeypatch):
    monkeypatch.setattr(joining, "MAX_PARTICIPANTS", 2)
    workshop = make_workshop(2)
    with pytest.raises(Refused, match="full"):
        joining.join(workshop, "Third", "phone")
    lifecycle.end(workshop)
    with pytest.raises(Refused, match="ended"):
        joining.join(workshop, "Third", "phone")


def test_a_wrong_code_as_the_minute_runs_out_is_still_only_a_wrong_code(monkeypatch):
    add = cache.add
    monkeypatch.setattr(cache, "add", lambda key, value, timeout: add(key, value, timeout=0))
    with pytest.raises(Refused, match="No workshop"):
        join_codes.find_workshop("AAAAAA", ROUTER)
