"""Reads what a console button posted."""

from collections.abc import Callable

from django.http import QueryDict
from django.shortcuts import get_object_or_404

from training.models import Activity, Table, Workshop
from training.views.access import OfficeRequest

Action = Callable[[OfficeRequest, Workshop], object]


def number(form: QueryDict, name: str) -> int | None:
    text = form.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def activity(workshop: Workshop, form: QueryDict) -> Activity:
    return get_object_or_404(workshop.activities, pk=number(form, "activity"))


def table(workshop: Workshop, form: QueryDict) -> Table:
    return get_object_or_404(activity(workshop, form).tables, number=number(form, "table"))
