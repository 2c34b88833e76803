"""Who came to a workshop: links to the roster, and attendance on paper."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from training.forms.roster import PaperForm
from training.models import Participant, Site, Workshop
from training.services.common.errors import Refused
from training.services.roster import linking, roster_members
from training.services.workshops import paper_workshops
from training.views.access import (
    OfficeRequest,
    posted,
    site_for,
    trainers_only,
    workshop_for,
    workshop_to_run,
)
from training.views.roster import chosen_member, search_page


@login_required
def link(request: OfficeRequest, workshop_id: int, participant_id: int) -> HttpResponse:
    workshop = workshop_for(request, workshop_id)
    person = get_object_or_404(workshop.attendees, pk=participant_id, workshop__on_paper=False)
    if request.method != "POST":
        context = {
            "workshop": workshop,
            "person": person,
            **search_page(request, linking.unlinked_staff(workshop)),
        }
        return render(request, "office/roster/link.html", context)
    try:
        _link(request, person)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop", workshop.pk)
    return _back_to(workshop, f"attendee-{person.pk}")


@login_required
@require_POST
def add_strangers(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_for(request, workshop_id)
    linking.add_strangers(workshop.pk)
    return _back_to(workshop, "who-came")


@trainers_only
def new_paper_workshop(request: OfficeRequest, site_id: int) -> HttpResponse:
    site = site_for(request, site_id)
    form = PaperForm(
        site, posted(request), initial={"title": _("Customer service workshop"), "date": site.today()}
    )
    earlier, is_another = None, "another" in request.POST
    if form.is_valid():
        try:
            workshop = paper_workshops.record_once(
                site, request.user, **form.cleaned_data, is_another=is_another
            )
            return redirect("workshop", workshop.pk)
        except paper_workshops.AlreadyRecordedError as error:
            earlier = error.workshop
    return _paper_page(request, form, site, reverse("roster", args=[site.pk]), earlier)


@login_required
def paper_attendance(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = _workshop(request, workshop_id)
    initial = {
        "title": workshop.title,
        "date": min(workshop.date, workshop.site.today()),
        "present": list(workshop.attendees.values_list("staff", flat=True)),
    }
    form = PaperForm(workshop.site, posted(request), initial=initial)
    if form.is_valid():
        try:
            paper_workshops.set_attendance(workshop, **form.cleaned_data)
            return redirect("workshop", workshop.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _paper_page(request, form, workshop.site, reverse("workshop", args=[workshop.pk]))


def _link(request: OfficeRequest, person: Participant) -> None:
    if person.staff and not request.user.visible_sites().filter(pk=person.staff.site_id).exists():
        raise Refused(_("They have moved to a site that is not yours, so their record stays as it is."))
    match request.POST.get("staff"):
        case "new":
            linking.add_as_new(person)
        case "nobody":
            linking.link(person, None)
        case _:
            linking.link(person, chosen_member(request, person.workshop.site))


def _workshop(request: OfficeRequest, workshop_id: int) -> Workshop:
    workshop = workshop_to_run(request, workshop_id)
    if workshop.is_rehearsal:
        raise Http404
    return workshop


def _back_to(workshop: Workshop, anchor: str) -> HttpResponse:
    return redirect(reverse("workshop", args=[workshop.pk], fragment=anchor))


def _paper_page(
    request: OfficeRequest, form: PaperForm, site: Site, back: str, earlier: Workshop | None = None
) -> HttpResponse:
    members = {member.pk: member for member in roster_members.search(form.listed, "")}
    context = {"form": form, "site": site, "members": members, "back": back, "earlier": earlier}
    return render(request, "office/roster/paper.html", context)
