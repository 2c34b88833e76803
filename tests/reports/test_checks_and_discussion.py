from random import Random

import pytest

from tests.builders import make_workshop
from tests.reports.reading import LAST_LINE_OF_PAGE_ONE, page_of
from training.services import sample_answers, workshops

pytestmark = pytest.mark.django_db
ALWAYS_GUESSES, NEVER_GUESSES = -1, 1


def take(workshop, kind, skill=ALWAYS_GUESSES):
    activity = workshops.add_activity(workshop, kind)
    workshops.begin(activity, seed=1)
    sample_answers.take_part(activity, {person.pk: skill for person in workshop.phones}, Random(1))


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (ALWAYS_GUESSES, NEVER_GUESSES, "That is a gain"),
        (NEVER_GUESSES, ALWAYS_GUESSES, "That is a fall"),
        (NEVER_GUESSES, NEVER_GUESSES, "too few people to tell"),
    ],
)
def test_before_and_after_is_counted_and_called_a_gain_only_when_it_is(before, after, verdict):
    workshop = make_workshop(5)
    take(workshop, "opening_check", before)
    take(workshop, "closing_check", after)
    page = page_of(workshop)
    assert verdict in page
    assert ("a gain" in page) is (before < after)
    assert ("<strong>30 of 30</strong> times at the start" in page) is (before == NEVER_GUESSES)


def test_a_closing_check_alone_is_scored_apart_from_the_games():
    workshop = make_workshop(3)
    take(workshop, "closing_check", NEVER_GUESSES)
    page = " ".join(page_of(workshop).split())
    assert "The team is strong" in page
    assert 'Games</th> <td class="soft" colspan="3">No choice counted' in page
    assert "Closing check</th> <td>36 of 36" in page
    assert "Before and after" not in page


@pytest.mark.parametrize(("people", "quoted"), [(4, False), (5, True)])
def test_plans_are_quoted_from_five_people_and_the_teams_action_is_on_page_one(people, quoted):
    workshop = make_workshop(people)
    take(workshop, "short_debrief")
    page_one, rest = page_of(workshop).split(LAST_LINE_OF_PAGE_ONE)
    assert sample_answers.ACTION in page_one
    assert f"{people} people wrote a plan" in rest
    assert any(will in rest for _, will in sample_answers.PLANS) is quoted
    assert "Player" not in rest


def test_someone_who_was_removed_did_not_come():
    workshop = make_workshop(["Ana", "Ben", "Prankster"])
    workshop.participants.filter(name="Prankster").update(removed_at=workshop.created_at)
    page = page_of(workshop)
    assert "2 people came" in page
    assert "Prankster" not in page
