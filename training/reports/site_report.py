"""The report on a site over a period, as data. It holds no personal score."""

import datetime as dt
from dataclasses import dataclass, field

from django.db.models import Count, Q
from django.db.models.functions import Coalesce

from games.decks.deck_review import Reviewed
from training.models import CustomerTally, Period, TeamAction, Workshop
from training.scoring.coverage import Coverage, coverage
from training.scoring.history import Safety, SiteHistory, site_history
from training.scoring.practice import Practice, practice_at
from training.scoring.record import own_decks


@dataclass(frozen=True)
class SiteReport:
    period: Period
    today: dt.date
    workshops: list[Workshop]
    """Oldest first, each with how many `came`."""
    history: SiteHistory
    coverage: Coverage
    """As of today, since it says whom to book."""
    actions: list[TeamAction]
    """Those agreed in the period, and any earlier ones that are still open."""
    own_decks: list[str]
    practice: Practice = field(default_factory=Practice)
    reviewed: Reviewed = field(default_factory=Reviewed)

    @property
    def is_sample(self) -> bool:
        return self.practice.is_sample or any(workshop.is_sample for workshop in self.workshops)

    @property
    def open_actions(self) -> list[TeamAction]:
        return [action for action in self.actions if not action.done_at]

    @property
    def open_safety(self) -> list[Safety]:
        return [topic for topic in self.history.safety if topic.open]


def build(period: Period) -> SiteReport:
    site = period.site
    came = Count("participants", filter=Q(participants__removed_at=None, participants__is_repeat=False))
    agreed = TeamAction.objects.at([site]).alias(day=Coalesce("workshop__date", "huddle__day"))
    actions = agreed.filter(Q(day__gte=period.start) | Q(done_at=None), day__lte=period.end)
    met = CustomerTally.objects.filter(tally__workshop__in=period.workshops)
    return SiteReport(
        period=period,
        today=site.today(),
        workshops=list(period.workshops.annotate(came=came).order_by("date", "pk")),
        history=site_history(site, period.start, period.end),
        coverage=coverage([site])[site.pk],
        actions=list(actions.order_by("due", "pk")),
        own_decks=own_decks(met.values_list("deck_name", flat=True).distinct()),
        practice=practice_at(site, period.start, period.end),
        reviewed=Reviewed.of(
            (key, name) for key, names in met.values_list("key", "reviewers") for name in names or [""]
        ),
    )
