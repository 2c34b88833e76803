"""Writes a backup while the app runs."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import DatabaseError, OperationalError, connection
from django.db.models import FileField, Model
from django.utils import timezone

from training.services.backup import archive, scratch
from training.services.backup.archive import BackupError, Manifest, SavedTable

UNFINISHED = "tableside-unfinished-backup-"
# Not `atomic`: on SQLite it takes the write lock, and on PostgreSQL each query would see later commits.
BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def save(file: Path) -> Manifest:
    try:
        if file.exists() and not _may_replace(file):
            raise BackupError(f"{file} exists and is not a backup. Choose another name.")
        for left in file.parent.glob(".tableside-????????.part"):  # As 1.0.0 left them, when killed.
            with suppress(OSError):
                left.unlink()
        with (
            scratch.folder(file.parent, UNFINISHED) as folder,
            _replacing(file, folder / "backup.part") as draft,
            ZipFile(draft, "w", ZIP_DEFLATED) as zipped,
            _readable_database(folder),
            _snapshot(),
        ):
            return _write(zipped)
    except OSError as error:
        raise BackupError(f"Cannot write {file}: {error.strerror}.") from error
    except DatabaseError as error:
        raise BackupError(f"Cannot read the database: {archive.first_line(error)}") from error


def _may_replace(file: Path) -> bool:
    """An empty file or an earlier backup. A spreadsheet is a zip too."""
    if not file.is_file() or not is_zipfile(file):
        return file.is_file() and not file.stat().st_size
    with ZipFile(file) as zipped:
        return archive.rows_entry(f"{archive.APP}_workshop") in zipped.namelist()


@contextmanager
def _replacing(file: Path, part: Path) -> Iterator[IO[bytes]]:
    """A file for its owner only, which gets its name once it is whole and on the disk."""
    part.touch(mode=0o600)
    with part.open("wb") as draft:
        yield draft
        draft.flush()
        os.fsync(draft.fileno())
    part.replace(file)


@contextmanager
def _readable_database(folder: Path) -> Iterator[None]:
    """SQLite writes beside a database even to read it. Where it cannot, a copy in `folder` is read."""
    name = connection.settings_dict["NAME"]
    try:
        connection.introspection.table_names()
    except OperationalError:
        if connection.vendor != "sqlite" or not Path(name).exists():
            raise
        connection.close()
        connection.settings_dict["NAME"] = _copy_database(Path(name), folder)
    try:
        yield
    finally:
        if connection.settings_dict["NAME"] != name:
            connection.close()
            connection.settings_dict["NAME"] = name


def _copy_database(database: Path, folder: Path) -> Path:
    def changed_at() -> dict[Path, int]:
        files = (database, database.with_name(f"{database.name}-wal"))
        return {file: file.stat().st_mtime_ns for file in files if file.exists()}

    before = changed_at()
    for file in before:
        if not os.access(file, os.R_OK):
            raise BackupError(f"Cannot read {file}. Run this as the user that runs Tableside.")
        shutil.copyfile(file, folder / file.name)
    if changed_at() != before:
        raise BackupError("The database changed while it was copied. Stop Tableside, then back it up.")
    return folder / database.name


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(zipped: ZipFile) -> Manifest:
    migration = _current_migration()
    models = archive.models_at(migration)
    manifest = Manifest(
        format=archive.FORMAT,
        format_version=archive.FORMAT_VERSION,
        made_at=timezone.now().isoformat(timespec="seconds"),
        migration=migration,
        # PDFs go first, as files are outside the snapshot.
        pdfs=[name for name in _pdf_names(models) if _write_pdf(zipped, name)],
        tables={table: _write_rows(zipped, model) for table, model in models.items()},
    )
    zipped.writestr(archive.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _current_migration() -> str:
    if not (migration := archive.last_migration()):
        raise BackupError(
            f"There is nothing to back up. Check TABLESIDE_DATA_DIR ({settings.DATA_DIR}) and DATABASE_URL."
        )
    if not archive.is_known(migration):
        raise BackupError("The database comes from a newer release. Upgrade Tableside, then back it up.")
    return migration


def _pdf_names(models: dict[str, type[Model]]) -> list[str]:
    names = {
        name
        for model in models.values()
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.name, flat=True)
    }
    return sorted(filter(None, names))


def _write_pdf(zipped: ZipFile, name: str) -> bool:
    try:
        pdf = default_storage.open(name)
    except FileNotFoundError:
        return False  # Replaced or erased since the snapshot. The app makes a lost report again on request.
    with pdf, zipped.open(archive.pdf_entry(name), "w") as entry:
        shutil.copyfileobj(pdf, entry)
    return True


def _write_rows(zipped: ZipFile, model: type[Model]) -> SavedTable:
    fields = archive.fields_by_column(model)
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields.values()))
    saved = SavedTable(columns=list(fields), rows=0)
    with zipped.open(archive.rows_entry(model._meta.db_table), "w", force_zip64=True) as entry:
        for row in rows.iterator(archive.BATCH_ROWS):
            entry.write(msgspec.json.encode(row) + b"\n")
            saved.rows += 1
    return saved
