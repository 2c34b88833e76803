"""Figures added up over many sites. What a site may not show is left out, or subtraction would find it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Count, Q, Sum

from training.models import PracticeRound, Site
from training.scoring.checks import GROUP_PEOPLE
from training.scoring.practice import Stickiness
from training.scoring.score import Score


def stickiness(sites: Sequence[Site], start: dt.date, end: dt.date) -> Stickiness:
    tested = PracticeRound.objects.filter(site__in=sites, day__range=(start, end), memory_tests__gt=0)
    rows = tested.values("site", "learner__staff", "learner__name").annotate(
        tests=Sum("memory_tests"), right=Sum("remembered"), promised=Count("pk", Q(promised_team_only=True))
    )
    by_site = defaultdict(list)
    for row in rows:
        by_site[row["site"]].append(row)
    right = tests = people = 0
    for site in sites:
        here = by_site[site.pk]
        tried = len({row["learner__staff"] or (row["learner__name"] or "").casefold() for row in here})
        if tried >= GROUP_PEOPLE or not (site.team_only or any(row["promised"] for row in here)):
            right += sum(row["right"] for row in here)
            tests += sum(row["tests"] for row in here)
            people += tried
    return Stickiness(Score(right, tests, 0, people, 0), is_withheld=not tests and any(by_site.values()))
