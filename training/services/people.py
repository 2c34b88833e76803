"""Who is in the room, under what name and on whose phone, and what the trainer tells them all."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from training.models import Intervention, Participant, User, Workshop
from training.models.workshops import MESSAGE_LENGTH
from training.services import joining, reseating
from training.services.errors import Refused
from training.services.interventions import hold, hold_with, log
from training.services.typed_text import one_line

Kind = Intervention.Kind


@transaction.atomic
def rename(person: Participant, typed_name: str, by: User) -> None:
    workshop, name = hold_with(person), joining.clean_name(typed_name)
    if name != person.name:
        others = list(workshop.attendees.exclude(pk=person.pk).values_list("name", "namesake"))
        _change(person, name=name, namesake=joining.free_namesake(name, others))
        log(workshop, Kind.RENAME, by, person=person)


@transaction.atomic
def remove(person: Participant, by: User) -> None:
    """The name is erased, so that no screen or document can show it. The row stays for the logs."""
    workshop = hold_with(person)
    _change(person, removed_at=timezone.now(), name="", connected=False, shares_with=None, handover_code="")
    log(workshop, Kind.REMOVE, by, reseating.vacate(person), person=person)


@transaction.atomic
def add_partner(host: Participant, typed_name: str, by: User | None) -> None:
    """Someone with no phone joins on a neighbour's. A phone may add one, and the trainer any number."""
    workshop, name = hold_with(host), joining.clean_name(typed_name)
    _check_has_phone(host)
    if host.partners.filter(name=name).exists():
        return
    if by is None and (workshop.is_locked or host.partners.exists()):
        raise Refused(_("Ask the trainer to add them."))
    _change(host, has_shared=True)
    partner = joining.admit(workshop, joining.arrivals(workshop), name, shares_with=host, has_shared=True)
    log(workshop, Kind.PAIR, by, person=partner, other=host)


@transaction.atomic
def pair(person: Participant, host: Participant, by: User) -> None:
    """Someone who has already joined carries on with a neighbour's phone, and leaves their own seat."""
    workshop = hold_with(person)
    hold_with(host)
    _check_has_phone(host)
    if host == person:
        raise Refused(_("Pick someone else to share with."))
    if person.shares_with_id != host.pk:
        person.partners.update(shares_with=host)
        _change(host, has_shared=True)
        _change(person, has_shared=True, shares_with=host, device="", connected=False)
        log(workshop, Kind.PAIR, by, reseating.vacate(person), person=person, other=host)


@transaction.atomic
def set_locked(workshop: Workshop, locked: bool, by: User) -> None:
    workshop = hold(workshop.pk)
    if workshop.is_locked != locked:
        workshop.is_locked = locked
        workshop.save(update_fields=["is_locked"])
        log(workshop, Kind.LOCK if locked else Kind.UNLOCK, by)


@transaction.atomic
def set_message(workshop: Workshop, typed: str, by: User) -> None:
    """An empty one clears it. The log keeps no copy, since a message may name someone."""
    workshop, message = hold(workshop.pk), one_line(typed)
    if len(message) > MESSAGE_LENGTH:
        raise Refused(_("That is too long. Use %(most)s letters or fewer.") % {"most": MESSAGE_LENGTH})
    if workshop.message != message:
        workshop.message = message
        workshop.save(update_fields=["message"])
        log(workshop, Kind.MESSAGE if message else Kind.CLEAR_MESSAGE, by)


def _check_has_phone(host: Participant) -> None:
    if host.shares_with_id:
        raise Refused(_("Pick a neighbour who has a phone of their own."))


def _change(person: Participant, **fields: object) -> None:
    Participant.objects.filter(pk=person.pk).update(**fields)
