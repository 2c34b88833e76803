import datetime as dt

import pytest
from django.urls import reverse
from django.utils import timezone
from markupsafe import escape

from games.registry import GAMES
from games.tipping_point.settings import Settings
from tests.builders import AWKWARD_NAMES, make_site, make_workshop, start_game
from training import hub
from training.forms.workshops import GameForm
from training.models import Report, Site, User, Workshop
from training.services import workshops

pytestmark = pytest.mark.django_db


@pytest.fixture
def trainer(signed_in):
    return signed_in("trainer")


def session(**settings):
    fields = {"table_size": 4, "minutes": 0} | settings
    return {"game": "tipping_point"} | {f"tipping_point-{name}": value for name, value in fields.items()}


def details():
    return {"title": "Friday rush", "site": make_site().pk, "date": "2026-05-01"}


def test_a_workshop_is_created_with_its_settings(trainer):
    data = details() | session(table_size=5, minutes=30, clock="on", focus_topics=["allergens", "waiting"])
    page = trainer.post(reverse("new_workshop"), data, follow=True).text
    workshop = Workshop.objects.get(title="Friday rush", date="2026-05-01", trainer__role="trainer")
    assert workshop.activities.get().game_settings == Settings(
        table_size=5, minutes=30, fresh_hands=False, clock=True, focus_topics=("allergens", "waiting")
    )
    assert "Focus: Allergens" in page
    assert reverse("console", args=[workshop.pk]) in page
    assert reverse("projector", args=[workshop.projector_key]) in page


@pytest.mark.parametrize(
    "bad",
    [
        session(table_size=9),
        session(minutes="soon"),
        session(focus_topics=["x"]),
        {"game": "chess"},
        {"date": "x"},
    ],
)
def test_bad_input_is_explained_and_loses_nothing(trainer, bad):
    page = trainer.post(reverse("new_workshop"), details() | session() | bad).text
    assert page.count("field-error") == 1
    assert 'value="Friday rush"' in page
    assert not Workshop.objects.exists()


@pytest.mark.parametrize("key", GAMES)
def test_every_setting_of_every_game_is_on_the_form(trainer, key):
    make_site()
    page = trainer.get(reverse("new_workshop")).text
    for field in GameForm(None).settings_forms[key]:
        assert f'name="{field.html_name}"' in page


def test_today_is_the_sites_today(trainer, monkeypatch):
    Site.objects.create(name="Harbour", time_zone="Pacific/Auckland")
    evening = timezone.now().replace(hour=20)
    monkeypatch.setattr(timezone, "now", lambda: evening)
    assert f'value="{evening.date() + dt.timedelta(days=1)}"' in trainer.get(reverse("new_workshop")).text


def test_an_edit_reaches_the_room(trainer, monkeypatch, django_capture_on_commit_callbacks):
    workshop, heard = make_workshop(), []
    monkeypatch.setattr(hub, "listeners", [heard.append])
    with django_capture_on_commit_callbacks(execute=True):
        trainer.post(reverse("edit_workshop", args=[workshop.pk]), details())
    assert Workshop.objects.get().title == "Friday rush"
    assert heard == [hub.RoomChanged(workshop.pk)]


def test_planned_sessions_are_added_changed_and_removed_down_to_one(trainer):
    workshop = make_workshop()
    trainer.post(reverse("new_session", args=[workshop.pk]), session())
    first, second = workshop.activities.all()
    trainer.post(reverse("edit_session", args=[workshop.pk, second.pk]), session(table_size=6))
    for activity in (first, second):
        trainer.post(reverse("remove_session", args=[workshop.pk, activity.pk]))
    assert workshop.activities.get().game_settings.table_size == 6


def test_a_session_in_play_cannot_change(trainer):
    workshop = make_workshop()
    workshops.add_game(workshop, "tipping_point", Settings())
    ids = [workshop.pk, start_game(workshop)[0].activity_id]
    assert (
        "can no longer change" in trainer.post(reverse("edit_session", args=ids), session(table_size=6)).text
    )
    trainer.post(reverse("remove_session", args=ids))
    assert [activity.game_settings for activity in workshop.activities.all()] == [Settings(), Settings()]


def test_an_ended_workshop_takes_no_new_session(trainer):
    workshop = make_workshop()
    Workshop.objects.update(ended_at=timezone.now())
    assert "has ended" in trainer.post(reverse("new_session", args=[workshop.pk]), session()).text
    assert workshop.activities.count() == 1


def test_only_a_workshop_that_nobody_joined_is_deleted(trainer):
    empty, attended = make_workshop(0), make_workshop(1)
    for workshop in (empty, attended):
        trainer.post(reverse("delete_workshop", args=[workshop.pk]))
    assert list(Workshop.objects.all()) == [attended]


def test_names_show_as_typed(trainer):
    page = trainer.get(reverse("workshop", args=[make_workshop(AWKWARD_NAMES).pk])).text
    for name in AWKWARD_NAMES:
        assert f"<bdi>{escape(name)}</bdi>" in page


def test_home_leads_with_the_trainers_own_nearest_workshop(trainer):
    me, site = User.objects.get(), make_site()
    for title, days, owner in [("Stale", -1, me), ("Theirs", 0, None), ("Soon", 2, me), ("Later", 9, me)]:
        date = site.today() + dt.timedelta(days=days)
        workshops.create_workshop(site=site, title=title, date=date, trainer=owner)
    page = trainer.get("/").text
    assert sorted(["Stale", "Theirs", "Soon", "Later"], key=page.index) == [
        "Soon",
        "Stale",
        "Theirs",
        "Later",
    ]


def test_a_managers_home_links_to_their_own_finished_pdfs(signed_in):
    ready, unready, foreign = make_workshop(), make_workshop(), make_workshop(site=make_site("Other"))
    Workshop.objects.update(ended_at=timezone.now())
    for workshop in (ready, foreign):
        workshop.reports.create(kind=Report.Kind.DEBRIEF, status=Report.Status.DONE)
    page = signed_in("manager", ready.site).get("/").text
    linked = [w for w in (ready, unready, foreign) if reverse("debrief_pdf", args=[w.pk]) in page]
    assert linked == [ready]
    assert f'"{reverse("workshop", args=[unready.pk])}"' in page
    assert "Other" not in page


def test_sites_are_added_and_deleted_until_they_have_a_workshop(trainer):
    used = make_workshop().site
    data = {"name": "Quay", "time_zone": "Europe/Lisbon", "paper": "Letter"}
    assert "already exists" in trainer.post(reverse("new_site"), data | {"name": used.name}).text
    trainer.post(reverse("new_site"), data)
    for site in (used, Site.objects.get(**data)):
        trainer.post(reverse("delete_site", args=[site.pk]))
    assert list(Site.objects.all()) == [used]
