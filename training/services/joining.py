"""Getting into a workshop: the code, the name and the phone."""

import hashlib
import re
import unicodedata
from itertools import count
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from training import hub
from training.models import Participant, Workshop
from training.models.workshops import NAME_LENGTH, label_of
from training.services import linking
from training.services.errors import Refused
from training.services.stages import registry as stages
from training.services.typed_text import one_line

MAX_PARTICIPANTS = 500
WRONG_CODES_PER_MINUTE = 30

_AT_THE_DOOR = Workshop.objects.select_related("site").only(
    "code", "title", "ended_at", "is_locked", "site__team_only"
)


class TooManyGuesses(Refused):
    pass


class Arrival(NamedTuple):
    """All that the door asks about those who are in already, read in one query."""

    pk: int
    name: str
    namesake: int
    device: str
    staff_id: int | None


def find_workshop(typed: str, address: str) -> Workshop:
    """A room shares one address, so a code that has worked from it still works while guesses are held up."""
    code = clean_code(typed)
    known = f"join-known:{address}:{code}"
    if not cache.get(known):
        check_guesses(address)
    try:
        workshop = _AT_THE_DOOR.get(code=code)
    except Workshop.DoesNotExist:
        count_wrong_guess(address)
        raise Refused(_("No workshop has that code. Check it on the big screen.")) from None
    cache.set(known, True, timeout=12 * 60 * 60)
    return workshop


def clean_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed.upper())[:20]


def check_guesses(address: str) -> None:
    if cache.get(f"join-misses:{address}", 0) >= WRONG_CODES_PER_MINUTE:
        raise TooManyGuesses(_("Too many wrong codes. Wait a minute, then try again."))


def count_wrong_guess(address: str) -> None:
    misses = f"join-misses:{address}"
    cache.add(misses, 0, timeout=60)
    cache.incr(misses)


def device_digest(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()


def participant_on(cookie: str, key: str) -> Participant | None:
    """The address of a phone's page is useless without the cookie of the phone that joined."""
    try:
        return Participant.objects.get(key=key, device=device_digest(cookie), removed_at=None)
    except Participant.DoesNotExist:
        return None


def was_removed(cookie: str, key: str) -> bool:
    return Participant.objects.filter(key=key, device=device_digest(cookie)).exclude(removed_at=None).exists()


def last_to_join_on(cookie: str, workshop: Workshop) -> Participant | None:
    return workshop.attendees.filter(device=device_digest(cookie)).last()


@transaction.atomic
def join(workshop: Workshop, typed_name: str, cookie: str, staff_number: str = "") -> Participant:
    """The same name from the same phone is the same person, so a double tap joins once."""
    name, device = clean_name(typed_name), device_digest(cookie)
    workshop = Workshop.objects.select_for_update().get(pk=workshop.pk)
    others = arrivals(workshop)
    if already := [each.pk for each in others if (each.device, each.name) == (device, name)]:
        return Participant.objects.get(pk=already[0])
    if workshop.ended_at:
        raise Refused(_("This workshop has ended."))
    if workshop.is_locked:
        raise Refused(_("The trainer has locked this room. Ask them to let you in."))
    participant = admit(workshop, others, name, one_line(staff_number), device=device, connected=True)
    stages.welcome(participant)
    hub.room_changed(workshop.pk)
    return participant


def arrivals(workshop: Workshop) -> list[Arrival]:
    return [*map(Arrival._make, workshop.attendees.order_by().values_list(*Arrival._fields))]


def admit(
    workshop: Workshop, others: list[Arrival], name: str, staff_number: str = "", **fields: object
) -> Participant:
    """The caller holds the workshop."""
    if len(others) >= MAX_PARTICIPANTS:
        raise Refused(_("This workshop is full: it holds %(most)s people.") % {"most": MAX_PARTICIPANTS})
    staff_id = linking.recognise(workshop, name, staff_number, taken={each.staff_id for each in others})
    namesake = free_namesake(name, [(each.name, each.namesake) for each in others])
    return Participant.objects.create(
        workshop=workshop, name=name, namesake=namesake, staff_id=staff_id, **fields
    )


def clean_name(typed: str) -> str:
    name = one_line(typed)
    if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
        raise Refused(_("Type the name that your team knows you by."))
    if len(name) > NAME_LENGTH:
        raise Refused(_("That name is too long. Use %(most)s letters or fewer.") % {"most": NAME_LENGTH})
    return name


def free_namesake(name: str, others: list[tuple[str, int]]) -> int:
    taken = {label_of(*other).casefold() for other in others}
    return next(number for number in count(1) if label_of(name, number).casefold() not in taken)
