"""Each release's sample backup opens whole. See docs/stable.md."""

import json
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import global_settings
from django.core.management import call_command
from django.db.models import JSONField
from django.test import Client
from markupsafe import escape

from games.registry import GAMES
from tests.builders import PASSWORD, cookie_of, play_until, start_game
from tests.checks import sat_with_deck
from tests.completions import HOME
from tests.live.screens import every_screen
from tests.practice import days_on, practise
from tests.released import figures, freeze, sample_company
from training.models import (
    AccountLink,
    Learner,
    LearningRecord,
    OwnDeck,
    PracticeRound,
    Programme,
    Report,
    Site,
    StaffMember,
    Table,
    TeamAction,
    User,
    Workshop,
)
from training.scoring.history import site_history
from training.services.accounts import company_accounts
from training.services.decks import sheet
from training.services.documents import report_making
from training.services.learning_records import outbox
from training.services.play import recovery, table_moves
from training.services.practice import huddles
from training.services.programmes import rollout
from training.services.room import joining
from training.services.roster import roster_files
from training.services.workshops import lifecycle, tallies

pytestmark = pytest.mark.django_db(transaction=True)

HERE = Path(__file__).parent
RELEASES = sorted(file.parent.name for file in HERE.glob("*/backup.zip"))
UNRELEASED = "unreleased"
after_1_0_0 = pytest.mark.parametrize("release", [*RELEASES[1:], UNRELEASED], indirect=True)
TRENDS_OF_1_0_0 = {
    "team": [[64, 54, 72, 48], [64, 54, 72, 48]],
    "months": [[64, 54, 72, 48]],
    "skills": [
        [79, 54, 92, 7],
        [46, 29, 64, 12],
        [79, 61, 90, 12],
        [75, 52, 89, 8],
        [20, 6, 49, 5],
        [75, 43, 92, 4],
    ],
    "checks": [24, 11, 13],
    "hardest": [
        ["c06", "r32", 2, 2],
        ["c13", "r04", 0, 2],
        ["c14", "r05", 0, 2],
        ["c21", "r06", 0, 3],
        ["c03", "r10", 0, 1],
    ],
    "person": [[58, 40, 74, 12], [58, 40, 74, 12]],
    "own skills": [
        [100, 38, 100, 1],
        [38, 15, 67, 4],
        [50, 20, 80, 3],
        [75, 33, 95, 2],
        [50, 11, 89, 1],
        [100, 38, 100, 1],
    ],
}
"""What the code of 1.0.0 gives for its own backup. Its figures.json has no trends."""


@pytest.fixture(scope="module")
def unreleased(tmp_path_factory):
    return tmp_path_factory.mktemp(UNRELEASED)


@pytest.fixture(params=[*RELEASES, UNRELEASED])
def release(request, settings, tmp_path, unreleased):
    """Its folder, once its backup is restored. Today's sample is tried too, before it is ever frozen."""
    settings.MEDIA_ROOT, settings.PASSWORD_HASHERS = tmp_path, global_settings.PASSWORD_HASHERS
    folder = unreleased if request.param == UNRELEASED else HERE / request.param
    if not (folder / "figures.json").exists():
        assert folder == unreleased
        freeze.write_sample(folder)
    call_command("restore", folder / "backup.zip", "--yes")
    return folder


def signed_in_owner():
    browser, owner = Client(), User.objects.get(role="owner")
    assert browser.post("/sign-in/", {"username": owner.username, "password": PASSWORD}).status_code == 302
    return browser


def test_its_records_read_as_they_did(release):
    said = json.loads((release / "figures.json").read_text("utf-8"))
    ended, browser = Workshop.objects.get(is_sample=True), signed_in_owner()

    pages = [
        *(f"/sites/{ended.site_id}/{page}" for page in ("", "trends/", "people/", "reports/site-report/")),
        *(f"/workshops/{ended.pk}/{page}" for page in ("", "console/", "debrief/", "coaching-sheets/")),
        *(f"/people/{ended.site.staff.first().pk}/{page}" for page in ("", "certificate/")),
        f"/decks/{ended.deck_id}/",
    ]
    for page in pages:
        assert "Sample" in browser.get(page).text, page
    assert all(every_screen(ended))
    assert browser.get(f"/workshops/{ended.pk}/poster.pdf").content.startswith(b"%PDF")

    for _ in ("from the stored tallies", "from the logs"):
        assert figures.cut_to(said, figures.of_everything(browser)) == said
        for workshop in Workshop.objects.exclude(tally=None):
            tallies.record(workshop)

    decks = [sheet.read(file.read_bytes()).deck for file in release.glob("deck.*")]
    assert decks
    assert all(deck == OwnDeck.objects.get().cards for deck in decks)
    roster = roster_files.read_people((release / "roster.csv").read_bytes())
    assert [line.outcome for line in roster_files.compare(ended.site, roster)] == ["same"] * 4


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
def test_its_trends_stay_as_they_were_beside_a_workshop_with_replies(release):
    ended = Workshop.objects.get(is_sample=True)
    for _ in ("from the stored tallies", "from the logs"):
        assert figures.of_the_trends(ended.site) == TRENDS_OF_1_0_0
        [old] = site_history(ended.site).points
        assert not old.own_replies
        tallies.record(ended)

    sat_with_deck(ended.date, replies=True, best=12)

    now = figures.of_the_trends(ended.site)
    assert now["months"] == [*TRENDS_OF_1_0_0["months"], [100, 96, 100, 36]]
    assert now["skills"][::2] == TRENDS_OF_1_0_0["skills"]
    assert site_history(ended.site).points[0] == old


def test_its_games_go_on_from_where_they_stood(release):
    recovery.beat(restarted=True)
    browser = signed_in_owner()
    tables = Table.objects.filter(finished_at=None, activity__workshop__ended_at=None)
    since = [] if release.name == "1.0.0" else ["say_it"]
    assert [table.game_key for table in tables] == ["tipping_point", "ship_show", *since]
    for table in tables:
        workshop, phone = table.activity.workshop, Client()
        person = workshop.attendees.first()
        phone.cookies["tableside_phone"] = cookie_of(person.name)
        assert f'data-table="{table.pk}"' in phone.get(f"/play/{person.key}/").text
        assert workshop.title in phone.get(f"/projector/{workshop.projector_key}/").text
        assert all(every_screen(workshop))

        table_moves.resume(table.pk)
        assert play_until(table).finished_at
        lifecycle.end(workshop)
        assert person.name in browser.get(f"/workshops/{workshop.pk}/debrief/").text


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
def test_a_typed_owner_who_attended_becomes_a_reference(release):
    action = TeamAction.objects.get(workshop__is_sample=True)
    assert (action.owner_participant, action.owner_name) == (action.workshop.attendees.first(), "")


@after_1_0_0
def test_its_company_goes_on_from_where_it_stood(release, settings, pages_for_pdfs):
    browser, quay, programme = signed_in_owner(), Site.named("Sample Quay"), Programme.objects.get()
    pages = [
        *("/sites/", "/programmes/", f"/programmes/{programme.pk}/", "/reports/board-report/", "/accounts/"),
        *(f"/sites/{quay.pk}/{page}" for page in ("", "people/", "practice/")),
        *(f"/people/{member.pk}/" for member in StaffMember.objects.exclude(site__name="Sample Street")),
        *(f"/workshops/{each.pk}/{page}" for each in programme.workshops.all() for page in ("", "console/")),
    ]
    for page in pages:
        assert "Sample" in browser.get(page).text, page

    again = sample_company.import_staff((release / "staff-list.csv").read_bytes())
    assert Counter(line.outcome for line in again.lines if line.entry.row) == {"same": 7, "gone": 1}

    assert company_accounts.user_of(sample_company.IDENTITY).is_limited
    AccountLink.objects.update(expires_at=days_on(1))
    assert "Sample invitee" in Client().get(f"/welcome/{sample_company.INVITATION}/").text

    later = Site.objects.create(name="Sample Arcade", region=programme.region)
    assert rollout.add_missing(programme, Site.objects.all()) == 1
    joining.join(added := later.workshops.get(), "Sample Newcomer", cookie_of("Sample Newcomer"))
    assert play_until(*start_game(added)).finished_at

    queued = Report.objects.get(kind="board_report")
    report_making.make(queued.pk)
    assert programme.title in Report.objects.get(pk=queued.pk).file.read().decode()

    settings.XAPI_HOME, settings.XAPI_URL = HOME, LearningRecord.objects.earliest("pk").sent_to
    outbox.update()
    assert [each.workshop.title for each in outbox.waiting()] == ["Sample workshop that is yet to be sent"]
    LearningRecord.objects.filter(is_withdrawn=False).delete()
    outbox.update()
    said = json.loads((release / "figures.json").read_text("utf-8"))["statements"]
    ids = {str(each.statement_id) for each in LearningRecord.objects.filter(is_withdrawn=False)}
    assert ids == {each["id"] for each in said if "result" in each}, "Or a store would count each one twice"


@after_1_0_0
def test_its_practice_and_huddle_go_on_from_where_they_stood(release):
    begun, phone = PracticeRound.objects.get(is_finished=False), Client()
    site, link = begun.site, f"/practice/{begun.site.practice_code}/"
    Learner.objects.filter(is_shared=False).update(remembered_until=days_on(1))
    phone.cookies["tableside_phone"] = cookie_of("Sample Bea")
    assert "Sample Bea" in phone.get(link).text
    assert phone.post(f"{link}start/").url == f"{link}rounds/{begun.pk}/1/"
    for position, item in list(enumerate(begun.items))[1:]:
        page = phone.post(f"{link}rounds/{begun.pk}/{position}/", {"card": item.options[0]}, follow=True)
        assert page.status_code == 200
    assert PracticeRound.objects.get(pk=begun.pk).is_finished
    assert practise(begun.learner).is_finished

    site.huddles.filter(ended_at=None).update(day=site.today())
    huddle = huddles.under_way(site)
    assert huddles.votes_for(huddle, 0) == {1: 1}
    customer = escape(huddle.deck.customer[huddle.items[0].customer].text["en"])
    assert customer in signed_in_owner().get(f"/huddles/{huddle.pk}/").text
    assert customer in phone.get(f"/huddles/join/{huddle.key}/").text
    huddles.finish(huddle.pk, site.staff.all()[:2])
    assert [each.people for each in site.huddles.all()] == [2, 4]


@pytest.mark.parametrize("release", [UNRELEASED], indirect=True)
def test_todays_sample_has_a_row_in_every_table_and_a_value_in_every_json_column(release):
    """So that a new kind of data is added to the sample before the release that first stores it."""
    models = list(apps.get_app_config("training").get_models(include_auto_created=True))
    assert [model._meta.db_table for model in models if not model._base_manager.exists()] == []
    assert [
        str(field)
        for model in models
        for field in model._meta.concrete_fields
        if isinstance(field, JSONField) and not any(model._base_manager.values_list(field.name, flat=True))
    ] == []
    assert set(Table.objects.values_list("game_key", flat=True)) == set(GAMES)
