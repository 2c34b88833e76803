"""What a site does between workshops, in a fixed number of queries. It never mixes with workshop scores."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery, Sum

from training.models import Huddle, Learner, PracticeRound, Site, StaffMember
from training.scoring.checks import GROUP_PEOPLE
from training.scoring.score import Evidence, Score

LATELY = dt.timedelta(weeks=4)


class Practiser(NamedTuple):
    staff_id: int | None
    """None for someone who is not on the roster, or has left it."""
    name: str
    rounds: int
    """Finished in the period."""
    last_day: dt.date | None
    caught_up: dt.date | None
    """Their latest, up to the period's end."""


@dataclass(frozen=True)
class Stickiness:
    """Of the first tries a week or more after a miss, how many were right."""

    score: Score
    is_withheld: bool
    """Team-only, and so few people that the figure would be one person's."""

    @property
    def evidence(self) -> Evidence:
        return self.score.team_evidence


@dataclass(frozen=True)
class Practice:
    people: list[Practiser] = field(default_factory=list)
    huddles: list[Huddle] = field(default_factory=list)
    stickiness: Stickiness = field(default_factory=lambda: Stickiness(Score.of([]), is_withheld=False))
    is_sample: bool = False

    @property
    def has_begun(self) -> bool:
        return any(one.last_day for one in self.people)

    @property
    def practised(self) -> list[Practiser]:
        return [one for one in self.people if one.rounds]

    @property
    def stopped(self) -> list[Practiser]:
        return [one for one in self.people if one.last_day and not one.rounds and one.staff_id]

    @property
    def not_begun(self) -> list[Practiser]:
        return [one for one in self.people if not one.last_day]

    @property
    def caught_up(self) -> list[Practiser]:
        return [one for one in self.people if one.caught_up]

    @property
    def caught_up_ids(self) -> set[int | None]:
        return {one.staff_id for one in self.caught_up}


def catch_ups() -> QuerySet[PracticeRound]:
    """Those that count: finished, on a phone that is known to be that person's."""
    return PracticeRound.objects.filter(is_catch_up=True, is_finished=True, learner__is_confirmed=True)


def caught_up_days(site: Site, end: dt.date = dt.date.max) -> dict[int, dt.date]:
    """By staff id, their latest."""
    done = catch_ups().filter(learner__staff__site=site, day__lte=end)
    return dict(done.values_list("learner__staff").annotate(Max("day")))


def practice_at(site: Site, start: dt.date, end: dt.date) -> Practice:
    rounds = site.practice_rounds.filter(day__range=(start, end))
    by_phone = list(
        rounds.values("learner").annotate(
            finished=Count("pk", filter=Q(is_finished=True)),
            tests=Sum("memory_tests"),
            right=Sum("remembered"),
            samples=Count("pk", filter=Q(is_sample=True)),
            promised=Count("pk", filter=Q(promised_team_only=True, memory_tests__gt=0)),
        )
    )
    latest = PracticeRound.objects.filter(learner=OuterRef("pk"), day__lte=end, is_finished=True).order_by(
        "-day"
    )
    phones = Learner.objects.filter(Q(site=site) | Q(staff__in=site.staff.all())).annotate(
        last=Subquery(latest.values("day")[:1])
    )
    counts, caught_up = {row["learner"]: row["finished"] for row in by_phone}, caught_up_days(site, end)
    people: dict[int | str, Practiser] = {
        pk: Practiser(pk, name, 0, None, caught_up.get(pk))
        for pk, name in site.staff.current().values_list("pk", "name")
    }
    whose: dict[int | None, int | str] = {}
    for pk, staff_id, name, last in phones.values_list("pk", "staff", "name", "last"):
        key = whose[pk] = staff_id or name.casefold() or -pk
        # Someone who has left or moved is listed only for what they did here in the period.
        if last and name and (key in people or not staff_id or counts.get(pk)):
            known = people.get(key, Practiser(None, name, 0, None, None))
            people[key] = known._replace(
                rounds=known.rounds + counts.get(pk, 0), last_day=max(last, known.last_day or last)
            )
    tested = [row for row in by_phone if row["tests"]]
    tried = len({whose.get(row["learner"]) for row in tested})
    is_team_only = site.team_only or any(row["promised"] for row in tested)
    score = Score(sum(row["right"] for row in tested), sum(row["tests"] for row in tested), 0, tried, 0)
    huddles = list(held_huddles(site, start, end).select_related("led_by").defer("items_json"))
    return Practice(
        list(people.values()),
        huddles,
        Stickiness(score, is_team_only and 0 < tried < GROUP_PEOPLE),
        is_sample=any(row["samples"] for row in by_phone) or any(one.is_sample for one in huddles),
    )


def held_huddles(site: Site, start: dt.date, end: dt.date) -> QuerySet[Huddle]:
    return site.huddles.filter(day__range=(start, end)).exclude(ended_at=None)


def personal_rounds() -> QuerySet[PracticeRound]:
    """Those whose answers may be shown under a name: known to be that person's, and never team-only."""
    return PracticeRound.objects.filter(
        learner__is_confirmed=True,
        promised_team_only=False,
        site__team_only=False,
        learner__staff__site__team_only=False,
    )


@dataclass(frozen=True)
class OwnPractice:
    rounds: int
    last_day: dt.date | None
    caught_up: dt.date | None
    answered: int
    right: int
    """Both are from `personal_rounds` alone."""
    huddles: list[dt.date]
    """Latest first."""
    phones: list[Learner]


def practice_of(member: StaffMember) -> OwnPractice:
    finished = PracticeRound.objects.filter(learner__staff=member, is_finished=True)
    shown = personal_rounds().filter(learner__staff=member)
    return OwnPractice(
        **finished.aggregate(rounds=Count("pk"), last_day=Max("day")),
        **catch_ups().filter(learner__staff=member).aggregate(caught_up=Max("day")),
        **shown.aggregate(answered=Sum("answered", default=0), right=Sum("right", default=0)),
        huddles=list(member.huddles.exclude(ended_at=None).values_list("day", flat=True)),
        phones=list(_with_answers(member.learners.all())),
    )


def practice_lately(site: Site) -> Practice:
    return practice_at(site, site.today() - LATELY + dt.timedelta(days=1), site.today())


def phones_at(site: Site) -> QuerySet[Learner]:
    return _with_answers(site.learners.exclude(name="").filter(Q(staff=None) | Q(staff__site=site)))


def _with_answers(phones: QuerySet[Learner]) -> QuerySet[Learner]:
    """`has_caught_up` says that a catch-up was finished on it."""
    rounds = PracticeRound.objects.filter(learner=OuterRef("pk"))
    return (
        phones.filter(Exists(rounds.filter(answered__gt=0)))
        .annotate(has_caught_up=Exists(rounds.filter(is_catch_up=True, is_finished=True)))
        .select_related("staff")
        .order_by("is_confirmed", "-has_caught_up", "-pk")
    )


def awaiting_confirmation(site: Site) -> QuerySet[Learner]:
    """A shared phone opens nobody's record, so only its catch-ups wait."""
    return phones_at(site).filter(
        Q(is_shared=False) | Q(has_caught_up=True), is_confirmed=False, staff__left_on=None
    )
