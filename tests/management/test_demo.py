import pytest
from django.core.management import call_command
from pypdf import PdfReader

from tests.builders import make_workshop
from training.models import Table, Workshop


@pytest.mark.django_db(transaction=True)
def test_the_demo_replaces_an_earlier_sample_and_leaves_real_workshops_alone(tmp_path):
    real, earlier = make_workshop(1), make_workshop(1)
    Workshop.objects.filter(pk=earlier.pk).update(is_sample=True)

    call_command("demo", "--out", tmp_path / "new folder")

    sample = Workshop.objects.get(is_sample=True)
    assert set(Workshop.objects.all()) == {real, sample}
    assert sample.participants.count() == 23
    assert sample.ended_at
    assert Table.objects.exclude(finished_at=None).count() == 6
    pages = [page.extract_text() for page in PdfReader(tmp_path / "new folder/sample-debrief.pdf").pages]
    assert "23 people came" in pages[0]
    assert all("SAMPLE" in page for page in pages)
