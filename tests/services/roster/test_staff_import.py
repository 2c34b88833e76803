"""The company's staff list, month after month. All the people are samples."""

from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from training.models import Region, Site, StaffMember
from training.services.roster import doubts, roster_members, staff_import, transfers
from training.services.roster.doubts import Answer
from training.services.roster.staff_file import StaffFile
from training.services.roster.staff_plan import Plan, Scope

pytestmark = pytest.mark.django_db
HEADINGS = "Name,ID,Site,Status,Region\n"


def people(rows):
    return StaffFile((HEADINGS + rows.replace(";", "\n")).encode()).people()


def company():
    return Scope(Site.objects.all(), adds_sites=True)


def load(rows, answer=None):
    return staff_import.save(company(), people(rows), lambda line: answer or line.doubt.suggested)


def asked(rows, scope=None):
    return {
        line.entry.name: line.doubt.key for line in Plan(scope or company(), people(rows)).lines if line.doubt
    }


def everyone():
    found = StaffMember.objects.order_by("pk")
    return [f"{one.name},{one.number},{one.site}{',left' if one.left_on else ''}" for one in found]


def test_a_first_file_makes_sites_like_the_others_and_adds_no_leaver():
    Site.objects.create(name="Hull", time_zone="Europe/London", paper="Letter", team_only=True)
    load("Ada,1,hull,,North;Bo,2,York,,north;Cy,3,Bath,Left,South")
    assert everyone() == ["Ada,1,Hull", "Bo,2,York"]
    york = Site.objects.get(name="York")
    assert (york.time_zone, york.paper, york.team_only) == ("Europe/London", "Letter", True)
    assert [site.name for site in Region.objects.get().sites.all()] == ["Hull", "York"]
    assert Site.objects.count() == 2


def test_the_next_file_has_a_joiner_a_leaver_a_transfer_and_someone_missing():
    load("Ada,1,Hull;Bo,2,Hull;Cy,3,Hull;Di,4,Bath")
    rows = "Ada,1,York;Bo,2,Hull,Terminated;Ed,5,Hull"
    assert asked(rows) == {"Ada": "transfer", "Cy": "missing", "Di": "site-missing"}
    load(rows)
    assert everyone() == ["Ada,1,York", "Bo,2,Hull,left", "Cy,3,Hull", "Di,4,Bath", "Ed,5,Hull"]
    assert StaffMember.objects.get(name="Ada").former_sites.get().name == "Hull"
    load(rows, Answer.LEFT)
    assert [one.name for one in StaffMember.objects.current()] == ["Ada", "Ed"]
    assert asked("Ada,1,York;Ed,5,Hull;Cy,3,Hull") == {"Cy": "back"}


def test_numbers_are_matched_within_a_site_first():
    load("Ada Bell,1,Hull;Bo Li,1,York")
    assert asked("Ada Bell,1,Hull;Bo Li,1,York;Cy Day,1,Bath") == {}
    assert asked("Ada Bell,1,York") == {"Ada Bell": "maybe-transfer", "Bo Li": "missing"}


def test_a_renumbered_list_gives_nobody_anothers_history():
    load("Ann Bell,1,Hull;Bo Li,2,Hull")
    rows = "Aaron Day,1,Hull;Ann Bell,2,Hull;Bo Li,3,Hull"
    assert asked(rows) == {"Aaron Day": "number-taken", "Ann Bell": "new-number", "Bo Li": "new-number"}
    load(rows)
    assert everyone() == ["Ann Bell,1,Hull", "Bo Li,2,Hull"]
    staff_import.save(company(), people(rows), lambda line: Answer.SAME if line.member else Answer.NEW)
    assert everyone() == ["Ann Bell,2,Hull", "Bo Li,3,Hull", "Aaron Day,1,Hull"]


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ("Ann Cole,417,Hull", "renamed"),
        ("Bo Li,417,Hull", "other-name"),
        ("Ann Bell,9,Hull", "new-number"),
        ("Ann M Bell,,Hull", "like-name"),
        ("Ann Bell,,York", "maybe-transfer"),
        ("Ann M Bell,417,Hull", None),
        ('"BELL, ANN",,Hull', None),
    ],
)
def test_what_is_a_doubt(row, doubt):
    load("Ann Bell,00417,Hull;Cy,2,Hull")
    assert list(asked(f"{row};Cy,2,Hull").values()) == ([doubt] if doubt else [])
    load(f"{row};Cy,2,Hull", Answer.SAME)
    assert StaffMember.objects.count() == 2
    assert "Ann Bell" in StaffMember.objects.earliest("pk").every_name


@pytest.mark.parametrize(
    "rows", ["Sam Lee,1,Hull;Sam Lee,2,Hull", "Sam Lee,,Hull;Sammy Lee,2,Hull", "Sam Lee,1,Hull;S Lee,2,York"]
)
def test_a_merged_duplicate_does_not_come_back(rows):
    load(rows)
    kept, duplicate = StaffMember.objects.order_by("pk")
    roster_members.merge(duplicate, kept)
    assert list(asked(rows).values()) == ["merged"]
    load(rows)
    assert StaffMember.objects.get() == kept


def test_a_name_that_was_mended_by_hand_is_kept():
    load("Robert Day,1,Hull")
    member = StaffMember.objects.get()
    member.name = "Bob Day"
    member.save()
    assert asked("Robert Day,1,Hull") == {"Robert Day": "old-name"}
    load("Robert Day,1,Hull")
    assert everyone() == ["Bob Day,1,Hull"]


def test_a_long_id_tells_namesakes_apart():
    one, other = "a" * 36, "b" * 36
    load(f"Sam Lee,{one},Hull;Sam Lee,{other},Hull")
    load(f"Sam Lee,{other},Hull,Left;Sam Cole,{one},York")
    assert everyone() == ["Sam Cole,,York", "Sam Lee,,Hull,left"]


def test_someone_with_jobs_at_two_sites_stays_where_they_are():
    load("Ada,1,York")
    assert asked("Ada,1,Hull;Ada,1,York") == {}


def test_a_site_that_cannot_see_the_others_does_not_add_someone_who_moved_away():
    load("Ada,1,Hull;Bo,2,York")
    hull, york = Site.objects.all()
    transfers.move(hull.staff.get(), york)
    own = Scope(Site.objects.filter(pk=hull.pk), own=hull)
    assert asked("Ada,1,Hull;Bo,2,Hull", own) == {"Ada": "moved-away"}


def test_a_failure_saves_nothing(monkeypatch):
    def fail(departures):
        raise DatabaseError

    load("Ada,1,Hull")
    monkeypatch.setattr(transfers, "record_departures", fail)
    with pytest.raises(DatabaseError):
        load("Ada,1,York,,North;Bo,2,York")
    assert (everyone(), Site.objects.count(), Region.objects.count()) == (["Ada,1,Hull"], 1, 0)


@pytest.mark.parametrize("seed", range(12))
def test_any_answers_to_any_files_lose_nobody_and_skipping_changes_no_one_in_doubt(seed):
    rng = Random(seed)
    names = ["Ann Bell", "Ann Cole", "Ann M Bell", "Bo Li", "Cy Day"]
    statuses = ["", "", "", "Left"]
    for _month in range(8):
        rows = [
            f"{rng.choice(names)},{rng.choice([number, number, ''])},{site},{rng.choice(statuses)}"
            for site in ("Hull", "York")
            for number in rng.sample(["1", "2", "3", "03"], 3)
        ]
        before = {one.pk: one for one in StaffMember.objects.all()}
        plan = staff_import.save(
            company(), people(";".join(rows)), lambda line: rng.choice(list(line.doubt.answers))
        )
        after = {one.pk: one for one in StaffMember.objects.all()}
        assert len(after) == len(before) + plan.counts()["new"]
        assert all(set(old.every_name) <= set(after[pk].every_name) for pk, old in before.items())
        for line in plan.lines:
            if line.member and line.outcome == "skipped":
                old, new = before[line.member.pk], after[line.member.pk]
                assert (new.name, new.site_id, new.left_on) == (old.name, old.site_id, old.left_on)
                assert new.number == old.number or any(
                    each.doubt and each.entry.number in (old.number, "") for each in plan.lines
                )


def test_every_doubt_is_shown():
    assert {each for each in vars(doubts).values() if isinstance(each, doubts.Doubt)} == set(doubts.IN_ORDER)


@pytest.fixture
def command(tmp_path):
    def run(action, rows, *flags, headings=HEADINGS):
        file, output = tmp_path / "staff.csv", StringIO()
        file.write_text(headings + rows.replace(";", "\n"))
        call_command("roster", action, file, *flags, stdout=output)
        return output.getvalue()

    return run


def test_checking_prints_site_and_status_after_the_old_columns(command):
    assert command("check", "Ada,1,Hull;Bo,2,York,Left").splitlines()[:3] == [
        "Name\tStaff number\tRole\tSite\tStatus",
        "Ada\t1\t\tHull\tcurrent",
        "Bo\t2\t\tYork\tleft",
    ]


def test_unattended_it_skips_and_lists_doubts_and_keeps_the_missing(command):
    load("Ada,1,Hull;Bo,2,Hull;Cy,3,Hull;Di,4,Hull")
    before, rows = everyone(), "Ada,1,York;Zed,2,Hull;Di,4,Hull,Left;Ed,5,Bath"
    dry = command("import", rows, "--dry-run")
    assert (everyone(), Site.objects.count()) == (before, 1)
    printed = command("import", rows)
    assert dry == f"{printed}A dry run: nothing is saved.\n"
    assert printed.splitlines() == [
        "New site: Bath",
        "Skipped row 2: Ada, 1, York. Moved to another site (Ada, 1, Hull).",
        "Skipped row 3: Zed, 2, Hull. The number has another name (Bo, 2, Hull).",
        "Not in the file, and kept: Cy, 3, Hull",
        "New: 1. Changed: 0. Moved: 0. Left: 1. Unchanged: 0. Skipped: 2.",
    ]
    command("import", rows, "--transfers")
    assert everyone() == ["Ada,1,York", "Bo,2,Hull", "Cy,3,Hull", "Di,4,Hull,left", "Ed,5,Bath"]


def test_a_file_without_sites_needs_one_named(command):
    load("Ada,1,Hull;Bo,2,York")
    with pytest.raises(CommandError, match="--site"):
        command("import", "Cy", headings="Name\n")
    command("import", "Cy", "--site", "york", headings="Name\n")
    assert everyone()[-1] == "Cy,,York"


def test_a_file_with_no_names_is_faulted_at_its_headings(tmp_path):
    (tmp_path / "a.csv").write_text("ID,Role\n1,Cook\n")
    with pytest.raises(CommandError, match="Row 1: No column is headed “Name”"):
        call_command("roster", "check", str(tmp_path / "a.csv"))
