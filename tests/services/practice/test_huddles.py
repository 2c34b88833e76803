import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from tests.builders import make_site
from tests.practice import customers, days_on, learner_at
from tests.services.practice.test_rounds import workshop_in_which_ana_missed
from training.models import Huddle, TeamAction
from training.scoring.coverage import coverage
from training.services.practice import huddles

pytestmark = pytest.mark.django_db


def test_a_huddle_takes_the_teams_misses_and_the_next_takes_others():
    site, missed = workshop_in_which_ana_missed(6)
    first = huddles.start(site, None)
    assert huddles.start(site, None) == first
    huddles.finish(first.pk, [], 3)
    assert {*customers(first), *customers(huddles.start(site, None))} == missed


def test_one_that_was_never_finished_was_not_held():
    site = make_site()
    huddles.start(site, None, days_on(-2))
    assert [huddles.start(site, None)] == list(Huddle.objects.all())


@pytest.mark.parametrize(("minutes_later", "goes_on"), [(10, True), (70, False)])
def test_a_night_shifts_huddle_goes_on_just_past_midnight(minutes_later, goes_on):
    site = make_site()
    late = dt.datetime(2026, 3, 2, 23, 55, tzinfo=ZoneInfo(site.time_zone))
    begun = huddles.start(site, None, late)
    assert (huddles.start(site, None, late + dt.timedelta(minutes=minutes_later)).key == begun.key) == goes_on


def test_a_vote_can_change_until_the_answer_and_ticks_its_owner():
    site = make_site()
    member = site.staff.create(name="Ana")
    huddle, ana = huddles.start(site, None), learner_at(site, "Ana")
    for step, option in [(0, 2), (1, 0), (2, 1), (2, 7), (3, 2), (4, 2)]:
        huddles.go_to(huddle, step)
        huddles.vote(huddle.pk, "phone", ana, 0, option)
    huddle.refresh_from_db()
    assert (huddles.votes_for(huddle, 0), list(huddle.present.all())) == ({1: 1}, [member])


def test_the_last_step_keeps_what_was_typed_saves_once_and_is_no_attendance(signed_in):
    site = make_site()
    member, manager = site.staff.create(name="Ana"), signed_in("manager", site)
    page = manager.post(reverse("start_huddle", args=[site.pk])).url
    form = {"finish": "", "text": "Read orders back", "owner": "Ana", "due": site.today()}
    refused = manager.post(page, form).text
    assert "Say who was there" in refused
    assert "Read orders back" in refused
    for _ in range(2):
        today = manager.post(page, form | {"present": [member.pk], "others": 2}, follow=True).text
    assert "Read orders back" in today
    assert (Huddle.objects.get().people, TeamAction.objects.count()) == (3, 1)
    assert len(coverage([site])[site.pk].never) == 1

    page = manager.post(reverse("start_huddle", args=[site.pk])).url
    assert "Read orders back" in manager.post(page, {"step": 10}, follow=True).text
    manager.post(page, {"finish": "", "others": 1, "done": TeamAction.objects.get().pk})
    assert TeamAction.objects.get().done_at


def test_a_second_lead_is_told_that_their_action_came_too_late(signed_in):
    site = make_site()
    manager, huddle = signed_in("manager", site), huddles.start(site, None)
    huddles.finish(huddle.pk, [], 3)
    late = manager.post(reverse("huddle", args=[huddle.pk]), {"finish": "", "text": "Smile"}, follow=True)
    assert "already saved, without your action: Smile" in late.text


def test_the_lead_sees_how_phones_voted_only_once_three_have(signed_in):
    site = make_site()
    manager, huddle = signed_in("manager", site), huddles.start(site, None)
    huddles.go_to(huddle, 2)
    for count in (1, 2, 3):
        huddles.vote(huddle.pk, f"phone {count}", None, 0, 1)
        assert (f"{count} vote" in manager.get(reverse("huddle", args=[huddle.pk])).text) == (count == 3)


def test_a_site_with_no_roster_is_asked_only_how_many_came(signed_in):
    site = make_site()
    manager, page = signed_in("manager", site), reverse("huddle", args=[huddles.start(site, None).pk])
    asked = manager.post(page, {"step": 10}, follow=True).text
    assert ("How many were there?" in asked, "Who was there?" in asked) == (True, False)
