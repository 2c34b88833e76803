from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from training.services.backup.archive import BackupError
from training.services.backup.saving import save


class Command(BaseCommand):
    help = "Save all records and PDFs to one file. Tableside can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as tableside.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = save(file)
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {file} ({manifest.summary}).")
