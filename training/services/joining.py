"""Getting into a workshop: the code, the name and the phone."""

import hashlib
import re
import unicodedata
from itertools import count

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from training import hub
from training.models import Participant, Workshop
from training.models.workshops import NAME_LENGTH, label_of
from training.services.errors import Refused
from training.services.stages import registry as stages

MAX_PARTICIPANTS = 500
WRONG_CODES_PER_MINUTE = 30
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class TooManyGuesses(Refused):
    pass


def find_workshop(typed: str, address: str) -> Workshop:
    """A room shares one address, so a code that has worked from it still works while guesses are held up."""
    code = re.sub(r"[^A-Z0-9]", "", typed.upper())[:20]
    misses, known = f"join-misses:{address}", f"join-known:{address}:{code}"
    if cache.get(misses, 0) >= WRONG_CODES_PER_MINUTE and not cache.get(known):
        raise TooManyGuesses(_("Too many wrong codes. Wait a minute, then try again."))
    workshop = Workshop.objects.filter(code=code).first()
    if workshop is None:
        cache.add(misses, 0, timeout=60)
        cache.incr(misses)
        raise Refused(_("No workshop has that code. Check it on the big screen."))
    cache.set(known, True, timeout=12 * 60 * 60)
    return workshop


def device_digest(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()


def participant_on(cookie: str, key: str) -> Participant | None:
    """The address of a phone's page is useless without the cookie of the phone that joined."""
    return Participant.objects.filter(key=key, device=device_digest(cookie)).first()


def last_to_join_on(cookie: str, workshop: Workshop) -> Participant | None:
    return workshop.participants.filter(device=device_digest(cookie)).last()


@transaction.atomic
def join(workshop: Workshop, typed_name: str, cookie: str) -> Participant:
    """The same name from the same phone is the same person, so a double tap joins once."""
    name, device = clean_name(typed_name), device_digest(cookie)
    workshop = Workshop.objects.select_for_update().get(pk=workshop.pk)
    if already := workshop.participants.filter(device=device, name=name).first():
        return already
    if workshop.ended_at:
        raise Refused(_("This workshop has ended."))
    others = list(workshop.participants.values_list("name", "namesake"))
    if len(others) >= MAX_PARTICIPANTS:
        raise Refused(_("This workshop is full: it holds %(most)s people.") % {"most": MAX_PARTICIPANTS})
    participant = workshop.participants.create(
        name=name, namesake=free_namesake(name, others), device=device, connected=True
    )
    stages.welcome(participant)
    hub.room_changed(workshop.pk)
    return participant


def clean_name(typed: str) -> str:
    spaced = " ".join(DIRECTION_CONTROLS.sub("", unicodedata.normalize("NFC", typed)).split())
    name = "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cs"))
    if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
        raise Refused(_("Type the name that your team knows you by."))
    if len(name) > NAME_LENGTH:
        raise Refused(_("That name is too long. Use %(most)s letters or fewer.") % {"most": NAME_LENGTH})
    return name


def free_namesake(name: str, others: list[tuple[str, int]]) -> int:
    taken = {label_of(*other).casefold() for other in others}
    return next(number for number in count(1) if label_of(name, number).casefold() not in taken)
