"""Plans, changes and withdraws a programme's workshops. One that anybody has joined is never touched.

Rows are written in bulk, because a laptop's live games wait while this holds the database.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from training import hub
from training.models import Activity, Programme, Site, User, Workshop
from training.models.workshops import new_join_code
from training.services.common.errors import Refused
from training.services.common.locks import lock_workshop
from training.services.decks.workshop_deck import DeckChoice
from training.services.programmes import plans
from training.services.workshops import lifecycle

PLAN = ("title", "due", "deck_key", "theme", "language", "agenda")


class Changes(NamedTuple):
    added: int
    removed: int


@transaction.atomic
def plan(programme: Programme, sites: Collection[Site], planner: User) -> Programme:
    """Saves an unsaved programme. The very same one, sent again, gives the one that it made before."""
    User.objects.select_for_update().get(pk=planner.pk)
    for earlier in planner.programmes.filter(title=programme.title, due=programme.due):
        if not _differences(earlier, programme) and site_ids(earlier) == {site.pk for site in sites}:
            return earlier
    programme.planned_by = planner
    programme.save()
    _add(programme, sites)
    return programme


@transaction.atomic
def change(programme: Programme, sites: Collection[Site] | None = None) -> Changes:
    """Saves it, and passes on only what changed, so that the rest of a site's own edits stay."""
    changed = _differences(_lock(programme), programme)
    programme.save()
    removed = 0 if sites is None else _remove(_untouched(programme).exclude(site__in=sites))
    waiting = _untouched(programme)
    waiting.update(**{name: getattr(programme, name) for name in changed & {"title", "language"}})
    programme.workshops.filter(needs_day=True, ended_at=None).update(date=programme.due)
    if changed & {"deck_key", "theme"}:
        for fields, group in _by_deck(programme, Site.objects.filter(workshops__in=waiting)):
            waiting.filter(site__in=group).update(**fields)
    if "agenda" in changed:
        Activity.objects.filter(workshop__in=waiting).delete()
        _add_agenda(programme, waiting)
    _announce(waiting)
    had = site_ids(programme)
    return Changes(_add(programme, [site for site in sites or () if site.pk not in had]), removed)


@transaction.atomic
def add_missing(programme: Programme, among: QuerySet[Site]) -> int:
    programme = _lock(programme)
    return _add(programme, list(missing_sites(programme, among)))


@transaction.atomic
def delete(programme: Programme) -> int:
    """Returns how many workshops stay on record."""
    _remove(_untouched(_lock(programme)))
    kept = programme.workshops.update(needs_day=False)
    programme.delete()
    return kept


@transaction.atomic
def withdraw_from(site: Site) -> None:
    """Takes a site out of every programme that it has not begun."""
    for programme in Programme.objects.filter(workshops__site=site).distinct():
        _remove(_untouched(_lock(programme)).filter(site=site))


@transaction.atomic
def pick_day(workshop: Workshop, day: dt.date) -> None:
    if lock_workshop(workshop.pk).activities.exclude(started_at=None).exists():
        raise Refused(_("This workshop has begun, so its day is set."))
    if day < workshop.site.today():
        raise Refused(_("That day has passed. Pick today or a later day."))
    lifecycle.change(workshop, date=day)


def site_ids(programme: Programme) -> set[int]:
    return set(programme.workshops.values_list("site", flat=True))


def missing_sites(programme: Programme, among: QuerySet[Site]) -> QuerySet[Site]:
    """Those in its scope with no workshop held or to come: new sites, and those where nobody came."""
    if programme.region_id:
        among = among.filter(region=programme.region_id)
    elif programme.scope != Programme.Scope.EVERY_SITE:
        among = among.filter(pk__in=programme.workshops.values("site"))
    workshops = Workshop.objects.filter(programme=programme)
    return among.exclude(pk__in=(workshops.held() | workshops.filter(ended_at=None)).values("site"))


def _lock(programme: Programme) -> Programme:
    stored = Programme.objects.select_for_update().filter(pk=programme.pk).first()
    if stored is None:
        raise Refused(_("This programme has been deleted."))
    return stored


def _differences(one: Programme, other: Programme) -> set[str]:
    def value(programme: Programme, name: str) -> bytes:  # A tuple comes back from the database as a list.
        return msgspec.json.encode(getattr(programme, name), order="sorted")

    return {name for name in PLAN if value(one, name) != value(other, name)}


def _untouched(programme: Programme) -> QuerySet[Workshop]:
    """Joining takes a workshop's lock, so with these locks held the answer cannot change."""
    workshops = Workshop.objects.filter(programme=programme)
    list(workshops.filter(ended_at=None).select_for_update().values_list("pk"))
    return workshops.untouched()


def _add(programme: Programme, sites: Collection[Site]) -> int:
    codes = _free_codes(len(sites))
    workshops = Workshop.objects.bulk_create(
        Workshop(
            site=site,
            programme=programme,
            title=programme.title,
            language=programme.language,
            date=programme.due,
            needs_day=True,
            code=codes.pop(),
            **fields,
        )
        for fields, group in _by_deck(programme, sites)
        for site in group
    )
    _add_agenda(programme, workshops)
    return len(workshops)


def _add_agenda(programme: Programme, workshops: Iterable[Workshop]) -> None:
    steps = plans.steps_of(programme)
    for step in steps:
        if step.is_game:  # As in `agendas.append`, a setting newer than the programme gets its usual value.
            step.settings = msgspec.to_builtins(step.game.new_settings(**step.settings))
    agenda = plans.agenda_of(steps)
    Activity.objects.bulk_create(
        Activity(workshop=workshop, position=position, **step)
        for workshop in workshops
        for position, step in enumerate(agenda, start=1)
    )


def _by_deck(programme: Programme, sites: Iterable[Site]) -> Iterable[tuple[dict[str, Any], Sequence[Site]]]:
    """A workshop's deck fields, with the sites that get them."""
    groups = defaultdict(list)
    for site in sites:
        groups[programme.deck_key or site.default_deck].append(site)
    for group in groups.values():
        yield (plans.playable_deck(programme) or DeckChoice.usual_at(group[0])).fields, group


def _free_codes(count: int) -> set[str]:
    codes: set[str] = set()
    while len(codes) < count:
        drawn = {new_join_code() for _each in range(count - len(codes))}
        codes |= drawn - set(Workshop.objects.filter(code__in=drawn).values_list("code", flat=True))
    return codes


def _remove(workshops: QuerySet[Workshop]) -> int:
    _announce(workshops)
    return workshops.delete()[1].get(Workshop._meta.label, 0)


def _announce(workshops: QuerySet[Workshop]) -> None:
    for pk in workshops.values_list("pk", flat=True):
        hub.room_changed(pk)
