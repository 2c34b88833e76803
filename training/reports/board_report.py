"""One page on a whole company, as plain data. It names no person, and scores no site."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from games.decks.deck_review import Reviewed
from training.models import Company, CustomerTally, PracticeRound, WorkshopTally
from training.scoring import pooled
from training.scoring.checks import BeforeAfter
from training.scoring.coverage import months_before
from training.scoring.history import hardest_customers, pooled_before_after, showable
from training.scoring.lessons import HardCustomer
from training.scoring.overview import Counts, Overview, overview
from training.scoring.practice import Stickiness
from training.scoring.record import own_decks

MONTHS, HARDEST, DAY = 12, 3, dt.timedelta(days=1)


@dataclass(frozen=True)
class BoardReport:
    programme: str
    region: str
    due: dt.date | None
    start: dt.date
    today: dt.date
    is_sample: bool
    sites: int
    sites_held: int
    """Those that held a workshop from `start` on."""
    sites_late: int
    sites_without_roster: int
    workshops: int
    total: Counts
    regions: list[tuple[str, Counts]]
    """Those furthest behind first. Empty unless there are several."""
    before_after: BeforeAfter | None
    stickiness: Stickiness
    hardest: list[HardCustomer]
    own_decks: list[str]
    reviewed: Reviewed


def build(company: Company) -> BoardReport:
    """Of a programme's workshops, or else of the last twelve months'."""
    programme, today = company.programme, company.site.today()
    start = company.site.day_of(programme.created_at) if programme else months_before(today, MONTHS) + DAY
    held = company.workshops.held() if programme else company.workshops.held().filter(date__gte=start)
    shown = showable(WorkshopTally.objects.filter(workshop__in=held))
    met = CustomerTally.objects.filter(tally__in=shown)
    played = list(met.order_by("key", "deck_name").values_list("key", "deck_name", "reviewers").distinct())
    practice = PracticeRound.objects.filter(site__in=company.site_ids, day__gte=start)
    standing = overview(company)
    total = standing.total
    total.practised = 0  # Not on the page, and it would outdate the PDF with every round.
    return BoardReport(
        programme=programme.title if programme else "",
        region=company.region.name if company.region else "",
        due=programme.due if programme else None,
        start=start,
        today=today,
        is_sample=held.filter(is_sample=True).exists() or practice.filter(is_sample=True).exists(),
        sites=len(company.sites),
        sites_held=held.order_by().values("site").distinct().count(),
        sites_late=standing.late,
        sites_without_roster=sum(not row.counts.staff for row in standing.rows),
        workshops=held.count(),
        total=total,
        regions=_regions(standing),
        before_after=pooled_before_after(shown),
        # Up to yesterday: someone is always practising, and the PDF would never be current.
        stickiness=pooled.stickiness(company.sites, start, today - DAY),
        hardest=hardest_customers(met)[:HARDEST],
        own_decks=own_decks({name for _key, name, _reviewers in played}),
        reviewed=Reviewed.of((key, name) for key, _deck, names in played for name in names or [""]),
    )


def _regions(standing: Overview) -> list[tuple[str, Counts]]:
    regions: dict[str, Counts] = defaultdict(Counts)
    for row in standing.rows:
        if row.counts.staff:
            counts = regions[row.site.region.name if row.site.region else ""]
            counts.staff += row.counts.staff
            counts.done += row.counts.done
    in_order = sorted(regions.items(), key=lambda each: (each[1].done / each[1].staff, each[0]))
    return in_order if len(in_order) > 1 else []
