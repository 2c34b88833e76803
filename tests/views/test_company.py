"""The overview, the board's report and the completion file."""

import csv
import io
import re

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from bench import crowd
from tests.builders import make_site, make_user
from tests.practice import learner_at, practise
from tests.programmes import hold, in_days, make_company, plan
from tests.reports.reading import read, texts
from training.models import Company, Learner, PracticeRound, Region, Report, Site, StaffMember, TeamAction
from training.models.reports import fields_of
from training.reports import board_report, documents
from training.scoring.coverage import coverage
from training.scoring.overview import Counts, overview
from training.scoring.practice import practice_lately
from training.services.documents import report_making
from training.services.tracker import follow_up
from training.services.workshops import lifecycle

pytestmark = pytest.mark.django_db


@pytest.fixture
def sites():
    return make_company()


@pytest.fixture
def owner(signed_in, sites):
    return signed_in("owner")


@pytest.fixture
def programme(owner):
    return plan(owner)


def everything(programme=None):
    return Company.of(Site.objects.all(), programme=programme)


def listed(browser, query=""):
    return re.findall(r'class="site"[^>]*><bdi translate=no>([^<]+)', browser.get(f"/sites/{query}").text)


def catch_up(member):
    learner = learner_at(member.site, member.name)
    Learner.objects.filter(pk=learner.pk).update(staff=member, is_confirmed=True)
    practise(learner)
    learner.rounds.update(is_catch_up=True)


def remember(site, people, tests, day=-1):
    for member in site.staff.all()[:people]:
        dealt = practise(learner_at(site, member.name))
        PracticeRound.objects.filter(pk=dealt.pk).update(
            memory_tests=tests, remembered=tests - 1, day=in_days(day)
        )


def test_the_order_follows_who_is_trained_and_never_the_score(owner, sites, programme):
    quay, dock, _arcade = sites
    hold(programme.workshops.get(site=quay), people=3, after=6)
    hold(programme.workshops.get(site=dock), people=4, after=0)
    make_site("Bare")
    assert listed(owner) == ["Arcade", "Bare", "Quay", "Dock"]
    assert listed(owner, "?order=name") == ["Arcade", "Bare", "Dock", "Quay"]
    assert listed(owner, f"?region={quay.region_id}") == ["Quay", "Dock"]
    assert listed(owner, "?q=+qUA") == ["Quay"]


def test_pages_keep_the_filter_and_the_totals(owner, sites):
    for number in range(30):
        sites[0].region.sites.create(name=f"Sample {number:02}")
    page = owner.get(f"/sites/?region={sites[0].region_id}").text
    onward = re.search(r'href="([^"]+)">Next', page)[1].replace("&amp;", "&")
    assert len(listed(owner, onward)) == 32 - 25
    assert "of 32" in owner.get(f"/sites/{onward}").text


def test_each_row_agrees_with_its_sites_own_page():
    trainer = make_user("trainer")
    sites = [crowd.add_site(f"Sample {n}", 30, 14, 3, trainer) for n in range(3)]
    Site.objects.filter(pk=sites[1].pk).update(refresher_months=1, time_zone="Pacific/Kiritimati")
    for site in sites:
        crowd.add_practice(site, 6, every=2)
    rows = overview(everything()).rows
    assert len(rows) == 3
    for row in rows:
        site, counts = row.site, row.counts
        to_do, covered = follow_up.to_do([site])[0], coverage([site])[site.pk]
        assert (counts.done, counts.staff) == (len(covered.trained), covered.total)
        assert counts.practised == len(practice_lately(site).practised) > 0
        assert counts.safety_topics == len(to_do.safety) > 0
        assert counts.overdue_actions == sum(each.due < site.today() for each in to_do.actions) > 0


def test_leavers_drop_out_transfers_keep_their_attendance_and_a_catch_up_stands_apart(sites, programme):
    quay, dock, _arcade = sites
    workshop = hold(programme.workshops.get(site=quay), before=99, after=99)
    TeamAction.objects.create(workshop=workshop, text="Greet", due=in_days(-1))
    StaffMember.objects.filter(name="Ana Quay").update(left_on=in_days(0))
    StaffMember.objects.filter(name="Ben Quay").update(site=dock)
    catch_up(quay.staff.get(name="Di Quay"))
    for company in everything(), everything(programme):
        counts = {row.site.name: row.counts for row in overview(company).rows}
        assert counts["Quay"] == Counts(staff=2, done=1, caught_up=1, practised=1, overdue_actions=1)
        assert counts["Dock"] == Counts(staff=5, done=1)


def test_the_completion_file_has_everyone_by_number(owner, sites, programme):
    quay, dock, _arcade = sites
    hold(programme.workshops.get(site=quay), people=2)
    lifecycle.change(hold(plan(owner, title="Older").workshops.get(site=dock), people=1), date=in_days(-400))
    StaffMember.objects.filter(name="Cy Quay").update(left_on=in_days(0), name="=1+1")
    catch_up(quay.staff.get(name="Di Quay"))

    def rows(query=""):
        text = owner.get(f"/reports/completions.csv{query}").content.decode("utf-8-sig")
        columns = "Staff number", "Status", "Training", "Last attended", "Caught up alone"
        return [tuple(row[each] for each in columns) for row in csv.DictReader(io.StringIO(text))]

    today = str(in_days(0))
    assert rows()[1:5] == [
        ("99", "current", "Up to date", today, ""),
        ("100", "left", "Not due", "", ""),
        ("101", "current", "Never attended", "", today),
        ("108", "current", "Due", str(in_days(-400)), ""),
    ]
    in_programme = [row[2] for row in rows(f"?programme={programme.pk}")]
    assert in_programme == ["Attended", "Attended", "Not due", *["Not attended"] * 9]
    assert len(rows(f"?region={quay.region_id}")) == 8
    sheet = load_workbook(io.BytesIO(owner.get("/reports/completions.xlsx").content)).active
    assert [(cell.value, cell.data_type) for cell in sheet[4][:2]] == [("100", "s"), ("=1+1", "s")]


def test_a_manager_gets_only_their_own_sites(signed_in, sites, programme):
    manager = signed_in("manager", *sites[:2])
    assert listed(manager) == ["Dock", "Quay"]
    assert "Arcade" not in manager.get("/reports/completions.csv").text
    assert "2 sites" in manager.get("/reports/board-report/").text
    for address in "/sites/", "/reports/", "/reports/completions.csv", "/reports/board-report/":
        assert manager.get(f"{address}?region={sites[2].region_id}").status_code == 404
        assert manager.get(f"{address}?region=x").status_code == 404


def test_a_small_team_only_group_is_in_no_pooled_figure(sites, programme):
    quay, dock, _arcade = sites
    hold(programme.workshops.get(site=quay), people=4)
    remember(quay, people=3, tests=20)
    alone = board_report.build(everything())
    dock.team_only = True
    dock.save()
    hold(programme.workshops.get(site=dock), people=2, after=0)
    remember(dock, people=2, tests=5)
    for _promise_outlasts_the_setting in range(2):
        report = board_report.build(everything())
        assert (report.before_after, report.stickiness) == (alone.before_after, alone.stickiness)
        assert (report.hardest, report.total.safety_topics) == (alone.hardest, alone.total.safety_topics)
        Site.objects.update(team_only=False)
    assert (report.total.done, report.before_after.people, report.stickiness.score.choices) == (6, 4, 60)


def test_one_persons_pair_of_checks_in_a_team_only_room_is_not_pooled(sites, programme):
    hold(programme.workshops.get(site=sites[0]))
    tally = hold(programme.workshops.get(site=sites[1])).tally
    tally.pairs = tally.pairs[:1]
    tally.save()
    assert board_report.build(everything()).before_after.people == 4
    Site.objects.update(team_only=True)
    assert board_report.build(everything()).before_after.people == 3


def test_thin_evidence_gets_counts_and_no_percentage(owner, sites, programme):
    assert "Not measured" in owner.get("/reports/board-report/").text
    hold(programme.workshops.get(site=sites[0]), before=3, after=3)
    remember(sites[0], people=2, tests=3)
    page = owner.get("/reports/board-report/").text
    assert "Too few to tell" in page
    assert "4 of 6 tries. That is too few to judge by" in page
    assert re.findall(r'class="figure">([^<]+)', page) == ["25%"]


def test_the_stored_pdf_goes_when_a_figure_changes(owner, signed_in, sites, programme, pages_for_pdfs):
    def make():
        report_making.make(Report.objects.get(kind="board_report").pk)
        return owner.get("/reports/board-report.pdf").text

    owner.post(reverse("board_report_panel"))
    assert "0 of 12" in make()
    assert signed_in("manager", sites[0]).get("/reports/board-report.pdf").status_code == 302
    remember(sites[0], people=1, tests=1, day=0)
    assert owner.get("/reports/board-report.pdf").status_code == 200
    hold(programme.workshops.get(site=sites[0]))
    assert owner.get("/reports/board-report.pdf").status_code == 302
    assert "3 of 12" in make()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_fullest_report_is_one_page(paper):
    trainer = make_user("trainer")
    for number in range(8):
        site = crowd.add_site(f"Sample {number}", 12, 4, 6, trainer, with_deck=False)
        Region.objects.create(name=f"Sample region {number} " + "far away " * 7).sites.add(site)
        crowd.add_practice(site, 8, every=2)
    make_site("Bare")
    Site.objects.update(paper=paper)
    company = everything()
    pdf = documents.pdf(
        Report(kind="board_report", **fields_of(company)), board_report.build(company), lambda percent: None
    )
    [page] = texts(read(pdf))
    for words in "SAMPLE", "That is a gain", "Guessing would get 33%", "hardest customers", "model-labelled":
        assert words in page
