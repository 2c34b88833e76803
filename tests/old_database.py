"""The database as 1.0.0 left it, before any later command has run."""

from pathlib import Path
from unittest.mock import patch

from django.core.management import call_command

from training.services.backup import restoring

BACKUP = Path(__file__).parent / "released" / "1.0.0" / "backup.zip"


def restore_without_upgrading():
    migrate_to = restoring._migrate_to
    with (
        patch.object(restoring, "_migrate_to", lambda name: name and migrate_to(name)),
        patch.object(restoring.fingerprints, "adopt_unmarked"),
    ):
        call_command("restore", BACKUP, "--yes")
