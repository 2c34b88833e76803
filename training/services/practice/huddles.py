"""Ten minutes that a shift lead runs from a phone."""

import datetime as dt
from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.decks.options import fresh_options
from training.models import FrozenContent, Huddle, Learner, Site, StaffMember, TeamAction, User
from training.models.practice import Item
from training.services.common.errors import Refused
from training.services.practice import picking
from training.services.roster.roster_members import lock_roster

RECENT_HUDDLES = 4
"""Their customers are left out of the next."""
MOST_PHONES = 100
PAST_MIDNIGHT = dt.timedelta(hours=1)
"""How long a night shift's huddle may run into the next day."""


class Step(NamedTuple):
    name: str
    item: int | None = None


def steps(huddle: Huddle) -> list[Step]:
    about = [Step(name, item) for item in range(len(huddle.items)) for name in ("vote", "talk", "answer")]
    return [Step("gather"), *about, Step("action")]


def under_way(site: Site, now: dt.datetime | None = None) -> Huddle | None:
    since = site.day_of((now or timezone.now()) - PAST_MIDNIGHT)
    return site.huddles.filter(ended_at=None, day__gte=since).first()


@transaction.atomic
def start(site: Site, lead: User | None, now: dt.datetime | None = None) -> Huddle:
    """The one under way, if there is one. An older one that was never finished was not held, and goes."""
    now = now or timezone.now()
    lock_roster(site.pk)
    if begun := under_way(site, now):
        return begun
    site.huddles.filter(ended_at=None).delete()
    rng = Random(f"{site.practice_code} {now}")
    pool = picking.pool_at(site, rng)
    lately = {item.customer for held in site.huddles.all()[:RECENT_HUDDLES] for item in held.items}
    if not (customers := picking.for_a_huddle(pool, lately)):
        raise Refused(_("This site’s deck has no customers yet."))
    frozen = FrozenContent.freeze_deck(pool.deck)
    huddle = Huddle(site=site, led_by=lead, day=site.day_of(now), frozen_content=frozen, deck_id=pool.deck.id)
    huddle.items = [Item(one.id, fresh_options(pool.deck, one, (), rng)) for one in customers]
    huddle.save()
    return huddle


def go_to(huddle: Huddle, step: int) -> None:
    if 0 <= step < len(steps(huddle)):
        Huddle.objects.filter(pk=huddle.pk, ended_at=None).update(step=step)


@transaction.atomic
def vote(huddle_id: int, device: str, learner: Learner | None, item: int, option: int) -> None:
    """It can be changed until the answer is shown. A phone that is known also ticks its owner as there."""
    huddle = Huddle.objects.select_for_update().get(pk=huddle_id)
    step = steps(huddle)[huddle.step]
    is_open = not huddle.ended_at and step.item == item and step.name != "answer"
    has_room = device in huddle.votes or len(huddle.votes) < MOST_PHONES
    if is_open and has_room and 0 <= option < len(huddle.items[item].options):
        huddle.votes.setdefault(device, {})[str(item)] = option
        huddle.save(update_fields=["votes"])
        if learner and learner.staff_id:
            huddle.present.add(learner.staff_id)


def votes_for(huddle: Huddle, item: int | None) -> Counter[int]:
    return Counter(cast[str(item)] for cast in huddle.votes.values() if str(item) in cast)


def last_action(site: Site) -> TeamAction | None:
    return TeamAction.objects.at([site]).order_by("pk").last()


@transaction.atomic
def finish(
    huddle_id: int,
    present: Collection[StaffMember],
    others: int = 0,
    action: dict[str, Any] | None = None,
    now: dt.datetime | None = None,
) -> None:
    """`others` were there and are not on the roster. `action` has a text, an owner and a due date."""
    huddle = Huddle.objects.select_for_update().get(pk=huddle_id)
    if huddle.ended_at:
        return  # A second tap.
    huddle.present.set(present)
    huddle.people, huddle.votes, huddle.ended_at = len(present) + others, {}, now or timezone.now()
    huddle.save()
    if action:
        TeamAction.objects.create(
            huddle=huddle, text=action["text"], owner_name=action["owner"], due=action["due"]
        )
