"""Kept for programs written against 1.0.0. It runs today's importer, and settles doubts as 1.0.0 did."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from training.models import Site
from training.services.roster import doubts, staff_import
from training.services.roster.doubts import Answer
from training.services.roster.staff_file import Person, StaffFile
from training.services.roster.staff_lines import Line
from training.services.roster.staff_plan import Plan, Scope
from training.sheets.errors import SheetError


class Entry(NamedTuple):
    row: int
    name: str
    number: str
    role: str


def read_people(data: bytes, encoding: str = "") -> list[Entry]:
    file = StaffFile(data, encoding)
    if not file.has_names:  # 1.0.0 put this fault at the first person, in the column "name".
        raise SheetError(_("Head the column of names “Name”."), file.grid.header_number + 1, "name")
    for key in "site", "region", "status", "leaving date":
        file.places.pop(key, None)
    return [Entry(*person[:4]) for person in file.people()]


def compare(site: Site, entries: Sequence[Entry]) -> list[Line]:
    lines = Plan(_scope(site), [Person(*entry) for entry in entries]).lines[: len(entries)]
    for line in lines:
        if line.doubt:
            line.answer = _answer(line)
    return lines


def save(site: Site, entries: Sequence[Entry]) -> list[Line]:
    return staff_import.save(_scope(site), [Person(*entry) for entry in entries], _answer).lines[
        : len(entries)
    ]


def _scope(site: Site) -> Scope:
    return Scope(Site.objects.filter(pk=site.pk), own=site)


def _answer(line: Line) -> Answer:
    assert line.doubt
    if line.doubt is doubts.NAMESAKES:
        problem = _("Several people on the roster are called %(name)s. Tell them apart by staff number.")
        raise SheetError(problem % {"name": line.entry.name}, line.entry.row, "name")
    if line.doubt in (doubts.RENAMED, doubts.OTHER_NAME, doubts.OLD_NAME):
        return Answer.SAME
    return Answer.NEW if line.doubt in (doubts.NEW_NUMBER, doubts.LIKE_NAME) else line.doubt.suggested
