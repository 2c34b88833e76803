"""A period's records, as rows for a spreadsheet. The evidence rules leave cells empty."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from training.models import Participant, Period, Site, StaffMember, Workshop, WorkshopTally
from training.scoring.history import NO_SCORE, own_score, personal_tallies, showable
from training.scoring.practice import held_huddles, personal_rounds, practice_at
from training.scoring.score import Band, Evidence, Score
from training.sheets.writing import Value

Rows = Iterator[list[Value]]
Export = Callable[[Period], Rows]


def attendance(period: Period) -> Rows:
    yield [_("Date"), _("Workshop"), *_person_headings(), _("Played on"), _("Sample")]
    for visit in _visits(period).filter(is_repeat=False):
        workshop = visit.workshop
        who = _person(visit.staff or visit)
        yield [workshop.date, workshop.title, *who, _played_on(workshop), _yes(workshop.is_sample)]


def results_by_workshop(period: Period) -> Rows:
    yield [
        _("Date"),
        _("Workshop"),
        _("People"),
        _("Played on"),
        *_score_headings(),
        _("Sample"),
        _("Kind of question"),
    ]
    tallies = WorkshopTally.objects.filter(workshop__in=period.workshops)
    shown = showable(tallies)
    kinds = {each.workshop_id: _("Own replies") if each.own_replies else _("General cards") for each in shown}
    scores = {
        each.workshop_id: Score(each.credit, each.choices, each.blind_credit, each.people, customers=0)
        for each in shown
    }
    withheld = set(tallies.filter(choices__gt=0).values_list("workshop", flat=True)) - set(scores)
    came = Count("participants", filter=Q(participants__removed_at=None, participants__is_repeat=False))
    for workshop in period.workshops.annotate(came=came).order_by("date", "pk"):
        score = scores.get(workshop.pk, NO_SCORE)
        cells = _score_cells(score, score.team_evidence)
        if workshop.pk in withheld:
            cells = [*[None] * (len(cells) - 1), _("Withheld: too few people")]
        facts: list[Value] = [workshop.date, workshop.title, workshop.came, _played_on(workshop)]
        yield [*facts, *cells, _yes(workshop.is_sample), kinds.get(workshop.pk)]


def results_by_person(period: Period) -> Rows:
    """In order of name, so that the order ranks nobody. Only the roster can tie two visits together."""
    yield [*_person_headings(), _("Workshops"), *_score_headings(), _("Sample")]
    tallies = defaultdict(list)
    for tally in personal_tallies().filter(tally__workshop__in=period.workshops):
        tallies[tally.participant_id].append(tally)
    people: dict[StaffMember | Participant, list[Participant]] = defaultdict(list)
    for visit in (
        _visits(period).exclude(name="", staff=None).exclude(workshop__in=Workshop.objects.team_only())
    ):
        people[visit.staff or visit].append(visit)
    for person in sorted(people, key=lambda person: str(person).casefold()):
        visits = people[person]
        score = own_score([tally for visit in visits for tally in tallies[visit.pk]])
        evidence = score.person_evidence(len({visit.workshop_id for visit in visits if tallies[visit.pk]}))
        workshops = {visit.workshop for visit in visits}
        is_sample = any(workshop.is_sample for workshop in workshops)
        yield [*_person(person), len(workshops), *_score_cells(score, evidence), _yes(is_sample)]


def practice(period: Period) -> Rows:
    """Everyone on the roster, and anyone else who has practised. It is never counted as attendance."""
    site, days = period.site, (period.start, period.end)
    headings: list[Value] = [_("Rounds"), _("Last practised"), _("Caught up"), _("Huddles")]
    yield [*_person_headings(), *headings, _("Customers answered"), _("Best responses"), _("Sample")]
    done, roster = practice_at(site, *days), site.staff.in_bulk()
    at_huddles = dict(held_huddles(site, *days).order_by().values_list("present").annotate(Count("pk")))
    shown = personal_rounds().filter(site=site, day__range=days).values_list("learner__staff")
    answers = {pk: counts for pk, *counts in shown.annotate(Sum("answered"), Sum("right"))}
    for one in sorted(done.people, key=lambda one: one.name.casefold()):
        who = _person(roster[one.staff_id]) if one.staff_id else [one.name, None, None, _yes(False)]
        came = at_huddles.get(one.staff_id, 0) if one.staff_id else None
        chosen = answers.get(one.staff_id, [None, None])
        yield [*who, one.rounds, one.last_day, one.caught_up, came, *chosen, _yes(done.is_sample)]


def huddles(period: Period) -> Rows:
    yield [_("Date"), _("Led by"), _("People"), _("Who was there"), _("Action"), _("Done"), _("Sample")]
    held = held_huddles(period.site, period.start, period.end).select_related("led_by", "team_action")
    for one in held.prefetch_related("present").order_by("day", "pk"):
        action = getattr(one, "team_action", None)
        agreed = [action.text, _yes(bool(action.done_at))] if action else [None, None]
        present = "; ".join(member.name for member in one.present.all())
        yield [
            one.day,
            one.led_by.name if one.led_by else None,
            one.people,
            present,
            *agreed,
            _yes(one.is_sample),
        ]


def offered(site: Site) -> dict[str, Export]:
    sheets: dict[str, Export] = {"attendance": attendance, "results-by-workshop": results_by_workshop}
    if not site.team_only:
        sheets["results-by-person"] = results_by_person
    return sheets | {"practice": practice, "huddles": huddles}


def _visits(period: Period) -> QuerySet[Participant]:
    visits = Participant.objects.filter(workshop__in=period.workshops, removed_at=None)
    return visits.select_related("workshop", "staff").order_by("workshop__date", "workshop", "name", "pk")


def _person_headings() -> list[Value]:
    return [_("Name"), _("Staff number"), _("Role"), _("On the roster")]


def _person(person: StaffMember | Participant) -> list[Value]:
    if isinstance(person, StaffMember):
        return [person.name, person.number, person.role, _yes(True)]
    return [person.label, None, None, _yes(False)]


def _score_headings() -> list[Value]:
    return [_("Points"), _("Choices"), _("Score"), _("Range from"), _("Range to"), _("Reading")]


def _score_cells(score: Score, evidence: Evidence) -> list[Value]:
    if evidence == Evidence.COUNTS:
        reading = _("Too few choices for a score") if score.choices else _("No choices recorded")
        return [score.credit, score.choices, None, None, None, reading]
    bands = {Band.STRONG: _("Strong"), Band.ON_TRACK: _("On track"), Band.PRACTISE: _("Practise next")}
    reading = bands[score.band] if evidence == Evidence.ENOUGH else _("Early indication")
    return [score.credit, score.choices, score.value, *score.range, reading]


def _played_on(workshop: Workshop) -> str:
    return _("Paper") if workshop.on_paper else _("Phones")


def _yes(answer: bool) -> str:
    return _("Yes") if answer else _("No")
