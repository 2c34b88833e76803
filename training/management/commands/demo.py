import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from training.management import storage
from training.models import Report
from training.models.reports import Subject
from training.services.demo import sample_history
from training.services.documents import report_making, report_queue
from training.services.tracker import periods


class Command(BaseCommand):
    help = "Play sample workshops with simulated staff, and write the latest PDFs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the PDFs")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        with storage.writing_data():
            self.play(out)

    def play(self, out: Path) -> None:
        storage.migrate()
        self.stdout.write("Playing a few months of sample workshops with simulated staff…")
        workshop = sample_history.play()
        period = periods.recent(workshop.site)
        wanted: dict[str, Subject] = dict.fromkeys(Report.RESULTS, workshop) | {
            Report.Kind.SITE_REPORT: period
        }
        if workshop.team_only:
            del wanted[Report.Kind.COACHING_SHEETS]
        for kind, subject in wanted.items():
            file = out.expanduser() / f"sample-{kind.replace('_', '-')}.pdf"
            _save(_made(subject, kind), file)
            self.stdout.write(f"Wrote {file}")
        self.stdout.write(f"To browse {workshop.site} and its history, run `tableside serve`.")


def _made(subject: Subject, kind: str) -> Report:
    """Made here, unless the worker of a running server gets to it first."""
    report_queue.request(subject, kind)
    while True:
        report = report_queue.follow(subject, kind) or report_queue.request(subject, kind)
        if report.status == Report.Status.FAILED:
            raise CommandError(report.get_problem_display())
        if not report.is_unfinished:
            return report
        report_making.make(report.pk)
        time.sleep(0.1)


def _save(report: Report, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with report.file.open() as pdf:
            file.write_bytes(pdf.read())
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}. Choose another --out.") from error
