"""The console's buttons. Each changes the room, and the live screens follow by themselves."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from training.models import Activity, Table, Workshop
from training.services import addresses, workshops
from training.services.errors import Refused
from training.views.access import OfficeRequest, workshop_to_run

Action = Callable[[Workshop, QueryDict], object]


def _number(form: QueryDict, name: str) -> int | None:
    text = form.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def _activity(workshop: Workshop, form: QueryDict) -> Activity:
    return get_object_or_404(workshop.activities, pk=_number(form, "activity"))


def _table(workshop: Workshop, form: QueryDict) -> Table:
    return get_object_or_404(_activity(workshop, form).tables, number=_number(form, "table"))


def _assign_role(workshop: Workshop, form: QueryDict) -> None:
    workshops.assign_role(_table(workshop, form), _number(form, "seat") or 0, form.get("role", ""))


def _spotlight(workshop: Workshop, form: QueryDict) -> None:
    table = _activity(workshop, form).tables.filter(number=_number(form, "table") or 0).first()
    workshops.change(workshop, spotlight=table.number if table else None)


def _pick_address(workshop: Workshop, form: QueryDict) -> None:
    if form.get("address") not in addresses.reachable_addresses():
        raise Refused(_("This computer no longer has that address."))
    workshops.change(workshop, address=form["address"])


ACTIONS: dict[str, Action] = {
    "seat": lambda workshop, form: workshops.seat_room(_activity(workshop, form)),
    "start": lambda workshop, form: workshops.start(_activity(workshop, form)),
    "last-orders": lambda workshop, form: workshops.call_last_orders(
        _activity(workshop, form), _number(form, "table")
    ),
    "role": _assign_role,
    "spotlight": _spotlight,
    "address": _pick_address,
    "end": lambda workshop, form: workshops.end(workshop),
}


@require_POST
@login_required
def act(request: OfficeRequest, workshop_id: int, action: str) -> HttpResponse:
    workshop = workshop_to_run(request, workshop_id)
    if action not in ACTIONS:
        raise Http404
    try:
        ACTIONS[action](workshop, request.POST)
    except Refused as refusal:
        return trigger_client_event(HttpResponse(status=409), "notice", {"text": str(refusal)})
    return HttpResponse(status=204)
