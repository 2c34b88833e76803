"""The tallies must say what the logs say."""

import datetime as dt

import pytest

from tests.builders import make_site, make_workshop, played_workshop
from tests.checks import check_workshop, run
from training.models import SkillTally, Workshop
from training.scoring import checks, lessons
from training.scoring.coverage import coverage, months_before
from training.scoring.history import monthly_scores, person_history, site_history
from training.scoring.people import personal_results
from training.scoring.record import Record
from training.scoring.score import Score
from training.scoring.teams import all_teams
from training.services.workshops import lifecycle, tallies

pytestmark = pytest.mark.django_db


def checked(people, best, date=dt.date(2026, 3, 9)):
    workshop = check_workshop(people, "opening_check", "closing_check")
    run(workshop, "opening_check", best=1)
    run(workshop, "closing_check", best=best)
    lifecycle.change(workshop, date=date)
    lifecycle.end(workshop)
    return workshop


def points(score):
    return score.credit, score.choices, pytest.approx(score.blind_credit)


def test_a_sites_history_agrees_with_the_logs_however_often_it_is_tallied():
    played, sat = played_workshop(3), checked(4, best=1)
    lifecycle.end(played)
    tallies.record(sat)
    choices = [choice for each in (played, sat) for choice in Record.of_workshop(each).choices]

    history = site_history(sat.site)

    assert points(history.score) == points(Score.of(choices))
    for skill, score in lessons.skills(choices).items():
        assert points(history.skills[skill].score) == points(score)
        assert history.skills[skill].score.customers == score.customers
    assert [(each.unsafe, each.score.credit, each.score.choices) for each in history.hardest] == [
        (each.unsafe, each.score.credit, each.score.choices) for each in lessons.hard_customers(choices)[:5]
    ]
    assert history.safety
    assert {each.topic: each.times for each in history.safety} == dict(lessons.unsafe_topics(choices))


def test_before_and_after_pools_workshops_within_the_period():
    march, april = checked(2, best=5), checked(2, best=6, date=dt.date(2026, 4, 1))
    assert site_history(march.site).before_after == checks.before_after([march, april])
    assert site_history(march.site).before_after.verdict == "gain"
    one_day = site_history(march.site, dt.date(2026, 4, 1), dt.date(2026, 4, 1))
    assert (one_day.workshops, one_day.before_after) == (1, None)


def test_ship_show_adds_its_level_and_accuracy_and_no_score():
    workshop = played_workshop(2, game="ship_show", level=2)
    lifecycle.end(workshop)
    history, [(_, result)] = site_history(workshop.site), all_teams(workshop)
    assert [(each.level, each.service.accuracy) for each in history.shipping] == [
        (2, result.played[0].service.accuracy)
    ]
    assert history.points == []


def test_a_person_linked_afterwards_gains_their_history_and_then_a_band():
    first, second = checked(1, best=12), checked(1, best=6)
    member, person = first.site.staff.create(name="Sample"), first.attendees.get()
    assert person_history(member).attended == []

    first.attendees.update(staff=member)
    history = person_history(member)
    assert (history.score, history.evidence) == (personal_results(first)[person.pk].score, "early")

    second.attendees.update(staff=member)
    history = person_history(member)
    assert (history.score.value, history.evidence) == (75, "enough")
    assert [(each.score.value, each.evidence) for each in history.points] == [(100, "early"), (50, "early")]


def test_one_person_coming_three_times_is_no_team():
    for _ in range(3):
        checked(1, best=12)
    score = site_history(make_site()).score
    assert (score.choices, score.team_evidence) == (36, "early")


def test_a_team_only_site_gives_no_persons_score_away():
    pair, team = checked(2, best=0), checked(3, best=12)
    site = make_site()
    site.team_only = True
    site.save()
    member = site.staff.create(name="Sample")
    team.attendees.filter(name="Player 1").update(staff=member)

    history, own = site_history(site), person_history(member)

    assert (history.score.value, history.withheld, history.hardest) == (100, 1, [])
    assert history.before_after.people == 3
    assert [each.score.value for each in monthly_scores([site], pair.date)[site.pk]] == [100]
    assert SkillTally.objects.filter(participant__staff=member).exists()
    assert (len(own.attended), own.attended[0].score.choices, own.score.choices) == (1, 0, 0)


def test_a_refresher_falls_due_on_the_day_and_only_real_attendance_counts():
    site = make_site()
    limit = months_before(site.today(), site.refresher_months)
    visits = {
        "In time": {"date": limit + dt.timedelta(days=1)},
        "Due": {"date": limit},
        "Rehearsed": {"is_rehearsal": True},
        "Under way": {"ended_at": None},
        "Removed": {},
    }
    for name, fields in visits.items():
        workshop = make_workshop([name])
        workshop.attendees.update(staff=site.staff.create(name=name))
        Workshop.objects.filter(pk=workshop.pk).update(**{"ended_at": workshop.created_at} | fields)
    workshop.attendees.update(removed_at=workshop.created_at)

    found = coverage([site])[site.pk]

    names = [[each.name for each in group] for group in (found.trained, found.due, found.never)]
    assert names == [["In time"], ["Due"], ["Rehearsed", "Removed", "Under way"]]


def test_months_are_counted_back_to_the_end_of_a_short_one():
    assert months_before(dt.date(2028, 8, 31), 6) == dt.date(2028, 2, 29)
    assert months_before(dt.date(2026, 1, 15), 13) == dt.date(2024, 12, 15)


def test_a_team_only_rooms_lone_pair_of_checks_is_not_pooled():
    site, tally = checked(3, best=1).site, checked(3, best=4).tally
    tally.pairs = tally.pairs[:1]
    tally.save()
    assert site_history(site).before_after.people == 4
    Workshop.objects.update(promised_team_only=True)
    assert site_history(site).before_after.people == 3
