"""A command that meets the database of another release."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.builders import make_user
from tests.old_database import restore_without_upgrading
from training.models import Report, Site

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_older_one_is_upgraded_in_place_with_its_pdfs(settings, tmp_path, capsys):
    settings.MEDIA_ROOT = tmp_path
    restore_without_upgrading()

    call_command("reset_password", "owner1")
    assert "Upgrading the data" in capsys.readouterr().err
    assert Site.objects.get().practice_code
    assert Report.objects.get(kind="poster").file.read().startswith(b"%PDF")

    call_command("reset_password", "owner1")
    assert not capsys.readouterr().err


def test_a_newer_one_is_refused():
    owner, recorder = make_user("owner"), MigrationRecorder(connection)
    recorder.record_applied("training", "9999_later")
    try:
        with pytest.raises(CommandError, match="newer release"):
            call_command("reset_password", owner.username)
    finally:
        recorder.record_unapplied("training", "9999_later")
    assert not owner.reset_links.exists()
