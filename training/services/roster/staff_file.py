"""The people in a staff list, whether it is the company's or one site's. It needs no database."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.text import one_line
from training.models.sites import name_key
from training.models.staff import DIRECTORY_ID_LENGTH, LENGTHS
from training.services.roster import names, staff_cells
from training.services.roster.staff_columns import COLUMNS, Layout
from training.sheets.errors import SheetError
from training.sheets.reading import Row, read_grid

MAX_PEOPLE = 5000
NAME_COLUMNS = ("name", "first name", "last name")
_OWN_COLUMNS = (*NAME_COLUMNS, "staff number", "role")
_PLACE_LENGTH = 80


class Person(NamedTuple):
    row: int
    name: str
    number: str
    role: str
    site: str = ""
    region: str = ""
    has_left: bool = False
    directory_id: str = ""
    also_at: tuple[str, ...] = ()
    """The sites of their other jobs."""


class StaffFile:
    def __init__(
        self, data: bytes, encoding: str = "", layout: Layout | None = None, header_row: int | None = None
    ) -> None:
        """A `header_row` of 0 says that there are no headings, and None that they are to be found."""
        self.layout = layout or Layout()
        self.grid = read_grid(data, self.layout.known_columns(), encoding)
        width = max(map(len, self.grid.lines))
        if header_row is not None:
            self.layout.headless_width = 0 if header_row else width
            self.grid = replace(self.grid, header_number=min(header_row, len(self.grid.lines)))
        elif width == self.layout.headless_width and len(self.grid.guess(COLUMNS)) < min(width, 2):
            self.grid = replace(self.grid, header_number=0)
        self.headings = self._headings()
        self.guessed = self.grid.guess(COLUMNS)
        self.places = self._places()
        self.notes: list[str] = []
        """What `people` left out or could not settle."""

    @property
    def has_names(self) -> bool:
        return any(key in self.places for key in NAME_COLUMNS)

    def choose_columns(self, places: dict[str, int]) -> None:
        """Of two that are given one column, the one that is newly so gets it."""
        in_order = sorted(places.items(), key=lambda pair: self.places.get(pair[0]) != pair[1])
        chosen = {place: key for key, place in in_order}
        guessed = {place: key for key, place in self.guessed.items() if key != "directory id"}
        for place, heading in enumerate(self.headings):
            self.layout.columns.pop(heading, None)
            is_twin = heading != one_line(self.grid.header[place])  # Choosing it says which of the two.
            if chosen.get(place) != guessed.get(place) or (is_twin and place in chosen):
                self.layout.columns[heading] = chosen.get(place, "")
        self.places = self._places()

    def choose_status(self, status: str, *, means_left: bool) -> None:
        self.layout.statuses.pop(names.fold(status), None)
        if self._means_left(status) != means_left:
            self.layout.statuses[names.fold(status)] = means_left

    def statuses(self) -> dict[str, bool]:
        """Each that the file uses, and whether it is taken to mean that someone has left."""
        found = dict.fromkeys(self.column(self.places["status"])) if "status" in self.places else {}
        return {status: self._means_left(status) for status in found}

    def column(self, place: int) -> Iterable[str]:
        """The cells under a heading that hold something."""
        lines = self.grid.lines[self.grid.header_number :]
        return filter(None, (one_line(line[place]) for line in lines if place < len(line)))

    def people(self) -> list[Person]:
        self._check_columns()
        self.notes = []
        rows = [row for row in self.grid.rows(self.places, COLUMNS) if self._is_somebody(row)]
        if not rows:
            raise SheetError(_("There is nobody under the headings."))
        dates = staff_cells.LeavingDates([row["leaving date"] for row in rows])
        people = _one_for_each([self._person(row, dates) for row in rows])
        if len(current := [person for person in people if not person.has_left]) > MAX_PEOPLE:
            problem = _("A file holds at most %(most)s people. Split it.") % {"most": MAX_PEOPLE}
            raise SheetError(problem, current[MAX_PEOPLE].row)
        holders: dict[object, Person] = {}
        for person in current:
            for key in filter(all, [(person.number, name_key(person.site) or " "), (person.directory_id,)]):
                if (first := holders.setdefault(key, person)) is not person:
                    problem = _("Row %(row)s has the number %(number)s too. Give each person their own.")
                    where = rows[0].headings.get("staff number")
                    raise SheetError(problem % {"row": first.row, "number": key[0]}, person.row, where)
        return people

    def _headings(self) -> list[str]:
        """No two are alike, since a choice is remembered by its heading."""
        cells = [one_line(cell)[:100] for cell in self.grid.header]
        if not self.grid.header_number:
            return [f"Column {place}" for place in range(1, len(cells) + 1)]
        uses = Counter(cells)
        return [
            cell if cell and uses[cell] == 1 else f"{cell} (column {place})".strip()
            for place, cell in enumerate(cells, 1)
        ]

    def _places(self) -> dict[str, int]:
        chosen = self.layout.columns
        places = {
            key: place
            for key, place in self.guessed.items()
            if key == "directory id" or self.headings[place] not in chosen
        }
        return places | {chosen[each]: place for place, each in enumerate(self.headings) if chosen.get(each)}

    def _check_columns(self) -> None:
        if not self.has_names:
            problem = _("No column is headed “Name”. Put that heading above the names.")
            raise SheetError(problem, self.grid.header_number or None)
        for key in _OWN_COLUMNS:
            if key in self.places and key not in self.layout.columns.values():
                self.grid.check_unique(self.places[key])

    def _means_left(self, status: str) -> bool:
        heading = self.headings[self.places["status"]] if "status" in self.places else ""
        return self.layout.statuses.get(names.fold(status), staff_cells.means_left(status, heading))

    def _is_somebody(self, row: Row) -> bool:
        if not any(row[key] for key in _OWN_COLUMNS):
            return False
        first_cell = next(cell.strip() for cell in self.grid.lines[row.number - 1] if cell.strip())
        if staff_cells.is_footer(" ".join(row[key] for key in NAME_COLUMNS).strip(), first_cell):
            self.notes.append(
                _("Row %(row)s is nobody, so it is left out: “%(text)s”.")
                % {"row": row.number, "text": first_cell[:60]}
            )
            return False
        return True

    def _person(self, row: Row, dates: staff_cells.LeavingDates) -> Person:
        name_column = next(key for key in NAME_COLUMNS if key in row.headings)
        name, is_marked_left = _whole_name(row)
        if not names.is_name(name):
            raise row.error(name_column, _("The name is missing. Fill it in, or delete the row."))
        number = one_line(row["staff number"])
        # An "ID" beside the staff number may only count the rows, so a short one is not used.
        long_ids = [each for each in (row["directory id"], number) if len(each) > LENGTHS["number"]]
        person = Person(
            row=row.number,
            name=name,
            number="" if number in long_ids else number,
            role=one_line(row["role"]),
            site=one_line(row["site"]),
            region=one_line(row["region"]),
            has_left=is_marked_left or self._has_left(row, dates),
            directory_id=one_line(long_ids[0]).casefold() if long_ids else "",
        )
        for column, value, most in (
            (name_column, name, LENGTHS["name"]),
            ("staff number", person.directory_id, DIRECTORY_ID_LENGTH),
            ("role", person.role, LENGTHS["role"]),
            ("site", person.site, _PLACE_LENGTH),
            ("region", person.region, _PLACE_LENGTH),
        ):
            if len(value) > most:
                raise row.error(
                    column, _("That is too long. Use %(most)s letters or fewer.") % {"most": most}
                )
        return person

    def _has_left(self, row: Row, dates: staff_cells.LeavingDates) -> bool:
        status, date = one_line(row["status"]), row["leaving date"]
        if status and self._means_left(status):
            return True
        if not date or status.casefold() in ("active", "activo"):  # Someone rehired keeps their old date.
            return False
        is_past = dates.is_past(date, timezone.localdate())
        if not is_past:
            raise row.error(
                "leaving date", _("“%(text)s” is not a date. Write it as 2026-01-31.") % {"text": date[:60]}
            )
        if len(is_past) > 1:
            note = _("Row %(row)s: %(date)s may be either of two days, so they stay until both have passed.")
            self.notes.append(note % {"row": row.number, "date": date})
        return all(is_past)


def _whole_name(row: Row) -> tuple[str, bool]:
    """And whether a remark beside it says that they have left."""
    name, is_marked_left = staff_cells.split_remark(one_line(row["name"]))
    name = staff_cells.given_name_first(name)
    first, last = row["first name"], f"{row['last name']} {row['second last name']}".strip()
    if not (name and first and last):
        # Beside a "Surname" column, "Name" may hold the whole name or only the rest of it.
        first, last = (
            "" if set(names.words(part)) <= set(names.words(name)) else part for part in (first, last)
        )
        name = one_line(f"{first} {name} {last}")
    return name, is_marked_left


def _one_for_each(jobs: list[Person]) -> list[Person]:
    """Rows with one name and one number are one person, who has left only if they have left every job."""
    people: dict[object, list[Person]] = {}
    for job in jobs:
        known_by = job.directory_id or job.number
        people.setdefault((names.words(job.name), known_by) if known_by else job.row, []).append(job)
    return [_with_every_job(each) for each in people.values()]


def _with_every_job(jobs: list[Person]) -> Person:
    if len(jobs) == 1:
        return jobs[0]
    first, *others = jobs = [job for job in jobs if not job.has_left] or jobs
    spelled = {job.role.casefold(): job.role for job in reversed(jobs)}
    roles = list(dict.fromkeys(spelled[job.role.casefold()] for job in jobs if job.role))
    while len(", ".join(roles)) > LENGTHS["role"]:
        roles.pop()
    also_at = dict.fromkeys(job.site for job in others if job.site not in ("", first.site))
    return first._replace(role=", ".join(roles), also_at=tuple(also_at))
