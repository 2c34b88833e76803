"""A stored PDF is served only while what it was made from is unchanged."""

import datetime as dt
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from games.decks.deck import builtin_deck
from tests.builders import make_site, make_user, make_workshop, play_until, played_workshop, start_game
from tests.checks import check_workshop, run
from training.models import OwnDeck, Report, Site, User, Workshop
from training.reports import documents
from training.services.backup import restoring
from training.services.documents import report_making
from training.services.privacy import erasure
from training.services.roster import linking
from training.services.workshops import lifecycle

RELEASED_BACKUP = Path(__file__).parents[1] / "released" / "1.0.0" / "backup.zip"
PERIOD = "?start=2026-01-01&end=2026-12-31"


@pytest.fixture(autouse=True)
def folder(pages_for_pdfs):
    return pages_for_pdfs


@pytest.fixture
def office(transactional_db, signed_in):
    return signed_in("owner")


def work():
    for report in Report.objects.filter(status="queued"):
        report_making.make(report.pk)


def make(office, panel, kind=None):
    assert office.post(panel, {"kind": kind} if kind else {}).status_code == 200
    work()


def remade(office, address):
    """The text of a PDF that must be refused, and then made again with nobody asking."""
    assert office.get(address).status_code == 302
    work()
    return office.get(address).getvalue().decode()


def ended_with(name):
    workshop = check_workshop([name], "closing_check")
    run(workshop, "closing_check", best=12)
    lifecycle.end(workshop)
    work()
    return workshop


def test_ticking_team_only_takes_a_lone_score_out_of_the_stored_debrief(office, folder):
    address = f"/workshops/{ended_with('Ana').pk}/debrief.pdf"
    assert "12 of 12" in office.get(address).getvalue().decode()
    [old] = folder.iterdir()
    Site.objects.update(team_only=True)
    assert "12 of 12" not in remade(office, address)
    assert [file.name for file in folder.iterdir()] == [Report.objects.get().file.name] != [old.name]


def test_a_certificate_follows_a_title_a_trainer_another_workshop_and_a_link(office):
    member = make_site().staff.create(name="Ana")
    workshop, address = ended_with("Ana"), f"/people/{member.pk}/certificate.pdf"
    make(office, f"/people/{member.pk}/certificate/panel/")
    lifecycle.change(workshop, title="Corrected", trainer=make_user("trainer"))
    assert "Corrected" in remade(office, address)
    assert "Corrected" in remade(office, f"/workshops/{workshop.pk}/debrief.pdf")
    User.objects.update(name="Sample Renamed")
    assert "Sample Renamed" in remade(office, address)
    ended_with("Ana")
    assert "2 customer-service workshops" in remade(office, address)
    linking.link(workshop.attendees.get(), None)
    assert "Corrected" not in remade(office, address)


def test_a_site_report_follows_another_workshop(office):
    reports = f"/sites/{ended_with('Ana').site_id}/reports/"
    make(office, f"{reports}site-report/panel/{PERIOD}")
    ended_with("Bo")
    assert "2 workshops" in remade(office, f"{reports}site-report.pdf{PERIOD}")


def test_printables_follow_the_title_the_agenda_and_the_deck_but_not_the_room(office):
    workshop = make_workshop(3)
    home = f"/workshops/{workshop.pk}/"
    for kind in Report.PRINTABLES:
        make(office, f"{home}printables/panel/", kind)
    start_game(workshop)
    lifecycle.change(workshop, message="Five minutes")
    assert office.get(f"{home}poster.pdf").status_code == 200
    lifecycle.change(workshop, title="Corrected")
    assert "Corrected" in remade(office, f"{home}poster.pdf")
    remade(office, f"{home}run-sheet.pdf")
    lifecycle.add_activity(workshop, "closing_check", 7)
    assert "Closing check" in remade(office, f"{home}run-sheet.pdf")
    deck = OwnDeck(name="Ours")
    deck.store(builtin_deck())
    lifecycle.change(workshop, deck=deck)
    remade(office, f"{home}kit.pdf")
    OwnDeck.objects.update(data=deck.data.replace("caterpillar", "centipede"))
    assert "centipede" in remade(office, f"{home}kit.pdf")


def test_a_poster_has_no_date_until_its_day_is_picked_even_if_that_is_the_deadline(office):
    workshop, deadline = make_workshop(0), dt.date(2099, 3, 4)
    Workshop.objects.update(date=deadline, needs_day=True)
    home = f"/workshops/{workshop.pk}/"
    make(office, f"{home}printables/panel/", "poster")
    assert "Mar 2099" not in office.get(f"{home}poster.pdf").getvalue().decode()
    lifecycle.change(workshop, date=deadline)
    assert remade(office, f"{home}poster.pdf").count("4 Mar 2099") == 2


def test_partial_sheets_outlast_a_move_but_not_the_end(office):
    workshop = make_workshop(3)
    [table], home = start_game(workshop), f"/workshops/{workshop.pk}/"
    make(office, f"{home}debrief/panel/", "coaching_sheets")
    play_until(table)
    assert "partial" in office.get(f"{home}coaching-sheets.pdf")["Content-Disposition"]
    lifecycle.end(workshop)
    assert "<progress" in office.get(f"{home}debrief/panel/").text
    work()
    assert "partial" not in office.get(f"{home}coaching-sheets.pdf")["Content-Disposition"]


def test_a_change_while_the_pdf_is_being_made_has_it_made_again(office, folder, monkeypatch):
    workshop = played_workshop(3)
    lifecycle.end(workshop)

    def edit_meanwhile(*args, **kwargs):
        lifecycle.change(workshop, title="Corrected")
        return documents.Pdf(b"old", "")

    monkeypatch.setattr(documents, "pdf", edit_meanwhile)
    work()
    assert (Report.objects.get().status, list(folder.iterdir())) == ("queued", [])


def test_erasing_leaves_no_pdf_with_the_name_though_nobody_looks_at_it(office, folder):
    member = make_site().staff.create(name="Zelda Sample")
    workshop = ended_with("Zelda Sample")
    make(office, f"/workshops/{workshop.pk}/debrief/panel/", "coaching_sheets")
    make(office, f"/sites/{member.site_id}/reports/site-report/panel/{PERIOD}")
    assert any("Zelda" in file.read_text() for file in folder.iterdir())
    erasure.erase(member)
    work()
    assert [file.name.split("-")[0] for file in folder.iterdir() if "Zelda" not in file.read_text()] == [
        "debrief"
    ]
    assert len(list(folder.iterdir())) == 1


def test_a_restore_killed_at_its_commit_leaves_no_pdf_of_the_old_data(office, folder, monkeypatch):
    (folder / "poster-2.pdf").write_text("Another site’s")
    seen = []
    monkeypatch.setattr(
        connection, "commit", lambda real=connection.commit: (seen.extend(folder.glob("*.pdf")), real())
    )
    restoring.restore(RELEASED_BACKUP, confirm=lambda manifest: None)
    assert seen[-1].name == Report.objects.get(kind="poster").file.name != "poster-2.pdf"
    assert [file.name for file in folder.iterdir()] == [seen[-1].name]


@pytest.mark.parametrize("team_only", [False, True])
def test_an_upgrade_keeps_an_older_pdf_until_a_change_except_at_a_team_only_site(team_only, office, folder):
    Site.objects.create(name="Sample Street", team_only=team_only)
    workshop = played_workshop(3)
    lifecycle.end(workshop)
    report = Report.objects.get()
    Report.objects.update(status="done", file=f"debrief-{report.pk}.pdf")
    (folder / f"debrief-{report.pk}.pdf").write_text("From 1.0.0")
    call_command("migrate", verbosity=0)

    address = f"/workshops/{workshop.pk}/debrief.pdf"
    if not team_only:
        assert office.get(address).getvalue() == b"From 1.0.0"
        lifecycle.change(workshop, date=dt.date(2026, 3, 10))
    assert "Sample workshop" in remade(office, address)
    assert len(list(folder.iterdir())) == 1
