"""A workshop played on paper: it has ended, and who came is all that is known of it."""

import datetime as dt
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from training import hub
from training.models import Participant, Site, StaffMember, User, Workshop
from training.models.workshops import NAME_LENGTH
from training.services.common.errors import Refused
from training.services.common.locks import lock_workshop
from training.services.workshops import planning


class AlreadyRecordedError(Exception):
    """Some of these people are on a paper workshop of that day, which may be the same one."""

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.workshop = workshop


@transaction.atomic
def record_once(
    site: Site,
    trainer: User,
    title: str,
    date: dt.date,
    present: Collection[StaffMember],
    *,
    is_another: bool = False,
) -> Workshop:
    """For a form that may be sent twice. The very same record gives the workshop that it made before."""
    Site.objects.select_for_update().get(pk=site.pk)
    alike = site.workshops.filter(on_paper=True, date=date, participants__staff__in=present).distinct()
    for workshop in alike.filter(title=title):
        if set(workshop.participants.values_list("staff", flat=True)) == {member.pk for member in present}:
            return workshop
    if not is_another and (earlier := alike.first()):
        raise AlreadyRecordedError(earlier)
    return record(site, trainer, title, date, present)


@transaction.atomic
def record(
    site: Site, trainer: User, title: str, date: dt.date, present: Collection[StaffMember]
) -> Workshop:
    workshop = planning.plan_workshop([], site=site, title=title, date=date, trainer=trainer)
    set_attendance(workshop, title, date, present)
    return workshop


@transaction.atomic
def set_attendance(workshop: Workshop, title: str, date: dt.date, present: Collection[StaffMember]) -> None:
    """Also for a planned workshop that nobody joined. Erased people stay in the count."""
    workshop = lock_workshop(workshop.pk, even_if_ended=True)
    if not workshop.on_paper and workshop.participants.exists():
        raise Refused(_("People joined this workshop on their phones, so it was not played on paper."))
    workshop.title, workshop.date, workshop.on_paper = title, date, True
    workshop.ended_at = workshop.ended_at or timezone.now()
    workshop.save()
    workshop.reports.all().delete()
    ticked = workshop.participants.exclude(staff=None)
    before = set(ticked.values_list("staff", flat=True))
    ticked.exclude(staff__in=present).delete()
    Participant.objects.bulk_create(
        Participant(workshop=workshop, staff=member, name=member.name[:NAME_LENGTH])
        for member in present
        if member.pk not in before
    )
    hub.room_changed(workshop.pk)


def delete(workshop: Workshop) -> None:
    workshop.delete()
