"""Importing this loads all that `serve` would, and opens no database. Quick starts are forked from it."""

import gc

from django.db.migrations.loader import MigrationLoader
from django.template import engines
from django.urls import reverse

import config.asgi  # noqa: F401
import training.management.commands.serve  # noqa: F401

MigrationLoader(None)
reverse("practice", args=["code"])
templates = engines["jinja2"].env  # type: ignore[attr-defined]
for name in templates.list_templates(extensions=["html"]):
    templates.get_template(name)
gc.freeze()
