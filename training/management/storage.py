"""Faults of the disk and the database, as one line each."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from config import data_folder
from training.services.backup import archive

logger = logging.getLogger(__name__)


@contextmanager
def writing_data() -> Iterator[None]:
    """Around a command's work on the data folder and the database."""
    data_folder.check_writable(settings.DATA_DIR)
    try:
        with data_folder.writing_to(settings.DATA_DIR):
            yield
    except DatabaseError as error:
        reason = archive.first_line(error)
        place = "DATABASE_URL" if settings.SERVER_MODE else settings.DATA_DIR
        raise CommandError(
            f"The database in {place} cannot be used ({reason}). Check that it has room and is writable."
        ) from error


def migrate() -> None:
    """Brings the database up to this release. A later release's is refused, since this one would harm it."""
    if not _is_current() and archive.last_migration():
        print("Upgrading the data for this release…", file=sys.stderr, flush=True)
    call_command("migrate", interactive=False, verbosity=0)


def wait_until_migrated() -> None:
    """A server's worker starts beside `serve`, and would fail every queued PDF on the old tables."""
    has_said_so = False
    while True:
        try:
            if _is_current():
                return
            if not has_said_so:
                logger.warning("Waiting for `tableside serve` to prepare the database.")
                has_said_so = True
        except OperationalError as error:
            logger.warning("Waiting for the database: %s", error)
        finally:
            connection.close()
        time.sleep(1)


def _is_current() -> bool:
    last = archive.last_migration()
    if last and not archive.is_known(last):
        raise CommandError(
            "The database comes from a newer release. Install that, or restore an older backup."
        )
    return (archive.APP, last) in MigrationLoader(None).graph.leaf_nodes()


def check_encoding() -> None:
    """A database that is already in use gets a warning only, so that an upgrade does not stop it."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding == "UTF8":
        return
    problem = f"The database's encoding is {encoding}, which cannot hold every language."
    remedy = "`createdb --encoding UTF8 --locale C.UTF-8 --template template0`"
    if not connection.introspection.table_names():
        raise CommandError(f"{problem} Make it again with {remedy}.")
    print(f"{problem} Back it up, make it again with {remedy}, and restore.", file=sys.stderr)
