"""What a site still has to do after its workshops: team actions, safety topics and the next focus."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from games.registry import DECK_GAMES
from training.models import (
    Activity,
    CustomerTally,
    SafetyTopic,
    Site,
    TeamAction,
    User,
    Workshop,
    WorkshopTally,
)
from training.scoring.coverage import Coverage, coverage
from training.scoring.history import showable, showable_safety
from training.services.decks.workshop_deck import DeckChoice
from training.services.workshops import agendas, planning

FOCUS_WORKSHOPS, FOCUS_TOPICS = 3, 2
NEW_AGENDA_MINUTES, NEW_WORKSHOP_IN = 45, dt.timedelta(weeks=1)


@dataclass
class FollowUp:
    """One safety topic, over the workshops that are still open or that were ticked off together."""

    latest: SafetyTopic
    times: int = 0
    workshops: int = 0


@dataclass(frozen=True)
class Focus:
    topic: str
    unsafe: int
    misses: int
    choices: int


@dataclass(frozen=True)
class ToDo:
    """What is open at one site. Each list has the most pressing first, and safety comes before actions."""

    site: Site
    safety: list[FollowUp]
    actions: list[TeamAction]
    coverage: Coverage

    @property
    def to_book(self) -> int:
        return len(self.coverage.never) + len(self.coverage.due)


def to_do(sites: Sequence[Site]) -> list[ToDo]:
    """The site with the most pressing first thing comes first. No score has a say in the order."""
    held = Workshop.objects.on_record().filter(site__in=sites)
    safety, agreed, covered = defaultdict(list), defaultdict(list), coverage(sites)
    for group in _grouped(showable_safety(held).filter(done_at=None)):
        safety[group.latest.workshop.site_id].append(group)
    for action in TeamAction.objects.at(sites).filter(done_at=None).order_by("due", "pk"):
        agreed[action.site_id].append(action)
    return sorted(
        (ToDo(site, safety[site.pk], agreed[site.pk], covered[site.pk]) for site in sites),
        key=lambda each: (
            -each.safety[0].times if each.safety else 0,
            each.actions[0].due if each.actions else dt.date.max,
            -each.to_book,
        ),
    )


def actions(site: Site) -> QuerySet[TeamAction]:
    return TeamAction.objects.at([site])


def mark_action(action: TeamAction, *, done: bool) -> None:
    action.done_at = (action.done_at or timezone.now()) if done else None
    action.save(update_fields=["done_at"])


def safety_topics(site: Site) -> QuerySet[SafetyTopic]:
    return showable_safety(site.workshops.on_record())


def safety_done(site: Site) -> list[FollowUp]:
    """The last to be ticked off comes first."""
    groups = _grouped(safety_topics(site).exclude(done_at=None))
    return sorted(groups, key=lambda group: group.latest.done_at or 0, reverse=True)


def mark_safety(latest: SafetyTopic, *, done: bool) -> None:
    """Marks the group that the page showed. A workshop that has ended since then stays open."""
    if done != bool(latest.done_at):
        group = safety_topics(latest.workshop.site).filter(topic=latest.topic, done_at=latest.done_at)
        group.filter(pk__lte=latest.pk).update(done_at=timezone.now() if done else None)


def suggested_focus(site: Site) -> list[Focus]:
    """The topics that went worst lately: most unsafe responses, then most credit lost."""
    tallies = showable(WorkshopTally.objects.filter(workshop__in=site.workshops.on_record()))
    recent = tallies.order_by("-workshop__date", "-workshop")[:FOCUS_WORKSHOPS]
    rows = (
        CustomerTally.objects.filter(tally__in=recent)
        .values_list("topic")
        .annotate(risky=Sum("unsafe"), missed=Sum("misses"), made=Sum("choices"))
        .alias(lost=Sum(F("choices") - F("credit")))
        .order_by("-risky", "-lost", "topic")[:FOCUS_TOPICS]
    )
    return [Focus(topic, unsafe, misses, made) for topic, unsafe, misses, made in rows if unsafe or misses]


def next_game(site: Site) -> Activity | None:
    """The first game that a focus can still change, from today on."""
    coming = site.workshops.on_record().filter(ended_at=None, on_paper=False, date__gte=site.today())
    games = _planned_games().filter(workshop__in=coming).select_related("workshop")
    return games.order_by("workshop__date", "workshop", "position").first()


@transaction.atomic
def accept_focus(site: Site, topics: Sequence[str], trainer: User) -> Workshop:
    Site.objects.select_for_update().get(pk=site.pk)  # A double click must not plan two workshops.
    game = next_game(site)
    workshop = game.workshop if game else _plan_refresher(site, trainer)
    for step in _planned_games().filter(workshop=workshop):
        changed = Activity(minutes=step.minutes, settings={**step.settings, "focus_topics": list(topics)})
        planning.change_step(step, changed)
    return workshop


def _grouped(topics: QuerySet[SafetyTopic]) -> list[FollowUp]:
    """The most often seen first, and then the latest."""
    groups: dict[tuple[int, str, dt.datetime | None], FollowUp] = {}
    for row in topics.select_related("workshop").order_by("-pk"):
        group = groups.setdefault((row.workshop.site_id, row.topic, row.done_at), FollowUp(row))
        group.times += row.times
        group.workshops += 1
    return sorted(groups.values(), key=lambda group: -group.times)


def _plan_refresher(site: Site, trainer: User) -> Workshop:
    """It keeps the deck that the site played last, whose customers the focus came from."""
    last = site.workshops.filter(tally__choices__gt=0).first()
    return planning.plan_workshop(
        agendas.ready()[NEW_AGENDA_MINUTES],
        site=site,
        title=_("Refresher"),
        date=site.today() + NEW_WORKSHOP_IN,
        trainer=trainer,
        deck=DeckChoice(last.deck, last.builtin_deck) if last else None,
    )


def _planned_games() -> QuerySet[Activity]:
    return Activity.objects.filter(
        kind=Activity.Kind.GAME, game_key__in=DECK_GAMES, status=Activity.Status.PLANNED
    )
