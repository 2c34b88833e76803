"""Changes to a workshop's plan. What people have joined or played is never changed from here."""

import datetime as dt

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from training import hub
from training.models import Activity, Site, User, Workshop
from training.services import workshops
from training.services.errors import Refused


@transaction.atomic
def plan_workshop(
    game_key: str, settings: object, *, site: Site, title: str, date: dt.date, trainer: User
) -> Workshop:
    workshop = workshops.create_workshop(site=site, title=title, date=date, trainer=trainer)
    workshops.add_game(workshop, game_key, settings)
    return workshop


@transaction.atomic
def add_session(workshop: Workshop, game_key: str, settings: object) -> None:
    _hold(workshop.pk)
    workshops.add_game(workshop, game_key, settings)


@transaction.atomic
def change_session(activity: Activity, game_key: str, settings: object) -> None:
    _hold_planned(activity)
    activity.game_key, activity.settings = game_key, msgspec.to_builtins(settings)
    activity.save()


@transaction.atomic
def remove_session(activity: Activity) -> None:
    _hold_planned(activity)
    if activity.workshop.activities.count() == 1:
        raise Refused(_("A workshop needs at least one session. Change this one, or add another first."))
    activity.delete()


@transaction.atomic
def delete_workshop(workshop: Workshop) -> None:
    if Workshop.objects.select_for_update().get(pk=workshop.pk).participants.exists():
        raise Refused(_("People have joined this workshop, so it stays on record."))
    hub.room_changed(workshop.pk)
    workshop.delete()


def _hold(workshop_id: int) -> None:
    if Workshop.objects.select_for_update().get(pk=workshop_id).ended_at:
        raise Refused(_("This workshop has ended, so its agenda can no longer change."))
    hub.room_changed(workshop_id)


def _hold_planned(activity: Activity) -> None:
    _hold(activity.workshop_id)
    activity.refresh_from_db()
    if activity.status != Activity.Status.PLANNED:
        raise Refused(_("The room has been seated for this session, so it can no longer change."))
