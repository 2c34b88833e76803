"""What a backup holds: a manifest, one file of JSON lines for each table, and the PDFs."""

import re
from typing import Any
from zipfile import ZipFile

import msgspec
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

APP = "training"
FORMAT = "tableside-backup"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BATCH_ROWS = 100
PDF_NAME = re.compile(r"\w[\w.-]*\.pdf", re.ASCII)


class BackupError(Exception):
    """One line that says what happened and what to do."""


class Header(msgspec.Struct):
    """The part of a manifest that no later format may change."""

    format: str
    format_version: int


class SavedTable(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(Header):
    made_at: str
    migration: str
    tables: dict[str, SavedTable]
    pdfs: list[str]

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"rows: {rows:,}, PDFs: {len(self.pdfs):,}"


def rows_entry(table: str) -> str:
    return f"rows/{table}.jsonl"


def pdf_entry(name: str) -> str:
    return f"pdfs/{name}"


def last_migration() -> str:
    """The latest of ours that the database has had. Empty for a new database."""
    return max(
        (name for app, name in MigrationRecorder(connection).applied_migrations() if app == APP), default=""
    )


def is_known(migration: str) -> bool:
    return (APP, migration) in MigrationLoader(None).graph.nodes


def models_at(migration: str) -> dict[str, type[Model]]:
    """The models as they were at a migration, by table."""
    apps = MigrationLoader(None).project_state((APP, migration)).apps
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models}


def fields_by_column(model: type[Model]) -> dict[str, Any]:
    return {str(field.column): field for field in model._meta.concrete_fields}


def existing_tables() -> list[str]:
    """Ours, whichever release made them."""
    return [name for name in connection.introspection.table_names() if name.startswith(f"{APP}_")]


def read_manifest(archive: ZipFile) -> Manifest:
    text = archive.read(MANIFEST)
    header = msgspec.json.decode(text, type=Header)
    if header.format != FORMAT:
        raise ValueError(header.format)
    if header.format_version <= FORMAT_VERSION:
        manifest = msgspec.json.decode(text, type=Manifest)
        if is_known(manifest.migration):
            return manifest
    raise BackupError(f"{archive.filename} comes from a newer release. Upgrade Tableside, then restore it.")


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
