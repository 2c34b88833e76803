import datetime as dt
from collections.abc import Iterable
from zoneinfo import ZoneInfo

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from training.models import Participant, Report, Site, User, Workshop
from training.services.tracker import follow_up
from training.views.access import OfficeRequest
from training.views.programmes import listed_programmes

PAGE_SIZE = 12


def home(request: OfficeRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("login")
    sites = request.user.visible_sites()
    if request.user.manages_one_site:
        return redirect("site", sites[0].pk)
    visible = listed_workshops(sites)
    ended = Paginator(visible.exclude(ended_at=None).order_by("-ended_at"), PAGE_SIZE)
    page = ended.get_page(request.GET.get("page"))
    if not request.user.runs_workshops:
        return _next_shift(request, list(sites), page)
    # A programme's line stands for those of its workshops that have no day and no people yet.
    coming = visible.filter(Q(needs_day=False) | Q(people__gt=0), ended_at=None).order_by("date", "id")
    next_up = _next_up(coming, request.user)
    others = Paginator(coming.exclude(pk=next_up.pk) if next_up else coming, PAGE_SIZE)
    context = {
        "ended": page,
        "next_up": next_up,
        "others": others.get_page(request.GET.get("planned")),
        "programmes": listed_programmes(request.user).filter(Q(waiting__gt=0)),
    }
    return render(request, "office/home_trainer.html", context)


def listed_workshops(sites: Iterable[Site]) -> QuerySet[Workshop]:
    """With what a list shows of each. Subqueries are worked out for the listed rows alone, unlike a join."""
    final_pdf = Report.objects.filter(
        workshop=OuterRef("pk"), kind=Report.Kind.DEBRIEF, status=Report.Status.DONE, is_partial=False
    )
    attendees = Participant.objects.filter(workshop=OuterRef("pk"), removed_at=None, is_repeat=False).values(
        "workshop"
    )
    people = Coalesce(Subquery(attendees.annotate(count=Count("pk")).values("count")), 0)
    return (
        Workshop.objects.on_record()
        .filter(site__in=sites)
        .select_related("site", "trainer")
        .annotate(people=people, has_pdf=Exists(final_pdf))
    )


def _next_shift(request: OfficeRequest, sites: list[Site], ended: "Page[Workshop]") -> HttpResponse:
    held = Workshop.objects.on_record().filter(site__in=sites).exclude(ended_at=None)
    trained_at = set(held.order_by().values_list("site", flat=True).distinct())
    to_do = Paginator(follow_up.to_do(sites), PAGE_SIZE).get_page(request.GET.get("sites"))
    context = {"ended": ended, "to_do": to_do, "trained_at": trained_at}
    return render(request, "office/home_manager.html", context)


def _next_up(coming: QuerySet[Workshop], trainer: User) -> Workshop | None:
    """The trainer's own nearest workshop, or else a programme's. One left from an earlier day comes last."""
    theirs = coming.filter(Q(trainer=trainer) | Q(trainer=None, programme__isnull=False))

    def distance(row: tuple[int, dt.date, str, int | None]) -> tuple[bool, bool, int]:
        _pk, date, zone, trainer_id = row
        days = (date - timezone.localdate(timezone=ZoneInfo(zone))).days
        return days < 0, trainer_id is None, abs(days)

    nearest = min(theirs.values_list("pk", "date", "site__time_zone", "trainer"), key=distance, default=None)
    return coming.filter(pk=nearest[0]).first() if nearest else None
