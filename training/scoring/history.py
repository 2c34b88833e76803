"""Sites and people over time, read from the tallies in a fixed number of queries."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum
from django.db.models.functions import Trunc

from games.core.data import Frozen
from games.core.service import Service
from games.decks.deck import Customer, Response, Skill
from training.models import (
    CustomerTally,
    SafetyTopic,
    ShippingTally,
    Site,
    SkillTally,
    StaffMember,
    Workshop,
    WorkshopTally,
)
from training.scoring.checks import GROUP_PEOPLE, BeforeAfter, Tally
from training.scoring.lessons import HardCustomer
from training.scoring.score import Evidence, Score

MOST_DAYS = 12
"""With workshops on more days than this, a history goes by month."""
HARDEST = 5
NO_SCORE = Score(credit=0, choices=0, blind_credit=0, people=0, customers=0)
SUMS = {"won": Sum("credit"), "made": Sum("choices"), "blind": Sum("blind_credit"), "most": Max("people")}

Unit = Literal["day", "month"]
Row = Mapping[str, Any]


class Lesson(Frozen, frozen=True):
    """As it was played, so that editing a deck changes no history."""

    customer: Customer
    better: Response


@dataclass(frozen=True)
class Point:
    """A day's, a month's or a workshop's score. Ask `evidence` before showing its value."""

    date: dt.date
    score: Score
    evidence: Evidence
    own_replies: bool = False
    """The kind of item. Two kinds are not comparable, so a day or a month with both has a point for each."""


@dataclass(frozen=True)
class SkillHistory:
    score: Score
    points: list[Point]

    @property
    def evidence(self) -> Evidence:
        return _skill_evidence(self.score)


@dataclass(frozen=True)
class Shipping:
    """Every team's play at one level of a game of filling orders, on one day or in one month."""

    date: dt.date
    level: int
    teams: int
    service: Service


@dataclass(frozen=True)
class Safety:
    topic: str
    times: int
    workshops: int
    open: int
    """The workshops after which it has not been marked as done."""


@dataclass(frozen=True)
class SiteHistory:
    workshops: int
    """Those behind the service score."""
    withheld: int
    """Those left out as team-only, because so few took part."""
    has_sample: bool
    kept_hands: bool
    unit: Unit
    score: Score
    points: list[Point]
    skills: dict[Skill, SkillHistory]
    before_after: BeforeAfter | None
    shipping: list[Shipping]
    hardest: list[HardCustomer]
    safety: list[Safety]

    @property
    def skill_scores(self) -> dict[Skill, Score]:
        return {skill: each.score for skill, each in self.skills.items()}


@dataclass(frozen=True)
class Attendance:
    workshop: Workshop
    score: Score
    evidence: Evidence
    own_replies: bool = False


@dataclass(frozen=True)
class PersonHistory:
    attended: list[Attendance]
    """Oldest first, with or without choices."""
    withheld: bool
    """At a team-only site every score here is empty."""
    score: Score
    evidence: Evidence
    points: list[Point]
    skills: dict[Skill, SkillHistory]


def showable(tallies: QuerySet[WorkshopTally]) -> QuerySet[WorkshopTally]:
    """A tiny team's figure gives a person's away. It is not pooled either, or subtraction would find it."""
    return tallies.filter(choices__gt=0).exclude(workshop__in=_too_small())


def showable_safety(workshops: QuerySet[Workshop]) -> QuerySet[SafetyTopic]:
    """A tiny team's topic says who chose an unsafe response."""
    return SafetyTopic.objects.filter(workshop__in=workshops).exclude(workshop__in=_too_small())


def personal_tallies() -> QuerySet[SkillTally]:
    """Those that someone other than the person may see."""
    return SkillTally.objects.exclude(tally__workshop__in=Workshop.objects.team_only())


def _too_small() -> QuerySet[Workshop]:
    return Workshop.objects.team_only().filter(tally__people__lt=GROUP_PEOPLE)


def site_history(site: Site, start: dt.date | None = None, end: dt.date | None = None) -> SiteHistory:
    """Both dates are included."""
    held = site.workshops.on_record().filter(date__range=(start or dt.date.min, end or dt.date.max))
    tallies = WorkshopTally.objects.filter(workshop__in=held)
    shown = showable(tallies)
    facts = list(tallies.values("choices", day=F("workshop__date"), sample=F("workshop__is_sample")))
    scored = list(shown.values("kept_hands"))
    unit: Unit = "day" if len({row["day"] for row in facts}) <= MOST_DAYS else "month"
    customers = CustomerTally.objects.filter(tally__in=shown)
    score, points = _team(shown, unit)
    return SiteHistory(
        workshops=len(scored),
        withheld=sum(row["choices"] > 0 for row in facts) - len(scored),
        has_sample=any(row["sample"] for row in facts),
        kept_hands=any(row["kept_hands"] for row in scored),
        unit=unit,
        score=score,
        points=points,
        skills=_team_skills(customers, unit),
        before_after=pooled_before_after(shown),
        shipping=_shipping(tallies, unit),
        hardest=hardest_customers(customers),
        safety=_safety(held),
    )


def pooled_before_after(shown: QuerySet[WorkshopTally]) -> BeforeAfter | None:
    """None with no group. A team-only room's one or two pairs stay out, or subtraction would find them."""
    rows = shown.order_by("pk").values_list(
        "pairs", "workshop__promised_team_only", "workshop__site__team_only"
    )
    pairs = [
        (Tally(*before), Tally(*after))
        for room, *promises in rows
        if len(room) >= GROUP_PEOPLE or not any(promises)
        for before, after in room
    ]
    return BeforeAfter.of(pairs) if len(pairs) >= GROUP_PEOPLE else None


def monthly_scores(sites: Iterable[Site], start: dt.date) -> dict[int, list[Point]]:
    """By site id."""
    held = Workshop.objects.on_record().filter(site__in=sites, date__gte=start)
    tallies = showable(WorkshopTally.objects.filter(workshop__in=held))
    points = defaultdict(list)
    for row in _by_period(tallies, "month", "workshop__site"):
        score = _score(row)
        points[row["workshop__site"]].append(Point(row["period"], score, score.team_evidence, row["kind"]))
    return points


def person_history(staff_member: StaffMember) -> PersonHistory:
    attendances = staff_member.attendances.filter(removed_at=None)
    held = Workshop.objects.on_record().filter(pk__in=attendances.values("workshop")).exclude(ended_at=None)
    workshops = list(held.select_related("site", "trainer").order_by("date", "pk"))
    withheld = staff_member.site.team_only
    own = personal_tallies().filter(participant__in=attendances)
    own = own.annotate(workshop_id=F("tally__workshop"), kind=F("tally__own_replies"))
    rows: list[Any] = [] if withheld else list(own)
    with_replies = {row.workshop_id for row in rows if row.kind}
    by_workshop = defaultdict(list)
    for row in rows:
        by_workshop[row.workshop_id].append(row)

    def skill_history(skill: Skill) -> SkillHistory:
        points = [
            Point(each.date, score, _skill_evidence(score), each.pk in with_replies)
            for each in workshops
            if (score := own_score(by_workshop[each.pk], skill)).choices
        ]
        return SkillHistory(own_score(rows, skill), points)

    scores = {workshop: own_score(by_workshop[workshop.pk]) for workshop in workshops}
    attended = [
        Attendance(each, score, score.person_evidence(1), each.pk in with_replies)
        for each, score in scores.items()
    ]
    points = [
        Point(each.workshop.date, each.score, each.evidence, each.own_replies)
        for each in attended
        if each.score.choices
    ]
    whole = own_score(rows)
    return PersonHistory(
        attended=attended,
        withheld=withheld,
        score=whole,
        evidence=whole.person_evidence(len(points)),
        points=points,
        skills={skill: skill_history(skill) for skill in Skill},
    )


def _by_period(rows: QuerySet[Any], unit: Unit, *also_by: str, via: str = "") -> QuerySet[Any, Any]:
    """Sums for each period and kind of item, in the order of play. `via` leads from a row to its tally."""
    date = f"{via}workshop__date"
    groups = rows.values(*also_by, period=Trunc(date, unit), kind=F(f"{via}own_replies"))
    sums: QuerySet[Any, Any] = groups.annotate(**SUMS, day=Min(date), time=Min(f"{via}workshop__ended_at"))
    return sums.order_by("day", "time")


def _team(tallies: QuerySet[WorkshopTally], unit: Unit) -> tuple[Score, list[Point]]:
    """Someone unlinked may attend twice, so `people` is the fewest that there can have been."""
    own = SkillTally.objects.filter(tally__in=tallies)
    staff = Count("participant__staff", distinct=True)
    counted = own.values_list(Trunc("tally__workshop__date", unit), "tally__own_replies").annotate(
        staff=staff
    )
    linked = {(period, kind): people for period, kind, people in counted}
    points = []
    for row in _by_period(tallies, unit):
        score = _score(row, linked.get((row["period"], row["kind"]), 0))
        points.append(Point(row["period"], score, score.team_evidence, row["kind"]))
    return _score(tallies.aggregate(**SUMS), own.aggregate(staff=staff)["staff"]), points


def _team_skills(customers: QuerySet[CustomerTally], unit: Unit) -> dict[Skill, SkillHistory]:
    real, met = customers.filter(choices__gt=0), Count("key", distinct=True)
    whole = {row["skill"]: _score(row) for row in real.values("skill").annotate(**SUMS, met=met)}
    points = defaultdict(list)
    for row in _by_period(real, unit, "skill", via="tally__").annotate(met=met):
        score = _score(row)
        points[row["skill"]].append(Point(row["period"], score, _skill_evidence(score), row["kind"]))
    return {skill: SkillHistory(whole.get(skill, NO_SCORE), points[skill]) for skill in Skill}


def hardest_customers(customers: QuerySet[CustomerTally]) -> list[HardCustomer]:
    """In the debrief's order: most unsafe responses, then most credit lost."""
    rows = list(
        customers.values("key")
        .annotate(**SUMS, missed=Sum("misses"), risky=Sum("unsafe"))
        .annotate(latest=Max("pk", filter=Q(lesson__isnull=False)))
        .alias(lost=Sum(F("choices") - F("credit")), tried=Sum("choices"))
        .filter(latest__isnull=False)
        .order_by("-risky", "-lost", "tried", "key")[:HARDEST]
    )
    latest = CustomerTally.objects.in_bulk([row["latest"] for row in rows])
    lessons = [msgspec.convert(latest[row["latest"]].lesson, Lesson) for row in rows]
    return [
        HardCustomer(lesson.customer, lesson.better, row["risky"], row["missed"], _score(row))
        for row, lesson in zip(rows, lessons, strict=True)
    ]


def _shipping(tallies: QuerySet[WorkshopTally], unit: Unit) -> list[Shipping]:
    rows = (
        ShippingTally.objects.filter(tally__in=tallies)
        .values_list(Trunc("tally__workshop__date", unit), "level")
        .annotate(teams=Count("pk"), put=Sum("stocked"), tried=Sum("attempts"), filled=Sum("orders"))
    )
    return [
        Shipping(date, level, teams, Service(stocked=stocked, attempts=attempts, orders=orders))
        for date, level, teams, stocked, attempts, orders in sorted(rows)
    ]


def _safety(workshops: QuerySet[Workshop]) -> list[Safety]:
    rows = (
        showable_safety(workshops)
        .values_list("topic")
        .annotate(total=Sum("times"), held=Count("pk"), open=Count("pk", filter=Q(done_at=None)))
        .order_by("-total", "topic")
    )
    return [Safety(*row) for row in rows]


def _score(row: Row, linked_staff: int = 0) -> Score:
    if not row["made"]:
        return NO_SCORE
    return Score(row["won"], row["made"], row["blind"], max(row["most"], linked_staff), row.get("met", 0))


def own_score(tallies: Sequence[SkillTally], skill: Skill | None = None) -> Score:
    """One person's."""
    rows = [row for row in tallies if skill in (None, row.skill)]
    return Score(
        credit=sum(row.credit for row in rows),
        choices=sum(row.choices for row in rows),
        blind_credit=math.fsum(row.blind_credit for row in rows),
        people=min(len(rows), 1),
        customers=len({key for row in rows for key in row.customers}),
    )


def _skill_evidence(score: Score) -> Evidence:
    return Evidence.ENOUGH if score.is_enough_for_a_skill else Evidence.COUNTS
