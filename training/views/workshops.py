"""Setting a workshop up, and its page in the office."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from training import permissions
from training.forms.workshops import AgendaForm, WorkshopForm
from training.models.workshops import JOINING_MINUTES
from training.scoring.discussion import action_of
from training.scoring.team_words import team_words
from training.services.common.errors import Refused
from training.services.decks.workshop_deck import DeckChoice, adopt_first_deck
from training.services.play import game_content
from training.services.roster import linking
from training.services.workshops import agenda_order, agendas, lifecycle, paper_workshops, planning
from training.views.access import OfficeRequest, posted, trainers_only, workshop_for, workshop_to_run


@login_required
def workshop_page(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_for(request, workshop_id)
    people = linking.attendees(workshop)
    if workshop.on_paper:
        return render(request, "office/roster/paper_workshop.html", {"workshop": workshop, "people": people})
    agenda = list(workshop.activities.all())
    context = {
        "workshop": workshop,
        "agenda": agenda,
        "joining_minutes": JOINING_MINUTES,
        "total_minutes": agendas.total_minutes(agenda),
        "warnings": agenda_order.warnings(agenda),
        "deck_problems": [game_content.problem_with(step) for step in agenda],
        "addable": agendas.every_step(),
        "people": people,
        "has_roster": workshop.site.staff.exists(),
        "action": action_of(workshop),
        "quotes": team_words(workshop).quotes if request.user.runs_workshops else [],
        "may_add_action": workshop.ended_at and workshop.activities.filter(material__isnull=False).exists(),
    }
    return render(request, "office/workshop.html", context)


@trainers_only
def new_workshop(request: OfficeRequest, workshop_id: int | None = None) -> HttpResponse:
    """Given a workshop, it starts from a copy of that one."""
    original = None if workshop_id is None else workshop_for(request, workshop_id)
    sites = request.user.visible_sites()
    last = original or request.user.workshops.on_record().filter(site__in=sites).order_by("id").last()
    site = last.site if last else sites.order_by("id").last()
    if site is None and not permissions.add_sites(request.user):
        return redirect("sites")
    if site is None:
        messages.info(request, _("A workshop takes place at a site, so add one first."))
        return redirect("new_site")
    title = original.title if original else _("Customer service workshop")
    initial = {"title": title, "site": site.pk, "date": site.today(), "language": last and last.language}
    form = WorkshopForm(
        posted(request), initial=initial, sites=sites, deck=DeckChoice.of(original) if original else None
    )
    agenda_form = AgendaForm(posted(request), original)
    if form.is_valid() and agenda_form.is_valid():
        adopt_first_deck(form.cleaned_data["site"], form.cleaned_data["deck"])
        workshop = planning.plan_workshop(agenda_form.steps(), trainer=request.user, **form.cleaned_data)
        if original and "same_programme" in request.POST:
            lifecycle.change(workshop, programme=original.programme)
        return redirect("workshop", workshop.pk)
    context = {
        "form": form,
        "agenda_form": agenda_form,
        "programme": original and original.programme,
        "joining_minutes": JOINING_MINUTES,
        "todays": {site.pk: site.today() for site in sites},
    }
    return render(request, "office/new_workshop.html", context)


@login_required
def edit_workshop(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    if workshop.on_paper:
        return redirect("paper_attendance", workshop.pk)
    initial = model_to_dict(workshop, ["title", "site", "date", "language"])
    form = WorkshopForm(
        posted(request), initial=initial, sites=request.user.visible_sites(), deck=DeckChoice.of(workshop)
    )
    if workshop.ended_at:
        form.limit_to_ended(workshop.site.day_of(workshop.ended_at))
    if form.is_valid():
        with transaction.atomic():
            fields = dict(form.cleaned_data)
            deck = fields.pop("deck", DeckChoice.of(workshop))
            if "date" not in form.changed_data:
                del fields["date"]  # A site that has yet to pick its day still can.
            lifecycle.change(workshop, **fields, **({} if deck == DeckChoice.of(workshop) else deck.fields))
            if "site" in form.changed_data:
                linking.follow_move(workshop.pk)
        return redirect("workshop", workshop.pk)
    return render(request, "office/edit_workshop.html", {"form": form, "workshop": workshop})


@login_required
@require_POST
def delete_workshop(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    try:
        (paper_workshops.delete if workshop.on_paper else planning.delete_workshop)(workshop)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop", workshop_id)
    messages.success(request, _("The workshop is deleted."))
    return redirect("home")
