from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from training import permissions
from training.forms.programmes import DayForm, ProgrammeForm
from training.models import Programme, User, Workshop
from training.models.workshops import JOINING_MINUTES
from training.scoring.overview import unlinked_attendees
from training.services.common.errors import Refused
from training.services.programmes import plans, rollout
from training.services.workshops import agendas
from training.views.access import OfficeRequest, posted, trainers_only, workshop_for
from training.views.company import overview_context


@login_required
@require_safe
def programme_list(request: OfficeRequest) -> HttpResponse:
    return render(request, "office/company/programmes.html", {"programmes": listed_programmes(request.user)})


def listed_programmes(user: User) -> QuerySet[Programme]:
    """With how many of this person's `sites` are in each, have `held` it, and are `waiting` for a day."""
    theirs = Q(workshops__site__in=user.visible_sites())

    def sites(only: Q) -> Count:
        return Count("workshops__site", filter=theirs & only, distinct=True)

    return (
        Programme.objects.seen_by(user)
        .annotate(
            sites=sites(Q()),
            held=sites(Q(workshops__in=Workshop.objects.exclude(programme=None).held())),
            waiting=sites(Q(workshops__needs_day=True, workshops__ended_at=None)),
        )
        .order_by("-due", "-pk")
    )


@login_required
@require_safe
def programme_page(request: OfficeRequest, programme_id: int) -> HttpResponse:
    programme = _programme(request, programme_id)
    context = overview_context(request, programme)
    context |= {
        "programme": programme,
        "deck": plans.deck_of(programme),
        "minutes": agendas.total_minutes(plans.steps_of(programme)),
        "may_change": permissions.change_programme(request.user, programme),
        "missing": list(rollout.missing_sites(programme, request.user.visible_sites())),
        "unlinked": unlinked_attendees(context["company"]),
    }
    return render(request, "office/company/programme.html", context)


@trainers_only
def programme_form(request: OfficeRequest, programme_id: int | None = None) -> HttpResponse:
    programme = None if programme_id is None else _programme_to_change(request, programme_id)
    form = ProgrammeForm(posted(request), request.user, programme)
    if form.is_valid():
        try:
            if programme:
                changes = rollout.change(
                    form.filled_in(), form.chosen_sites() if form.sites_have_changed else None
                )
                message = _("Saved. Workshops that people have joined stay as they were.")
                if any(changes):
                    message += " " + _("Added: %(added)s. Removed: %(removed)s.") % changes._asdict()
            else:
                programme = rollout.plan(form.filled_in(), form.chosen_sites(), request.user)
                message = _("Each site has its workshop. Its manager picks the day on their Today page.")
            messages.success(request, message)
            return redirect("programme", programme.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "programme": programme,
        "sites": {site.pk: site for site in form.visible},
        "agenda_form": form.agenda_form,
        "joining_minutes": JOINING_MINUTES,
    }
    return render(request, "office/company/programme_form.html", context)


@trainers_only
@require_POST
def add_missing(request: OfficeRequest, programme_id: int) -> HttpResponse:
    try:
        if added := rollout.add_missing(_programme(request, programme_id), request.user.visible_sites()):
            message = ngettext("%(num)s workshop is planned.", "%(num)s workshops are planned.", added)
            messages.success(request, message % {"num": added})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("programme", programme_id)


@trainers_only
@require_POST
def delete_programme(request: OfficeRequest, programme_id: int) -> HttpResponse:
    try:
        kept = rollout.delete(_programme_to_change(request, programme_id))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        stay = ngettext("%(num)s workshop stays on record.", "%(num)s workshops stay on record.", kept)
        messages.success(
            request, _("The programme is deleted.") + (" " + stay % {"num": kept} if kept else "")
        )
    return redirect("programmes")


@login_required
@require_POST
def pick_day(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    """A manager may date a programme's workshop, and no other."""
    workshop, form = workshop_for(request, workshop_id), DayForm(request.POST)
    try:
        if not workshop.programme:
            raise Refused(_("This workshop is in no programme. A trainer can change its day."))
        if not form.is_valid():
            raise Refused(form.errors["day"][0])
        rollout.pick_day(workshop, form.cleaned_data["day"])
        messages.success(request, _("The day is set, and trainers can see it."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("site", workshop.site_id)


def _programme(request: OfficeRequest, programme_id: int) -> Programme:
    return get_object_or_404(Programme.objects.seen_by(request.user), pk=programme_id)


def _programme_to_change(request: OfficeRequest, programme_id: int) -> Programme:
    programme = _programme(request, programme_id)
    if not permissions.change_programme(request.user, programme):
        raise PermissionDenied
    return programme
