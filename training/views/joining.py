"""A code, a name, and you are in."""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from training.live.viewers import PHONE_COOKIE
from training.models import Participant, Workshop
from training.models.codes import PRACTICE_CODE_LENGTH
from training.services.common.errors import Refused
from training.services.room import (
    claims,
    devices,
    handover,
    join_codes,
    joining,
    people,
    reseating,
    shared_phones,
)
from training.views.console.fields import number
from training.views.responses import notice

COOKIE_SECONDS = 365 * 24 * 60 * 60
"""Long, so that practice knows a phone that came to a workshop months ago."""


def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed:
        return render(request, "phone/enter_code.html", {"typed": "", "error": None})
    if handover.is_handover_code(typed):
        return redirect("change_phone", join_codes.clean_code(typed))
    if len(code := join_codes.clean_code(typed)) == PRACTICE_CODE_LENGTH:
        return redirect("practice", code)
    try:
        return redirect("join", join_codes.find_workshop(typed, request.META["REMOTE_ADDR"]).code)
    except Refused as refusal:
        return wrong_code(request, typed, refusal)


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        workshop = join_codes.find_workshop(code, request.META["REMOTE_ADDR"])
    except Refused as refusal:
        return wrong_code(request, code, refusal)
    cookie = phone_cookie(request)
    respond = _ask_to_join if request.method == "POST" else _at_the_door
    return with_phone_cookie(respond(request, workshop, cookie), cookie)


def _at_the_door(request: HttpRequest, workshop: Workshop, cookie: str) -> HttpResponse:
    """`?claimed` names whom this phone asked to be, once the trainer has answered."""
    earlier, asked_for = None, number(request.GET, "claimed")
    if PHONE_COOKIE in request.COOKIES:
        if claimed := claims.claimed_on(workshop, cookie):
            return render(request, "phone/claim_waiting.html", {"person": claimed})
        earlier = (
            claims.granted(workshop, asked_for, cookie)
            if asked_for
            else devices.last_to_join_on(cookie, workshop)
        )
    if earlier and "another" not in request.GET:
        return redirect("phone", earlier.key)
    context = {"workshop": workshop, "typed": "", "number": "", "error": None, "earlier": earlier}
    return render(request, "phone/join.html", context | {"is_turned_away": bool(asked_for)})


def _ask_to_join(request: HttpRequest, workshop: Workshop, cookie: str) -> HttpResponse:
    """`who` answers "Is that you?", with someone's id or with "new"."""
    typed, staff_number, who = (request.POST.get(field, "") for field in ("name", "number", "who"))
    context = {"workshop": workshop, "typed": typed, "number": staff_number, "earlier": None}
    if "withdraw" in request.POST:
        claims.withdraw(workshop, cookie)
        return redirect("join", workshop.code)
    try:
        if who != "new" and (dropped := claims.dropped_namesakes(workshop, typed, cookie)):
            if not (person := next((one for one in dropped if str(one.pk) == who), None)):
                return render(request, "phone/is_that_you.html", context | {"dropped": dropped})
            claims.claim(person, cookie)
            return redirect("join", workshop.code)
        return redirect("phone", joining.join(workshop, typed, cookie, staff_number).key)
    except Refused as refusal:
        return render(request, "phone/join.html", context | {"error": str(refusal)})


@never_cache
def change_phone(request: HttpRequest, code: str) -> HttpResponse:
    """Says whose seat the code is for, and hands it over at a tap."""
    cookie = phone_cookie(request)
    try:
        person = handover.find(code, request.META["REMOTE_ADDR"], cookie)
        if request.method == "POST":
            handover.accept(person, cookie)
            return with_phone_cookie(redirect("phone", person.key), cookie)
    except Refused as refusal:
        return wrong_code(request, code, refusal)
    return with_phone_cookie(render(request, "phone/change_phone.html", {"person": person}), cookie)


@require_POST
def take_seat(request: HttpRequest, key: str, seat_id: int) -> HttpResponse:
    return _for_this_phone(request, key, lambda person: reseating.take_over(person, seat_id))


@require_POST
def add_partner(request: HttpRequest, key: str) -> HttpResponse:
    name = request.POST.get("_name", "")  # The underscore keeps moves.js from sending it as a move.
    return _for_this_phone(request, key, lambda person: shared_phones.add_partner(person, name, None))


@require_POST
def correct_name(request: HttpRequest, key: str) -> HttpResponse:
    name = request.POST.get("_name", "")
    return _for_this_phone(request, key, lambda person: people.correct_name(person, name))


@require_POST
def come_back(request: HttpRequest, key: str) -> HttpResponse:
    return _for_this_phone(request, key, lambda person: people.come_back(person, None))


def _for_this_phone(request: HttpRequest, key: str, service: Callable[[Participant], None]) -> HttpResponse:
    person = devices.participant_on(request.COOKIES.get(PHONE_COOKIE, ""), key)
    if person is None:
        raise Http404
    try:
        service(person)
    except Refused as refusal:
        return notice(refusal)
    return HttpResponse(status=204)


def phone_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(PHONE_COOKIE) or secrets.token_urlsafe(24)


def with_phone_cookie(response: HttpResponse, cookie: str) -> HttpResponse:
    response.set_cookie(
        PHONE_COOKIE,
        cookie,
        COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def wrong_code(request: HttpRequest, typed: str, refusal: Refused) -> HttpResponse:
    status = 429 if isinstance(refusal, join_codes.TooManyGuesses) else 404
    return render(request, "phone/enter_code.html", {"typed": typed, "error": str(refusal)}, status=status)
