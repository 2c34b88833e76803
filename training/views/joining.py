"""A code, a name, and you are in."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from training.live.viewers import PHONE_COOKIE
from training.services import joining
from training.services.errors import Refused

COOKIE_SECONDS = 7 * 24 * 60 * 60


def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed:
        return render(request, "phone/enter_code.html", {"typed": "", "error": None})
    try:
        return redirect("join", joining.find_workshop(typed, request.META["REMOTE_ADDR"]).code)
    except Refused as refusal:
        return _wrong_code(request, typed, refusal)


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        workshop = joining.find_workshop(code, request.META["REMOTE_ADDR"])
    except Refused as refusal:
        return _wrong_code(request, code, refusal)
    cookie = request.COOKIES.get(PHONE_COOKIE) or secrets.token_urlsafe(24)
    typed, error = request.POST.get("name", ""), None
    participant = None if "another" in request.GET else joining.last_to_join_on(cookie, workshop)
    if request.method == "POST":
        try:
            participant = joining.join(workshop, typed, cookie)
        except Refused as refusal:
            participant, error = None, str(refusal)
    response: HttpResponse
    if participant:
        response = redirect("phone", participant.key)
    else:
        response = render(request, "phone/join.html", {"workshop": workshop, "typed": typed, "error": error})
    response.set_cookie(
        PHONE_COOKIE,
        cookie,
        COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _wrong_code(request: HttpRequest, typed: str, refusal: Refused) -> HttpResponse:
    status = 429 if isinstance(refusal, joining.TooManyGuesses) else 404
    return render(request, "phone/enter_code.html", {"typed": typed, "error": str(refusal)}, status=status)
