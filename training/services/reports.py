"""A report's life: asked for, queued, made, and queued again or failed when it goes quiet."""

import datetime as dt
import errno
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from training.models import Report, Workshop
from training.models.reports import Subject, fields_of
from training.reports import certificate, coaching, debrief, documents, site_report
from training.services import mail, printables
from training.services.invitation import invitation

logger = logging.getLogger(__name__)

MAKE_TASK = "training.make_report"
MAX_ATTEMPTS = 3
PATIENCE = {Report.Status.QUEUED: dt.timedelta(seconds=20), Report.Status.WORKING: dt.timedelta(seconds=60)}
"""How long a report may show no sign of life before it is queued again."""

BUILDERS: dict[str, Callable[..., object]] = {
    Report.Kind.DEBRIEF: debrief.build,
    Report.Kind.COACHING_SHEETS: coaching.build,
    Report.Kind.RUN_SHEET: printables.run_sheet,
    Report.Kind.POSTER: lambda workshop, origin: invitation(origin, workshop.code),
    Report.Kind.KIT: printables.kit,
    Report.Kind.CERTIFICATE: certificate.build,
    Report.Kind.SITE_REPORT: site_report.build,
}
"""Each takes the report's subject. What it returns is `report` in templates/reports/<kind>.html."""


def contents(report: Report) -> object:
    origin = [report.origin] if report.kind == Report.Kind.POSTER else []
    return BUILDERS[report.kind](report.subject, *origin)


def printable_page(subject: Subject, kind: str, origin: str = "") -> str:
    report = Report(kind=kind, origin=origin, **fields_of(subject))
    return documents.page(report, contents(report))


def request_debrief(workshop: Workshop) -> Report:
    return request(workshop, Report.Kind.DEBRIEF)


@transaction.atomic
def request(subject: Subject, kind: str, origin: str = "") -> Report:
    """Queues a report once the caller's transaction commits. A broken queue never raises here."""
    # One that is still waiting has read nothing yet, so it will be as fresh as a new one.
    queued = _about(subject, kind).filter(origin=origin, status=Report.Status.QUEUED)
    if waiting := queued.select_for_update().last():
        return waiting
    report = Report.objects.create(kind=kind, origin=origin, **fields_of(subject))
    transaction.on_commit(partial(_send, report.pk))
    return report


def finished(subject: Subject, kind: str) -> Report | None:
    report = _about(subject, kind).filter(status=Report.Status.DONE).last()
    return None if report and report.is_lost else report


def follow(subject: Subject, kind: str) -> Report | None:
    """The newest of its kind. Whoever watches it keeps it moving, so no one waits on a dead worker."""
    report = _about(subject, kind).last()
    if report and report.is_unfinished and _is_stalled(report):
        _queue_again(report)
        report = _about(subject, kind).last()
    return None if report and report.is_lost else report


def queue_unfinished() -> None:
    """For a worker that is starting: whatever the last one held was lost with it."""
    for report in Report.objects.filter(status__in=Report.UNFINISHED):
        _revive(report)


def remind() -> None:
    """For a worker that is running: finds what an outage made it miss, though nobody is watching."""
    for report in Report.objects.filter(status__in=Report.UNFINISHED):
        if _is_stalled(report):
            _revive(report)


def make(report_id: int) -> None:
    """Makes the PDF in this process. A repeated message does nothing."""
    row = Report.objects.filter(pk=report_id)
    if not _change(row.filter(status=Report.Status.QUEUED), status=Report.Status.WORKING, progress=10):
        return
    try:
        if report := row.first():
            _write(report)
    except documents.PangoMissingError:
        _fail(row, Report.Problem.NO_PANGO)
    except Exception as error:
        if _may_pass(error) and _put_back(row):
            logger.warning("Report %s could not be made, and will be tried again: %s", report_id, error)
        else:
            logger.exception("Report %s could not be made", report_id)
            _fail(row, Report.Problem.ERROR)
    else:
        _announce(row)


def _may_pass(error: Exception) -> bool:
    return isinstance(error, OperationalError) or (isinstance(error, OSError) and error.errno == errno.ENOSPC)


def _put_back(row: QuerySet[Report]) -> int:
    """It sends no message, so the next attempt waits until the report counts as stalled."""
    with_attempts_left = row.filter(attempts__lt=MAX_ATTEMPTS)
    return _change(with_attempts_left, status=Report.Status.QUEUED, progress=0, attempts=F("attempts") + 1)


def _announce(row: QuerySet[Report]) -> None:
    final = row.filter(kind=Report.Kind.DEBRIEF, status=Report.Status.DONE, is_partial=False).first()
    if final and final.workshop:
        try:
            mail.announce_debrief(final.workshop)
        except Exception:
            logger.exception("Report %s is ready, but the managers could not be told", final.pk)


def _write(report: Report) -> None:
    row = Report.objects.filter(pk=report.pk)
    pdf = documents.pdf(report, contents(report), on_progress=lambda percent: _change(row, progress=percent))
    default_storage.delete(report.stored_name)  # An earlier attempt may have got this far.
    name = default_storage.save(report.stored_name, ContentFile(pdf.data))
    ongoing = report.workshop is not None and report.workshop.ended_at is None
    with transaction.atomic():
        if _change(
            row,
            status=Report.Status.DONE,
            progress=100,
            problem="",
            file=name,
            is_partial=report.kind in Report.RESULTS and ongoing,
            missing_characters=pdf.missing_characters,
        ):
            _about(report.subject, report.kind).filter(pk__lt=report.pk).delete()
        else:
            default_storage.delete(name)  # The row was deleted meanwhile, perhaps to erase someone.


def _about(subject: Subject, kind: str) -> QuerySet[Report]:
    return Report.objects.filter(kind=kind, **fields_of(subject))


def _is_stalled(report: Report) -> bool:
    now = timezone.now()
    if now - report.changed_at < PATIENCE[Report.Status(report.status)]:
        return False
    # Waiting in line behind a report that is moving is not a stall.
    recently = now - PATIENCE[Report.Status.WORKING]
    return not Report.objects.filter(status=Report.Status.WORKING, changed_at__gt=recently).exists()


def _revive(report: Report) -> None:
    """One that no worker began has used up no attempt."""
    if report.status == Report.Status.QUEUED:
        _send(report.pk)
    else:
        _queue_again(report)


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
