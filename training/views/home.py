from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from training.models import Report, User, Workshop
from training.views.access import OfficeRequest

PAGE_SIZE = 12


def home(request: OfficeRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("login")
    final_pdf = Report.objects.filter(
        workshop=OuterRef("pk"), kind=Report.Kind.DEBRIEF, status=Report.Status.DONE, is_partial=False
    )
    visible = (
        Workshop.objects.on_record()
        .filter(site__in=request.user.visible_sites())
        .select_related("site", "trainer")
        .annotate(
            people=Count("participants", filter=Q(participants__removed_at=None)), has_pdf=Exists(final_pdf)
        )
    )
    ended = Paginator(visible.exclude(ended_at=None).order_by("-ended_at"), PAGE_SIZE)
    page = ended.get_page(request.GET.get("page"))
    if not request.user.runs_workshops:
        return render(request, "office/home_manager.html", {"ended": page})
    coming = list(visible.filter(ended_at=None).order_by("date", "id"))
    context = {"ended": page, "coming": coming, "next_up": _next_up(coming, request.user)}
    return render(request, "office/home_trainer.html", context)


def _next_up(coming: Sequence[Workshop], trainer: User) -> Workshop | None:
    """The trainer's own nearest workshop. One left over from an earlier day comes last."""

    def distance(workshop: Workshop) -> tuple[bool, int]:
        days = (workshop.date - workshop.site.today()).days
        return days < 0, abs(days)

    return min((w for w in coming if w.trainer_id == trainer.pk), key=distance, default=None)
