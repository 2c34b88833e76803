from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, ProtectedError, Q
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from training import permissions
from training.forms.sites import SiteForm
from training.scoring.coverage import months_before
from training.scoring.history import monthly_scores
from training.services.programmes import rollout
from training.services.room import rehearsals
from training.services.tracker import follow_up
from training.views.access import OfficeRequest, posted, requires, site_for
from training.views.company import overview_page


@login_required
def site_list(request: OfficeRequest) -> HttpResponse:
    if request.user.visible_sites().count() > 1:
        return overview_page(request)
    held = Count("workshops", filter=Q(workshops__is_rehearsal=False, workshops__ended_at__isnull=False))
    sites = list(
        request.user.visible_sites().annotate(held=held).prefetch_related("managers").order_by(Lower("name"))
    )
    year_ago = months_before(timezone.localdate(timezone=ZoneInfo(request.user.time_zone())), 11).replace(
        day=1
    )
    to_do = {each.site.pk: each for each in follow_up.to_do(sites)}
    context = {"sites": sites, "to_do": to_do, "scores": monthly_scores(sites, year_ago)}
    return render(request, "office/sites.html", context)


@requires(permissions.edit_sites)
def site_form(request: OfficeRequest, site_id: int | None = None) -> HttpResponse:
    if site_id is None and not permissions.add_sites(request.user):
        raise PermissionDenied
    site = None if site_id is None else site_for(request, site_id)
    form = SiteForm(posted(request), instance=site, sets_region=request.user.sees_every_site)
    if form.is_valid():
        form.save()
        return redirect("sites")
    return render(request, "office/site.html", {"form": form, "site": site})


@requires(permissions.delete_sites)
@require_POST
def delete_site(request: OfficeRequest, site_id: int) -> HttpResponse:
    site = site_for(request, site_id)
    try:
        with transaction.atomic():
            rehearsals.clear(site.workshops.all())
            rollout.withdraw_from(site)
            site.delete()
    except ProtectedError:
        messages.error(request, _("This site has workshops or a roster, so it stays on record."))
    return redirect("sites")
