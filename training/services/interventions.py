"""What every rescue shares: the lock on the room, and the log."""

from django.utils.translation import gettext as _

from training import hub
from training.models import Intervention, Participant, Table, User, Workshop
from training.services.errors import Refused


def hold(workshop_id: int) -> Workshop:
    """Locks the workshop until the transaction ends, and reads it as it now stands."""
    workshop = Workshop.objects.select_for_update().get(pk=workshop_id)
    if workshop.ended_at:
        raise Refused(_("This workshop has ended."))
    return workshop


def hold_with(person: Participant) -> Workshop:
    """As `hold`, and reads the person again too."""
    workshop = hold(person.workshop_id)
    person.refresh_from_db()
    if person.removed_at:
        raise Refused(_("That person has been removed."))
    return workshop


def log(
    workshop: Workshop, kind: Intervention.Kind, by: User | None, table: Table | None = None, **about: object
) -> None:
    """Records it, and has every screen drawn again."""
    if table:
        about |= {"activity_id": table.activity_id, "table_number": table.number}
    workshop.interventions.create(kind=kind, by=by, **about)
    hub.room_changed(workshop.pk)
