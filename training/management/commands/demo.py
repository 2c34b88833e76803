import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from training.models import Report, Workshop
from training.services import reports, sample


class Command(BaseCommand):
    help = "Play a sample workshop with simulated staff, and write its PDFs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the PDFs")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Playing a sample workshop with {sample.STAFF} simulated staff…")
        workshop = sample.play_workshop()
        for kind in Report.RESULTS:
            file = out.expanduser() / f"sample-{kind.replace('_', '-')}.pdf"
            _save(_made(workshop, kind), file)
            self.stdout.write(f"Wrote {file}")
        self.stdout.write(f"To browse the workshop at {sample.SITE}, run `tableside serve`.")


def _made(workshop: Workshop, kind: str) -> Report:
    """Made here, unless the worker of a running server gets to it first."""
    while True:
        report = reports.follow(workshop, kind) or reports.request(workshop, kind)
        if report.status == Report.Status.FAILED:
            raise CommandError(report.get_problem_display())
        if not report.is_unfinished:
            return report
        reports.make(report.pk)
        time.sleep(0.1)


def _save(report: Report, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with report.file.open() as pdf:
            file.write_bytes(pdf.read())
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}. Choose another --out.") from error
