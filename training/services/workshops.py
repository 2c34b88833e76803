"""A workshop from set-up to end. A repeated step does nothing, so a double click is harmless."""

import datetime as dt
from random import Random

import msgspec
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.house import AssignRole, LastOrders
from training import hub
from training.models import Activity, Site, Table, User, Workshop
from training.models.workshops import new_join_code
from training.services import play, reports, seating
from training.services.errors import Refused

Status = Activity.Status


def create_workshop(*, site: Site, title: str, date: dt.date, trainer: User | None) -> Workshop:
    code = new_join_code()
    while Workshop.objects.filter(code=code).exists():
        code = new_join_code()
    return Workshop.objects.create(site=site, title=title, date=date, trainer=trainer, code=code)


def add_game(workshop: Workshop, game_key: str, settings: object) -> Activity:
    last = workshop.activities.aggregate(last=Max("position"))["last"] or 0
    return workshop.activities.create(
        position=last + 1, game_key=game_key, settings=msgspec.to_builtins(settings)
    )


@transaction.atomic
def seat_room(activity: Activity, seed: int | None = None, now: dt.datetime | None = None) -> None:
    """Moves the room on to this game. Until it starts, the room can be seated again."""
    now = now or timezone.now()
    workshop = _hold(activity)
    if activity.status not in (Status.PLANNED, Status.SEATED):
        return
    if not workshop.participants.exists():
        raise Refused(_("Nobody has joined yet. Show the projector, so that people can scan the code."))
    _finish_current(workshop, now, apart_from=activity)
    seating.lay_tables(activity, Random(seed), now)
    activity.status = Status.SEATED
    activity.save()


@transaction.atomic
def start(activity: Activity, now: dt.datetime | None = None) -> None:
    _hold(activity)
    if activity.status != Status.SEATED:
        return
    activity.status, activity.started_at = Status.RUNNING, now or timezone.now()
    activity.save()
    for table in activity.tables.all():
        play.resume(table.pk, now)


def call_last_orders(activity: Activity, table_number: int | None = None) -> None:
    tables = activity.tables.filter(finished_at=None, activity__status=Status.RUNNING)
    for table in tables if table_number is None else tables.filter(number=table_number):
        play.play_house(table.pk, LastOrders())


def assign_role(table: Table, seat: int, role: str) -> None:
    if role not in table.game.roles or not table.seats.filter(number=seat).exists():
        raise Refused(_("This table has no such seat or role."))
    if play.play_house(table.pk, AssignRole(seat, role)):
        raise Refused(_("Every role needs at least one player. Give this one to someone else first."))


@transaction.atomic
def end(workshop: Workshop, now: dt.datetime | None = None) -> None:
    if Workshop.objects.select_for_update().get(pk=workshop.pk).ended_at:
        return
    workshop.ended_at = now or timezone.now()
    workshop.save(update_fields=["ended_at"])
    _finish_current(workshop, workshop.ended_at)
    reports.request_debrief(workshop)
    hub.room_changed(workshop.pk)


def change(workshop: Workshop, **fields: object) -> None:
    Workshop.objects.filter(pk=workshop.pk).update(**fields)
    hub.room_changed(workshop.pk)


def _hold(activity: Activity) -> Workshop:
    """Locks the workshop against a second console, and reads the activity as it now stands."""
    workshop = Workshop.objects.select_for_update().get(pk=activity.workshop_id)
    if workshop.ended_at:
        raise Refused(_("This workshop has ended."))
    activity.refresh_from_db()
    hub.room_changed(workshop.pk)
    return workshop


def _finish_current(workshop: Workshop, now: dt.datetime, apart_from: Activity | None = None) -> None:
    for activity in workshop.activities.all():
        if not activity.is_current or activity == apart_from:
            continue
        if activity.status == Status.SEATED:
            activity.tables.all().delete()
            activity.status = Status.PLANNED
        else:
            for table in activity.tables.all():
                play.pause(table.pk, now)
            activity.status, activity.ended_at = Status.DONE, now
        activity.save()
    Workshop.objects.filter(pk=workshop.pk).update(spotlight=None)
