import datetime as dt

import pytest
from django.core.management import call_command
from django.utils import timezone
from pypdf import PdfReader

from tests.builders import make_workshop
from training.models import Table, Workshop
from training.services import sample


@pytest.mark.django_db(transaction=True)
def test_the_demo_plays_a_whole_agenda_in_place_of_an_earlier_sample_only(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "STAFF", 4)
    real, earlier = make_workshop(1), make_workshop(1)
    Workshop.objects.filter(pk=earlier.pk).update(is_sample=True)

    call_command("demo", "--out", tmp_path / "new folder")

    workshop = Workshop.objects.get(is_sample=True)
    assert set(Workshop.objects.all()) == {real, workshop}
    tables = Table.objects.exclude(finished_at=None)
    assert [table.game_key for table in tables] == ["tipping_point", "ship_show"]
    assert all(table.finished_at - table.activity.started_at > dt.timedelta(minutes=3) for table in tables)
    assert tables[1].finished_at < workshop.ended_at < timezone.now()
    pages = [page.extract_text() for page in PdfReader(tmp_path / "new folder/sample-debrief.pdf").pages]
    assert "4 people came" in pages[0]
    assert "Ship Show" in pages[0]
    assert all(words in " ".join(pages) for words in ["Before and after", "Second vote", "wrote a plan"])
    assert set(workshop.activities.values_list("status", flat=True)) == {"done"}
    sheets = PdfReader(tmp_path / "new folder/sample-coaching-sheets.pdf").pages
    assert len(sheets) == 4
    assert all("SAMPLE" in page for page in [*pages, *(sheet.extract_text() for sheet in sheets)])
