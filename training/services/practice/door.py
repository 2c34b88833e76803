"""Who is at a site's practice link. A phone is told nothing of whom its name matched."""

import datetime as dt

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.text import one_line
from training.models import Learner, Participant, PracticeRound, Site
from training.models.staff import LENGTHS
from training.services.common import minute_counts
from training.services.common.errors import Refused
from training.services.room import join_codes
from training.services.room.devices import device_digest
from training.services.room.joining import clean_name
from training.services.roster import linking, names
from training.services.roster.roster_members import lock_roster

NEW_NAMES_PER_MINUTE = 20
OWN_PHONE, SHARED_PHONE = dt.timedelta(days=365), dt.timedelta(minutes=5)
"""How long a phone remembers someone who has stopped answering."""


def find_site(typed: str, address: str) -> Site:
    sites = Site.objects.filter(practice_is_on=True)
    gone = _("This practice link is not in use. Ask your manager for the new one.")
    return join_codes.find(typed, address, lambda code: sites.filter(practice_code=code).first(), gone)


def on_phone(site: Site, cookie: str) -> QuerySet[Learner]:
    return site.learners.filter(device=device_digest(cookie))


def remembered(site: Site, cookie: str) -> Learner | None:
    return on_phone(site, cookie).filter(remembered_until__gt=timezone.now()).first()


def visits_on(site: Site, device: str) -> list[Participant]:
    """The workshops that a phone attended here. One that was passed round has attended as nobody."""
    ended = site.workshops.on_record().exclude(ended_at=None)
    joined = Participant.objects.filter(workshop__in=ended, device=device, removed_at=None)
    visits = list(joined.select_related("staff"))
    return visits if len({visit.staff_id for visit in visits} - {None}) <= 1 else []


def own_visits(learner: Learner) -> list[Participant]:
    return [
        visit
        for visit in ([] if learner.is_shared else visits_on(learner.site, learner.device))
        if names.fold(visit.name) == names.fold(learner.name) or visit.staff_id == (learner.staff_id or 0)
    ]


def visits_of(learner: Learner) -> QuerySet[Participant]:
    """The workshops that this phone may know of: its own, and the person's if it is known to be theirs."""
    theirs = Q(pk__in=[visit.pk for visit in own_visits(learner)])
    if learner.sees_own_record:
        theirs |= Q(staff=learner.staff_id, removed_at=None, workshop__ended_at__isnull=False)
    return Participant.objects.filter(theirs)


@transaction.atomic
def sign_in(site: Site, typed: str, number: str, cookie: str, address: str, *, is_shared: bool) -> Learner:
    name, number = clean_name(typed), one_line(number)[: LENGTHS["number"]]
    lock_roster(site.pk)
    known = on_phone(site, cookie).filter(number=number, is_shared=is_shared)
    if is_shared:  # A manager vouched for one sitting there, and not for whoever types the name next.
        known = known.filter(is_confirmed=False)
    learner = next((one for one in known if names.fold(one.name) == names.fold(name)), None)
    if learner is None:
        learner = Learner(
            site=site, device=device_digest(cookie), name=name, number=number, is_shared=is_shared
        )
        if not own_visits(learner):  # A whole room comes here from a workshop's last screen.
            _count_new_name(address)
        learner.staff_id = _as_attended(learner) or linking.on_roster(site.pk, name, number)
    learner.signed_in_at = timezone.now()
    learner.save()
    forget(site, cookie)
    confirm_if_attended(learner)
    keep_remembering(learner)
    return learner


def _as_attended(learner: Learner) -> int | None:
    """It looks at that one person alone, so whether the phone is confirmed says nothing of anyone else."""
    for visit in [] if learner.is_shared else visits_on(learner.site, learner.device):
        if member := visit.staff:
            line = names.RosterName(member.pk, member.name, member.number)
            if names.fold(visit.name) == names.fold(learner.name) or names.recognise(
                [line], learner.name, learner.number
            ):
                return member.pk
    return None


def round_to_show(learner: Learner, round_id: int) -> PracticeRound | None:
    """On a shared phone, whoever types the name next cannot go Back to an earlier sitting's answers."""
    dealt = learner.rounds.filter(pk=round_id).first()
    if dealt and learner.is_shared and (begun := dealt.items[0].answered_at) and begun < learner.signed_in_at:
        return None
    return dealt


def confirm_if_attended(learner: Learner) -> None:
    if not learner.is_confirmed and (
        any(one.staff_id == (learner.staff_id or 0) for one in own_visits(learner))
        or _was_theirs_before_moving(learner)
    ):
        learner.is_confirmed = True
        learner.save(update_fields=["is_confirmed"])


def _was_theirs_before_moving(learner: Learner) -> bool:
    """Whether a site that the person has moved from knew this phone to be theirs."""
    if learner.is_shared or learner.staff_id is None:
        return False
    return any(
        site.learners.filter(
            device=learner.device, staff=learner.staff_id, is_confirmed=True, is_shared=False
        ).exists()
        or any(visit.staff_id == learner.staff_id for visit in visits_on(site, learner.device))
        for site in Site.objects.filter(former_staff=learner.staff_id).exclude(pk=learner.site_id)
    )


def keep_remembering(learner: Learner) -> None:
    learner.remembered_until = timezone.now() + (SHARED_PHONE if learner.is_shared else OWN_PHONE)
    learner.save(update_fields=["remembered_until"])


def forget(site: Site, cookie: str) -> None:
    on_phone(site, cookie).update(remembered_until=None)


def _count_new_name(address: str) -> None:
    if minute_counts.add_one(f"practice-names:{address}") > NEW_NAMES_PER_MINUTE:
        raise Refused(_("Too many new names at once. Wait a minute, then try again."))
