"""Someone who scans again in another browser says who they are, and the trainer lets them back in."""

from django.db import transaction
from django.utils.translation import gettext as _

from training import hub
from training.models import Intervention, Participant, User, Workshop
from training.services.common.errors import Refused
from training.services.common.interventions import log
from training.services.common.locks import lock_participant
from training.services.room.devices import device_digest
from training.services.roster import names


def dropped_namesakes(workshop: Workshop, typed_name: str, cookie: str) -> list[Participant]:
    """Those under this name whose phone has dropped off, unless this phone is already one of them."""
    dropped = workshop.attendees.filter(connected=False, shares_with=None, workshop__ended_at=None)
    alike = [
        person for person in dropped if person.name and names.words(person.name) == names.words(typed_name)
    ]
    return [] if any(person.device == device_digest(cookie) for person in alike) else alike


def claimed_on(workshop: Workshop, cookie: str) -> Participant | None:
    return workshop.attendees.filter(claimed_by=device_digest(cookie), workshop__ended_at=None).first()


def granted(workshop: Workshop, person_id: int, cookie: str) -> Participant | None:
    """A borrowed browser may also hold its owner, who must not be opened instead."""
    return workshop.attendees.filter(pk=person_id, device=device_digest(cookie)).first()


@transaction.atomic
def claim(person: Participant, cookie: str) -> None:
    workshop = lock_participant(person)
    withdraw(workshop, cookie)
    person.update(claimed_by=device_digest(cookie))
    hub.room_changed(workshop.pk)


def withdraw(workshop: Workshop, cookie: str) -> None:
    if workshop.participants.filter(claimed_by=device_digest(cookie)).update(claimed_by=""):
        hub.room_changed(workshop.pk)


@transaction.atomic
def confirm(person: Participant, tag: str, by: User) -> None:
    """`tag` is that of the phone which the trainer saw, since another may have asked in the meantime."""
    workshop = lock_participant(person)
    if not person.claimed_by or person.claimant_tag != tag:
        raise Refused(_("That phone is no longer waiting."))
    person.update(device=person.claimed_by, claimed_by="")
    log(workshop, Intervention.Kind.HAND_OVER, by, person=person)


@transaction.atomic
def refuse(person: Participant) -> None:
    workshop = lock_participant(person)
    person.update(claimed_by="")
    hub.room_changed(workshop.pk)
