"""A huddle, on its lead's phone and on the team's."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from training.forms.debrief import TeamActionForm
from training.forms.huddles import PresentForm
from training.models import Huddle, TeamAction
from training.scoring.checks import GROUP_PEOPLE
from training.services.common.addresses import site_origin
from training.services.common.errors import Refused
from training.services.common.join_link import join_link
from training.services.practice import door, huddles
from training.services.room.devices import device_digest
from training.services.tracker import follow_up
from training.views.access import OfficeRequest, posted, site_for
from training.views.console.fields import number
from training.views.joining import phone_cookie, with_phone_cookie
from training.views.responses import origin_of

ACTION_DUE_IN = dt.timedelta(weeks=1)


@login_required
@require_POST
def start(request: OfficeRequest, site_id: int) -> HttpResponse:
    site = site_for(request, site_id)
    try:
        return redirect("huddle", huddles.start(site, request.user).pk)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("site", site.pk)


@login_required
@never_cache
def lead(request: OfficeRequest, huddle_id: int) -> HttpResponse:
    visible = Huddle.objects.filter(site__in=request.user.visible_sites())
    huddle = get_object_or_404(visible.select_related("site"), pk=huddle_id)
    if huddle.ended_at:
        typed = request.POST.get("text", "").strip()
        if typed and not TeamAction.objects.filter(huddle=huddle, text=typed).exists():
            lost = _("This huddle was already saved, without your action: %(action)s")
            messages.error(request, lost % {"action": typed[:200]})
        return redirect("site", huddle.site_id)
    if (step := number(request.POST, "step")) is not None:
        huddles.go_to(huddle, step)
        return redirect("huddle", huddle.pk)
    context = _shown(huddle)
    if context["step"].name == "action" or "finish" in request.POST:
        return _last_step(request, huddle)
    link = join_link(site_origin(huddle.site, origin_of(request)), huddle.key, "join_huddle")
    # A phone that votes ticks its owner as there, so a count of one or two would name them.
    shows_votes = context["votes"].total() >= GROUP_PEOPLE
    return render(request, "phone/huddle/lead.html", context | {"link": link, "shows_votes": shows_votes})


def _last_step(request: OfficeRequest, huddle: Huddle) -> HttpResponse:
    """The last action's progress, the next action, and who was there."""
    site, data = huddle.site, posted(request)
    last = huddles.last_action(site)
    present = PresentForm(data, site=site, initial={"present": list(huddle.present.all())})
    action = TeamActionForm(data if request.POST.get("text", "").strip() else None, today=site.today())
    action.initial = {"owner": request.user.name, "due": site.today() + ACTION_DUE_IN}
    if present.is_valid() and (action.is_valid() or not action.is_bound):
        with transaction.atomic():
            if last and request.POST.get("done") == str(last.pk):
                follow_up.mark_action(last, done=True)
            who = present.cleaned_data
            huddles.finish(
                huddle.pk,
                who["present"],
                who["others"] or 0,
                action.cleaned_data if action.is_bound else None,
            )
        messages.success(request, _("The huddle is saved."))
        return redirect("site", huddle.site_id)
    step = len(huddles.steps(huddle)) - 1
    context = {"huddle": huddle, "number": step, "last": last, "present": present, "action": action}
    return render(request, "phone/huddle/action.html", context)


@never_cache
def follow(request: HttpRequest, key: str) -> HttpResponse:
    """A vote needs no name."""
    huddle = get_object_or_404(Huddle.objects.select_related("site"), key=key)
    cookie = phone_cookie(request)
    device, item, option = device_digest(cookie), number(request.POST, "item"), number(request.POST, "option")
    if item is not None and option is not None:
        huddles.vote(huddle.pk, device, door.remembered(huddle.site, cookie), item, option)
        return with_phone_cookie(redirect(request.path), cookie)
    context = _shown(huddle)
    context["mine"] = huddle.votes.get(device, {}).get(str(context["step"].item))
    # A night shift's huddle may run past midnight.
    context["is_over"] = bool(huddle.ended_at) or (huddle.site.today() - huddle.day).days > 1
    return with_phone_cookie(render(request, "phone/huddle/follow.html", context), cookie)


def _shown(huddle: Huddle) -> dict[str, Any]:
    step = huddles.steps(huddle)[huddle.step]
    choice = None if step.item is None else huddle.choice(huddle.items[step.item])
    votes = huddles.votes_for(huddle, step.item)
    return {"huddle": huddle, "number": huddle.step, "step": step, "choice": choice, "votes": votes}
