"""The reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.utils import translation

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)
"""A screen asks for its language dozens of times, and asking Django each time was a sixth of its cost."""


def language() -> str:
    return _spoken.get() or translation.get_language() or settings.LANGUAGE_CODE


def offered(code: str | None) -> str | None:
    return code if code in dict(settings.LANGUAGES) else None


def choices() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _spoken.set(code)
    try:
        with translation.override(code):
            yield
    finally:
        _spoken.reset(before)
