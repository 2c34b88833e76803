"""Setting a workshop up, and its page in the office."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from training.forms.workshops import GameForm, WorkshopForm
from training.models import Site
from training.services import planning, workshops
from training.services.errors import Refused
from training.views.access import OfficeRequest, posted, trainers_only, workshop_for, workshop_to_run


@login_required
def workshop_page(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_for(request, workshop_id)
    context = {
        "workshop": workshop,
        "agenda": list(workshop.activities.all()),
        "people": list(workshop.participants.all()),
    }
    return render(request, "office/workshop.html", context)


@trainers_only
def new_workshop(request: OfficeRequest) -> HttpResponse:
    last = request.user.workshops.order_by("id").last()
    site = last.site if last else Site.objects.order_by("id").last()
    if site is None:
        messages.info(request, _("A workshop takes place at a site, so add one first."))
        return redirect("new_site")
    initial = {"title": _("Customer service workshop"), "site": site.pk, "date": site.today()}
    form, game_form = WorkshopForm(posted(request), initial=initial), GameForm(posted(request))
    if form.is_valid() and game_form.is_valid():
        workshop = planning.plan_workshop(*game_form.chosen(), trainer=request.user, **form.cleaned_data)
        return redirect("workshop", workshop.pk)
    todays = {site.pk: site.today() for site in Site.objects.all()}
    return render(
        request, "office/new_workshop.html", {"form": form, "game_form": game_form, "todays": todays}
    )


@login_required
def edit_workshop(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    initial = {"title": workshop.title, "site": workshop.site_id, "date": workshop.date}
    form = WorkshopForm(posted(request), initial=initial)
    if form.is_valid():
        workshops.change(workshop, **form.cleaned_data)
        return redirect("workshop", workshop.pk)
    return render(request, "office/edit_workshop.html", {"form": form, "workshop": workshop})


@login_required
@require_POST
def delete_workshop(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    try:
        planning.delete_workshop(workshop_to_run(request, workshop_id))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop", workshop_id)
    messages.success(request, _("The workshop is deleted."))
    return redirect("home")


@login_required
def session_form(request: OfficeRequest, workshop_id: int, activity_id: int | None = None) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    activity = None if activity_id is None else get_object_or_404(workshop.activities, pk=activity_id)
    form = GameForm(posted(request), activity)
    if form.is_valid():
        try:
            if activity:
                planning.change_session(activity, *form.chosen())
            else:
                planning.add_session(workshop, *form.chosen())
            return redirect("workshop", workshop.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "office/session.html", {"form": form, "workshop": workshop, "activity": activity})


@login_required
@require_POST
def remove_session(request: OfficeRequest, workshop_id: int, activity_id: int) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    try:
        planning.remove_session(get_object_or_404(workshop.activities, pk=activity_id))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("workshop", workshop.pk)
