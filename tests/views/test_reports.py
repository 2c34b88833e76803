import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from tests.builders import make_site, make_workshop


@pytest.fixture
def workshop(db):
    return make_workshop(2)


def finish(workshop, **fields):
    file = ContentFile(b"%PDF of the test", "debrief.pdf")
    return workshop.reports.create(kind="debrief", status="done", file=file, **fields)


def address(route, workshop):
    return reverse(route, args=[workshop.pk])


@pytest.mark.parametrize("route", ["report_panel", "debrief_pdf", "debrief_page"])
def test_only_trainers_and_the_sites_managers_get_in(route, workshop, signed_in, client):
    finish(workshop)
    url = address(route, workshop)
    assert signed_in("trainer").get(url).status_code == 200
    assert signed_in("manager", workshop.site).get(url).status_code == 200
    assert signed_in("manager", make_site("Elsewhere")).get(url).status_code == 404
    assert client.get(url).url.startswith(reverse("login"))


def test_another_sites_manager_cannot_ask_for_a_report(workshop, signed_in):
    stranger = signed_in("manager", make_site("Elsewhere"))
    assert stranger.post(address("report_panel", workshop)).status_code == 404
    assert not workshop.reports.exists()


def test_the_download_is_the_newest_finished_pdf(workshop, signed_in):
    trainer, url = signed_in("trainer"), address("debrief_pdf", workshop)
    assert trainer.get(url).status_code == 404
    finished = finish(workshop)
    workshop.reports.create(kind="debrief")
    response = trainer.get(url)
    assert response.getvalue() == b"%PDF of the test"
    assert response["Content-Disposition"] == 'attachment; filename="debrief-sample-street-2026-03-09.pdf"'
    finished.file.storage.delete(finished.file.name)
    assert trainer.get(url).status_code == 404


def test_the_panel_polls_only_while_a_report_is_unfinished(workshop, signed_in):
    trainer, url = signed_in("trainer"), address("report_panel", workshop)
    assert "hx-trigger" not in trainer.get(url).text
    assert "hx-trigger" in trainer.post(url).text

    workshop.reports.update(status="failed", problem="no_pango")
    failed = trainer.get(url).text
    assert all(words in failed for words in ["install", "Retry", address("debrief_page", workshop)])
    assert "hx-trigger" not in failed
    assert "hx-trigger" in trainer.post(url).text

    finish(workshop, missing_characters="李")
    done = trainer.get(url).text
    assert all(words in done for words in ["Save it now", "Noto Sans CJK", address("debrief_pdf", workshop)])
    assert "hx-trigger" not in done
