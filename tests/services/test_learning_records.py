"""What waits for a learning system. tests/server/test_learning_records.py sends it to a real store."""

import datetime as dt
import json
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command

from config import record_store
from tests.builders import make_site, make_workshop
from tests.completions import HOME, catch_up, hire, on_paper, on_phones, switch_on
from tests.practice import learner_at, practise
from training.models import LearningRecord, PracticeRound, Workshop
from training.services.learning_records import outbox, statements
from training.services.learning_records.backlog import backlog
from training.services.practice import phones
from training.services.privacy import erasure, personal_data

GOOD = {"url": "https://lrs.example.com/xapi", "key": "k", "secret": "s", "home": HOME, "since": ""}


@pytest.fixture(autouse=True)
def switched_on(db, settings):
    switch_on(settings, "http://127.0.0.1/never-asked")


def queued():
    outbox.update()
    return sorted(outbox.waiting().values_list("number", flat=True))


def reasons():
    return {group.reason: [person.name for person in group.people] for group in backlog().waiting}


def test_only_real_finished_training_counts():
    ana = hire("Ana Ruiz", "1")
    make_workshop(["Ana Ruiz"])
    for kind in "is_sample", "is_rehearsal":
        Workshop.objects.filter(pk=on_phones("Ana Ruiz").pk).update(**{kind: True})
    catch_up(ana, confirmed=False)
    learner = learner_at(ana.site, ana.name)
    practise(learner)
    phones.confirm(learner, ana)
    catch_up(hire("Ben Ito", "2")).rounds.update(is_sample=True)
    sample = hire("Sample 1", "SAMPLE-001")
    on_paper(sample)
    catch_up(sample)
    assert (queued(), reasons()) == ([], {})
    on_phones("Ana Ruiz")
    assert reasons() == {"queued": ["Ana Ruiz"]}
    assert queued() == queued() == ["1"]


def test_someone_waits_for_a_number_of_their_own(signed_in):
    ana, ben = hire("Ana Ruiz", ""), hire("Ben Ito", "2")
    namesake = hire("<b>Cy</b>", "2", make_site("Other Street"))
    on_paper(ana, ben)
    on_paper(namesake)
    assert (queued(), reasons()) == (
        [],
        {"no_number": ["Ana Ruiz"], "shared_number": ["<b>Cy</b>", "Ben Ito"]},
    )
    page = signed_in("owner").get("/learning-system/").text
    assert all(words in page for words in ("no staff number", "&lt;b&gt;Cy", "Other Street"))
    ana.number, namesake.name = "1", "BEN ITO"
    ana.save()
    namesake.save()
    assert queued() == ["1", "2", "2"]


def test_history_can_be_left_out_without_voiding_any(settings):
    ana = hire("Ana Ruiz", "1")
    for day in 1, 2:
        on_paper(ana, date=dt.date(2026, 3, day))
    assert queued() == ["1", "1"]
    settings.XAPI_SINCE = "2026-03-02"
    on_paper(ana, date=dt.date(2026, 2, 1))
    assert queued() == ["1"]
    assert LearningRecord.objects.filter(is_withdrawn=False).count() == 2


def test_erasure_cancels_what_waits_and_the_export_lists_it():
    ana, ben = hire("Ana Ruiz", "1"), hire("Ben Ito", "2")
    on_paper(ana, ben)
    catch_up(ana)
    assert queued() == ["1", "1", "2"]
    assert len(json.loads(personal_data.export(ana))["learning_system"]) == 2
    erasure.erase(ana)
    assert list(LearningRecord.objects.values_list("number", flat=True)) == queued() == ["2"]


def test_ids_stay_the_same_from_release_to_release():
    day = dt.date(2026, 3, 9)
    workshop = Workshop(pk=7, created_at=dt.datetime(2026, 3, 1, 9, tzinfo=dt.UTC))
    assert [statements.id_for(source, day, "00417", 0) for source in (workshop, PracticeRound(pk=7))] == [
        UUID("e057cdb7-0f88-5cec-b239-42be0e58c486"),
        UUID("7a093776-d6a0-5436-be9c-6d856cd4945d"),
    ]


def test_settings_lead_to_it_or_say_how_to_turn_it_on(settings, signed_in):
    owner = signed_in("owner")
    assert 'href="/learning-system/"' in owner.get("/settings/").text
    settings.XAPI_URL = ""
    page = owner.get("/learning-system/", follow=True).text
    assert "by xAPI. Whoever runs Tableside turns it on" in page
    assert 'href="/learning-system/"' not in page


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("url", "lrs.example.com"),
        ("url", "https://user:hunter2@lrs.example.com"),
        ("url", "https://lrs.example.com:port"),
        ("url", "https://lrs.example.com/x api"),
        ("key", ""),
        ("secret", ""),
        ("home", ""),
        ("since", "31/01/2026"),
    ],
)
def test_a_bad_setting_names_itself_and_stops_serve_and_the_worker(settings, name, value):
    assert record_store.problem(**GOOD) == ""
    settings.XAPI_PROBLEM = record_store.problem(**GOOD | {name: value})
    assert "hunter2" not in settings.XAPI_PROBLEM
    for command in ["serve", "--host", "127.0.0.1", "--port", "0"], ["worker"]:
        with pytest.raises(CommandError, match=f"TABLESIDE_XAPI_{name.upper()}"):
            call_command(*command)
