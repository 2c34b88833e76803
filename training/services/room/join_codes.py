"""Finds a workshop by its code, and slows down guessing."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.utils.translation import gettext as _

from training.models import Workshop
from training.services.common import minute_counts
from training.services.common.errors import Refused

WRONG_CODES_PER_MINUTE = 30

Found = TypeVar("Found")

_AT_THE_DOOR = Workshop.objects.select_related("site").only(
    "code", "title", "ended_at", "is_locked", "promised_team_only", "site__team_only"
)


class TooManyGuesses(Refused):
    pass


def find_workshop(typed: str, address: str) -> Workshop:
    wrong = _("No workshop has that code. Check it on the big screen.")
    return find(typed, address, lambda code: _AT_THE_DOOR.filter(code=code).first(), wrong)


def find(typed: str, address: str, look_up: Callable[[str], Found | None], wrong: str) -> Found:
    """A room shares one address, so a code that has worked from it still works while guesses are held up."""
    code = clean_code(typed)
    known = f"join-known:{address}:{code}"
    if not cache.get(known):
        check_guesses(address)
    found = look_up(code)
    if found is None:
        count_wrong_guess(address)
        raise Refused(wrong)
    cache.set(known, True, timeout=12 * 60 * 60)
    return found


def clean_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed.upper())[:20]


def check_guesses(address: str) -> None:
    if minute_counts.so_far(f"join-misses:{address}") >= WRONG_CODES_PER_MINUTE:
        raise TooManyGuesses(_("Too many wrong codes. Wait a minute, then try again."))


def count_wrong_guess(address: str) -> None:
    minute_counts.add_one(f"join-misses:{address}")
