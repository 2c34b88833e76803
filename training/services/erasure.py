"""Takes names out of the record. What people chose stays in the team's figures, tied to nobody."""

import datetime as dt
import re
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from training import hub
from training.models import DebriefAnswer, Participant, Report, Site, StaffMember, TeamAction, Workshop
from training.services import reports

DAYS_IN_A_MONTH = 365.25 / 12
BLANK = "…"


def lookalikes(member: StaffMember) -> QuerySet[Participant]:
    """Visits to the same site that are linked to nobody, under a name that this person goes by."""
    same_name = Q()
    for name in {member.name, member.name.split()[0], *member.attendances.values_list("name", flat=True)}:
        same_name |= Q(name__iexact=name)
    visits = Participant.objects.filter(same_name, workshop__site=member.site, staff=None).exclude(name="")
    return visits.filter(workshop__is_rehearsal=False).select_related("workshop")


@transaction.atomic
def erase(member: StaffMember, also: Collection[Participant] = ()) -> None:
    """Debriefs that had a PDF get a new one, without the name."""
    visits = [*member.attendances.all(), *also]
    workshops = Workshop.objects.filter(pk__in={visit.workshop_id for visit in visits})
    remake = list(workshops.filter(reports__kind=Report.Kind.DEBRIEF).distinct())
    # They may own an action from a workshop that they missed.
    remake += _blank_in_actions(TeamAction.objects.filter(workshop__site=member.site), {member.name})
    _anonymise(member.site, visits)
    Report.objects.filter(workshop__in=remake).delete()
    member.delete()
    for workshop in set(remake):
        reports.request_debrief(workshop)


def expire_names() -> None:
    for site in Site.objects.exclude(names_expire_months=None):
        assert site.names_expire_months
        cutoff = site.today() - dt.timedelta(days=round(site.names_expire_months * DAYS_IN_A_MONTH))
        old = site.workshops.filter(date__lt=cutoff)
        if visits := list(Participant.objects.filter(workshop__in=old).exclude(name="", staff=None)):
            with transaction.atomic():
                TeamAction.objects.filter(workshop__in=old).update(owner=BLANK)
                Report.objects.filter(staff__attendances__in=visits).delete()
                _anonymise(site, visits)


def _anonymise(site: Site, visits: Collection[Participant]) -> None:
    names: dict[int, set[str]] = {}
    for visit in visits:
        names.setdefault(visit.workshop_id, set()).add(visit.name)
    for workshop_id, used in names.items():
        _blank_in_actions(TeamAction.objects.filter(workshop=workshop_id), used)
        hub.room_changed(workshop_id)
    DebriefAnswer.objects.filter(participant__in=visits, question="plan").delete()
    Workshop.objects.filter(pk__in=names).update(message="")
    Participant.objects.filter(pk__in=[visit.pk for visit in visits]).update(
        name="", namesake=1, device="", handover_code="", staff=None
    )
    # A report on the whole site names the owners of its actions.
    Report.objects.filter(Q(workshop__in=names) | Q(site=site, workshop=None, staff=None)).delete()


def _blank_in_actions(actions: QuerySet[TeamAction], names: set[str]) -> list[Workshop]:
    """Returns the workshops whose action changed."""
    if not (words := sorted(filter(None, names), key=len, reverse=True)):
        return []
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
    changed = [action for action in actions if pattern.search(f"{action.text}\n{action.owner}")]
    for action in changed:
        action.text, action.owner = pattern.sub(BLANK, action.text), pattern.sub(BLANK, action.owner)
        action.save()
    return [action.workshop for action in changed]
