"""A digest of the rows that a document is made from. While it stays the same, the stored PDF is true."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.db.models import QuerySet

from training.models import (
    Activity,
    Branding,
    CheckItem,
    Company,
    DebriefAnswer,
    Intervention,
    Participant,
    Period,
    Report,
    SafetyTopic,
    Site,
    StaffMember,
    Table,
    TeamAction,
    Workshop,
    WorkshopTally,
)
from training.models.reports import FINGERPRINT_LENGTH
from training.reports import board_report
from training.scoring.practice import practice_at
from training.services.common.join_link import practice_link

IN_NO_DOCUMENT: dict[type, set[str]] = {
    Site: {"practice_code", "practice_is_on"},
    Workshop: {"address", "spotlight", "is_locked", "message", "room_checked_at", "programme", "needs_day"},
    Activity: {"slide", "status", "started_at", "ended_at"},
    Participant: {
        "device",
        "handover_code",
        "handover_until",
        "claimed_by",
        "connected",
        "is_away",
        "seen_at",
    },
    Table: {"revision", "due_at", "clock_zero", "paused_at", "interrupted_at", "waiting_since"},
}
"""Every other column counts, so a new one cannot be forgotten."""


def fingerprint(report: Report) -> str:
    digest = hashlib.sha256(report.kind.encode())
    for source in _sources(report):
        digest.update(msgspec.json.encode(source, order="sorted"))
    return digest.hexdigest()[:FINGERPRINT_LENGTH]


def is_outdated(report: Report) -> bool:
    return report.status == Report.Status.DONE and report.fingerprint != fingerprint(report)


def adopt_unmarked(folder: Path) -> None:
    """Takes the PDFs of 1.0.0 as true today. At a team-only site they may not be, and are left to go."""
    for report in Report.objects.filter(status=Report.Status.DONE, fingerprint="", site__team_only=False):
        old = folder / Path(report.file.name or "").name
        report.fingerprint = fingerprint(report)
        Report.objects.filter(pk=report.pk).update(fingerprint=report.fingerprint, file=report.stored_name)
        if old.is_file():
            old.replace(folder / report.stored_name)


def _sources(report: Report) -> Iterator[object]:
    yield _rows(Site.objects.filter(pk=report.site_id or 0))
    yield from Branding.objects.values_list("name", "logo_digest")  # With none, older fingerprints hold.
    match subject := report.subject:
        case Workshop():
            yield from _of_workshop(subject.pk, report.kind)
        case StaffMember():
            yield _rows(StaffMember.objects.filter(pk=subject.pk))
            yield _workshops(_held().filter(participants__staff=subject, participants__removed_at=None))
        case Period():
            yield from _of_site(subject.site)
            yield _of_practice(subject)
        case Company():  # Its figures are few, and its rows are a whole company's.
            yield subject.sites and (subject.site.paper, board_report.build(subject))


def _of_workshop(pk: int, kind: str) -> Iterator[object]:
    itself = Workshop.objects.filter(pk=pk)
    yield _workshops(itself)
    yield itself.filter(needs_day=True, ended_at=None).exists()  # It is then printed with no date.
    yield _rows(Activity.objects.filter(workshop=pk))
    if kind in Report.PRINTABLES:
        yield [each.cards for each in itself]
        return
    if kind == Report.Kind.COACHING_SHEETS:
        yield [link.url for each in itself if (link := practice_link(each))]
    yield _rows(Participant.objects.filter(workshop=pk))
    yield _rows(TeamAction.objects.filter(workshop=pk))
    yield _rows(Intervention.objects.filter(workshop=pk, kind=Intervention.Kind.HIDE_WORDS))
    # Until the end, results are marked as partial and say up to when: each move would otherwise undo them.
    if itself.exclude(ended_at=None).exists():
        for model in Table, CheckItem, DebriefAnswer:
            yield _rows(model.objects.filter(activity__workshop=pk))


def _of_site(site: Site) -> Iterator[object]:
    held = _held().filter(site=site)
    yield _workshops(held)
    yield _rows(StaffMember.objects.filter(site=site))
    yield _rows(TeamAction.objects.at([site]))
    for model in Participant, WorkshopTally, SafetyTopic:
        yield _rows(model.objects.filter(workshop__in=held))


def _of_practice(period: Period) -> object:
    """The figures as they are shown, since a year may hold a hundred thousand rounds."""
    done = practice_at(period.site, period.start, period.end)
    return done.people, done.stickiness, done.is_sample, [(one.day, one.people) for one in done.huddles]


def _held() -> QuerySet[Workshop]:
    return Workshop.objects.on_record().exclude(ended_at=None)


def _workshops(workshops: QuerySet[Workshop]) -> list[Any]:
    return _rows(workshops, "trainer__name", "site__name")


def _rows(rows: QuerySet[Any], *related: str) -> list[Any]:
    skipped = IN_NO_DOCUMENT.get(rows.model, set())
    columns = [field.attname for field in rows.model._meta.concrete_fields if field.name not in skipped]
    return list(rows.order_by("pk").values_list(*columns, *related))
