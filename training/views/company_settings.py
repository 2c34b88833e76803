"""The owner's settings: the company's name and logo, and whether its other systems are connected."""

import datetime as dt

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from training import permissions
from training.forms.branding import BrandingForm
from training.models import Branding
from training.services.branding import changes, limits
from training.views.access import OfficeRequest, posted, requires

KEPT_FOR = dt.timedelta(days=365)


@requires(permissions.manage_company)
def settings_page(request: OfficeRequest) -> HttpResponse:
    branding = Branding.current()
    form = BrandingForm(posted(request), request.FILES or None, initial={"name": branding and branding.name})
    if form.is_valid():
        changes.change(form.cleaned_data["name"], form.cleaned_data["logo"])
        messages.success(request, _("The name and logo are saved."))
        return redirect("company_settings")
    most = {"size": limits.MAX_MEGABYTES, "side": limits.MAX_SIDE}
    return render(request, "office/settings.html", {"form": form, "branding": branding, "limits": most})


@require_safe
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    """For anyone, since a projector does not sign in. A new logo has a new address."""
    response = HttpResponse(bytes(get_object_or_404(Branding, logo_digest=digest).logo), "image/png")
    patch_cache_control(response, max_age=int(KEPT_FOR.total_seconds()), immutable=True)
    return response
