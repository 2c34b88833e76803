"""Signing in, the lockout, and the one-time links that end in being signed in."""

import datetime as dt
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from training.forms.accounts import (
    ChangePasswordForm,
    FirstAccountForm,
    ManagerAccountForm,
    NewAccountForm,
    NewPasswordForm,
)
from training.forms.sign_in import SignInForm
from training.models import AccountLink, User
from training.services.accounts import account_links
from training.services.common.own_command import own_command
from training.views import held_forms
from training.views.access import OfficeRequest, posted

_sign_in_page = LoginView.as_view(
    template_name="office/sign_in.html",
    form_class=SignInForm,
    redirect_authenticated_user=True,
    extra_context=held_forms.SIGN_IN_CONTEXT,
)


def sign_in(request: OfficeRequest) -> HttpResponseBase:
    """htmx follows a redirect unseen, and would put this page inside a panel of another."""
    if request.htmx:
        return HttpResponseClientRefresh()
    response = _sign_in_page(request)
    return (request.user.is_authenticated and held_forms.offer_again(request)) or response


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return account_links.lockout_name((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME // dt.timedelta(minutes=1)
    return render(
        request, "office/locked_out.html", {"minutes": minutes, "own_command": own_command}, status=429
    )


@login_required
@never_cache
def change_password(request: OfficeRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request), request.user)
    if form.is_valid():
        request.user.set_password(form.cleaned_data["password"])
        request.user.save(update_fields=["password"])
        request.user.reset_links.all().delete()
        auth.update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is changed. Your other devices are signed out."))
        return redirect("home")
    return render(request, "office/password.html", {"form": form})


@never_cache
def account_link(request: HttpRequest, token: str) -> HttpResponse:
    try:
        link = account_links.find_link(token)
        if link.user:
            return _reset(request, link, link.user)
        if link.purpose == AccountLink.Purpose.INVITATION:
            return _invitation(request, link)
        return _first_account(request, link)
    except account_links.SpentLinkError:
        return render(request, "office/link_spent.html", status=410)


def _first_account(request: HttpRequest, link: AccountLink) -> HttpResponse:
    form = FirstAccountForm(posted(request))
    if form.is_valid():
        user, data = form.unsaved_user(), form.cleaned_data
        account_links.create_first_account(
            link, user, site_name=data["site_name"], time_zone=data["time_zone"]
        )
        return enter(request, user, "new_workshop")
    return render(request, "office/first_account.html", {"form": form})


def _invitation(request: HttpRequest, link: AccountLink) -> HttpResponse:
    form_class = ManagerAccountForm if link.role == User.Role.MANAGER else NewAccountForm
    form = form_class(
        posted(request), initial={"name": link.name, "username": link.email, "email": link.email}
    )
    if form.is_valid():
        user = form.unsaved_user()
        if "email" not in form.data:
            user.email = link.email
        account_links.accept_invitation(link, user)
        return enter(request, user, "home")
    return render(request, "office/invitation.html", {"form": form, "link": link})


def _reset(request: HttpRequest, link: AccountLink, user: User) -> HttpResponse:
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        account_links.reset_password(link, user)
        return enter(request, user, "home")
    return render(request, "office/reset.html", {"form": form, "account": user, "link": link})


def enter(request: HttpRequest, user: User, route: str) -> HttpResponse:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect(route)
