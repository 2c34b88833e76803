"""A report's life: asked for, queued, made, and queued again or failed when it goes quiet."""

import datetime as dt
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from training.models import Report, Workshop
from training.reports import coaching, debrief, documents
from training.services import printables

logger = logging.getLogger(__name__)

MAKE_TASK = "training.make_report"
MAX_ATTEMPTS = 3
PATIENCE = {Report.Status.QUEUED: dt.timedelta(seconds=20), Report.Status.WORKING: dt.timedelta(seconds=60)}
"""How long a report may show no sign of life before it is queued again."""

BUILDERS: dict[str, Callable[[Report], object]] = {
    Report.Kind.DEBRIEF: lambda report: debrief.build(report.workshop),
    Report.Kind.COACHING_SHEETS: lambda report: coaching.build(report.workshop),
    Report.Kind.RUN_SHEET: lambda report: printables.run_sheet(report.workshop),
    Report.Kind.POSTER: lambda report: printables.poster(report.workshop, report.origin),
    Report.Kind.KIT: lambda report: printables.kit(report.workshop),
}
"""What a builder returns is `report` in templates/reports/<kind>.html."""


def contents(report: Report) -> object:
    return BUILDERS[report.kind](report)


def printable_page(workshop: Workshop, kind: str, origin: str = "") -> str:
    report = Report(workshop=workshop, kind=kind, origin=origin)
    return documents.page(report, contents(report))


def request_debrief(workshop: Workshop) -> Report:
    return request(workshop, Report.Kind.DEBRIEF)


@transaction.atomic
def request(workshop: Workshop, kind: str, origin: str = "") -> Report:
    """Queues a report once the caller's transaction commits. A broken queue never raises here."""
    # One that is still waiting has read nothing yet, so it will be as fresh as a new one.
    queued = workshop.reports.filter(kind=kind, origin=origin, status=Report.Status.QUEUED)
    if waiting := queued.select_for_update().last():
        return waiting
    report = workshop.reports.create(kind=kind, origin=origin)
    transaction.on_commit(partial(_send, report.pk))
    return report


def finished(workshop: Workshop, kind: str) -> Report | None:
    return workshop.reports.filter(kind=kind, status=Report.Status.DONE).last()


def follow(workshop: Workshop, kind: str) -> Report | None:
    """The newest of its kind. Whoever watches it keeps it moving, so no one waits on a dead worker."""
    report = workshop.reports.filter(kind=kind).last()
    if report and report.is_unfinished and _is_stalled(report):
        _queue_again(report)
        return workshop.reports.filter(kind=kind).last()
    return report


def queue_unfinished() -> None:
    """For a worker that is starting: whatever the last one held was lost with it."""
    for report in Report.objects.filter(status__in=Report.UNFINISHED):
        if report.status == Report.Status.QUEUED:
            _send(report.pk)
        else:
            _queue_again(report)


def make(report_id: int) -> None:
    """Makes the PDF in this process. A repeated message does nothing."""
    row = Report.objects.filter(pk=report_id)
    if not _change(row.filter(status=Report.Status.QUEUED), status=Report.Status.WORKING, progress=10):
        return
    try:
        _write(row.select_related("workshop__site").get())
    except documents.PangoMissingError:
        _fail(row, Report.Problem.NO_PANGO)
    except Exception:
        logger.exception("Report %s could not be made", report_id)
        _fail(row, Report.Problem.ERROR)


def _write(report: Report) -> None:
    row = Report.objects.filter(pk=report.pk)
    pdf = documents.pdf(report, contents(report), on_progress=lambda percent: _change(row, progress=percent))
    report.file.save(f"{report.kind}-{report.pk}.pdf", ContentFile(pdf.data), save=False)
    with transaction.atomic():
        _change(
            row,
            status=Report.Status.DONE,
            progress=100,
            problem="",
            file=report.file.name,
            is_partial=report.kind in Report.RESULTS and report.workshop.ended_at is None,
            missing_characters=pdf.missing_characters,
        )
        report.workshop.reports.filter(kind=report.kind, pk__lt=report.pk).delete()


def _is_stalled(report: Report) -> bool:
    now = timezone.now()
    if now - report.changed_at < PATIENCE[Report.Status(report.status)]:
        return False
    # Waiting in line behind a report that is moving is not a stall.
    recently = now - PATIENCE[Report.Status.WORKING]
    return not Report.objects.filter(status=Report.Status.WORKING, changed_at__gt=recently).exists()


def _queue_again(report: Report) -> None:
    # Of several watchers who saw the same silence, only the first acts.
    unchanged = Report.objects.filter(pk=report.pk, changed_at=report.changed_at)
    if report.attempts >= MAX_ATTEMPTS:
        _fail(unchanged, Report.Problem.NO_WORKER)
    elif _change(unchanged, status=Report.Status.QUEUED, progress=0, attempts=report.attempts + 1):
        _send(report.pk)


def _send(report_id: int) -> None:
    from config.celery import app  # Slow to import, and no part of a live game.

    try:
        app.send_task(MAKE_TASK, [report_id])
    except Exception as error:
        logger.warning("Report %s could not be queued, and will be tried again: %s", report_id, error)


def _fail(rows: QuerySet[Report], problem: Report.Problem) -> None:
    _change(rows, status=Report.Status.FAILED, problem=problem)


def _change(rows: QuerySet[Report], **fields: Any) -> int:
    return rows.update(changed_at=timezone.now(), **fields)
