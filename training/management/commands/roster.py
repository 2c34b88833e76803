from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from training.management import storage
from training.models import Site
from training.services.roster import doubts, staff_columns, staff_import
from training.services.roster.doubts import Answer
from training.services.roster.staff_file import StaffFile
from training.services.roster.staff_lines import Line
from training.services.roster.staff_plan import Plan, Scope
from training.sheets import encodings
from training.sheets.errors import SheetError
from training.sheets.limits import MAX_BYTES


class Command(BaseCommand):
    help = "Check a staff list in CSV or XLSX, or import it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["check", "import"])
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--encoding", choices=encodings.CHOICES, default="", help="of a CSV whose letters come out wrong"
        )
        importing = parser.add_argument_group("for import")
        importing.add_argument(
            "--dry-run", action="store_true", help="say what it would do, and save nothing"
        )
        importing.add_argument("--site", metavar="NAME", help="the file is this site's own list")
        importing.add_argument(
            "--transfers", action="store_true", help="move those whose number and name match at another site"
        )

    def handle(
        self, *args: Any, file: Path, encoding: str = "", action: str = "check", **options: Any
    ) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        given = {name: options[name] for name in ("dry_run", "site", "transfers") if options.get(name)}
        try:
            if action == "import":
                with storage.writing_data():
                    self.import_people(data, encoding, **given)
            elif given:
                raise CommandError("--dry-run, --site and --transfers are for `roster import`.")
            else:
                self.print_people(StaffFile(data, encoding))
        except SheetError as error:
            raise CommandError(str(error)) from error

    def print_people(self, file: StaffFile) -> None:
        people = file.people()
        self.stdout.write("Name\tStaff number\tRole\tSite\tStatus")
        for one in people:
            status = "left" if one.has_left else "current"
            self.stdout.write(f"{one.name}\t{one.number}\t{one.role}\t{one.site}\t{status}")
        self.stdout.write(f"\nPeople read: {len(people)}")
        for note in file.notes:
            self.stderr.write(note)

    def import_people(
        self, data: bytes, encoding: str, *, dry_run: bool = False, site: str = "", transfers: bool = False
    ) -> None:
        def answer(line: Line) -> Answer:
            return Answer.SAME if transfers and line.doubt is doubts.TRANSFER else Answer.SKIP

        storage.migrate()
        scope = _scope(site)
        file = StaffFile(data, encoding, staff_columns.remembered(scope.key))
        people = file.people()
        with transaction.atomic():
            plan = staff_import.save(scope, people, answer, layout=file.layout)
            if all(line.site is None for line in plan.lines):
                raise CommandError(
                    "No row is for a site of this import. Name the site with --site, "
                    "or import the file once in a browser to say which column and site is which."
                )
            transaction.set_rollback(dry_run)
        for text in (*file.notes, *_report(plan), *(["A dry run: nothing is saved."] if dry_run else [])):
            self.stdout.write(text)


def _scope(site_name: str) -> Scope:
    if not site_name:
        return Scope(Site.objects.all(), adds_sites=True)
    if site := Site.named(site_name):
        return Scope(Site.objects.all(), own=site, key=f"site:{site.pk}")
    raise CommandError(f"No site is called {site_name!r}.")


def _report(plan: Plan) -> list[str]:
    lines = [f"New site: {site.name}" for site in plan.added_sites]
    for line in plan.lines:
        entry = line.entry
        who = ", ".join(filter(None, [entry.name, entry.number, line.site.name if line.site else entry.site]))
        if line.doubt is doubts.MISSING:
            lines.append(f"Not in the file, and kept: {who}")
        elif entry.row and line.doubt and line.outcome == "skipped":
            known = line.member or line.other
            had = ", ".join(filter(None, [known.name, known.number, known.site.name])) if known else ""
            lines.append(f"Skipped row {entry.row}: {who}. {line.doubt.title}{f' ({had})' if had else ''}.")
        elif line.repeats_row:
            lines.append(f"Skipped row {entry.row}: {who}. It repeats row {line.repeats_row}.")
        elif line.site is None and not plan.scope.own and not entry.has_left:
            lines.append(f"Skipped row {entry.row}: {who}. It names no site.")
    counts = plan.counts()
    skipped = counts["skipped"] + counts["repeated"] + counts["elsewhere"]
    return [
        *lines,
        f"New: {counts['new']}. Changed: {counts['changed']}. Moved: {counts['moved']}. "
        f"Left: {counts['left']}. Unchanged: {counts['same'] + counts['gone']}. Skipped: {skipped}.",
    ]
