"""The one template environment, for pages, live fragments and reports."""

import datetime as dt
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
import msgspec
from babel.dates import format_date, format_time
from babel.lists import format_list
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from markupsafe import Markup, escape

from games.core.text import in_language


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = jinja2.Environment(extensions=["jinja2.ext.i18n"], **options)
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(static=cache(static), url=url, language=language)
    env.filters.update(say=say, bdi=bdi, when=when, listed=listed, json=as_json)
    env.tests.update(contains=operator.contains)
    return env


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def say(text: Mapping[str, str]) -> str:
    """Card or product text in the reader's language."""
    return in_language(text, language())


def bdi(name: str) -> Markup:
    """Keeps a right-to-left name from reordering the sentence around it."""
    return Markup(f"<bdi>{escape(name)}</bdi>")


def when(moment: dt.date, time_zone: str = "UTC", style: str = "date") -> str:
    """Every date goes through here. `style` is date, month, time or datetime."""
    locale = translation.to_locale(language())
    if isinstance(moment, dt.datetime):
        moment = moment.astimezone(ZoneInfo(time_zone))
    parts = []
    if style != "time":
        parts.append(format_date(moment, "MMM y" if style == "month" else "d MMM y", locale))
    if style in ("time", "datetime") and isinstance(moment, dt.datetime):
        parts.append(format_time(moment.time(), "short", locale=locale))
    return ", ".join(parts)


def listed(items: list[str]) -> Markup:
    """Joins as people speak: "Ana, Ben, and Cy"."""
    locale = translation.to_locale(language())
    return Markup(format_list([str(escape(item)) for item in items], locale=locale))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
