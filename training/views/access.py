"""Who may open an office page, and the one way to fetch a workshop for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from training.models import Site, StaffMember, User, Workshop

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class OfficeRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


def _only(allowed: Callable[[User], bool], view: View) -> View:
    @wraps(view)
    def guarded(request: OfficeRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not allowed(request.user):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return cast(View, login_required(guarded))


def owner_only(view: View) -> View:
    return _only(lambda user: user.is_owner, view)


def trainers_only(view: View) -> View:
    return _only(lambda user: user.runs_workshops, view)


def workshop_for(request: OfficeRequest, workshop_id: int) -> Workshop:
    """Another site's workshop is not found, so that an id gives nothing away. Nor is a rehearsal."""
    visible = Workshop.objects.on_record().filter(site__in=request.user.visible_sites())
    return get_object_or_404(visible.select_related("site"), pk=workshop_id)


def site_for(request: OfficeRequest, site_id: int) -> Site:
    return get_object_or_404(request.user.visible_sites(), pk=site_id)


def staff_member_for(request: OfficeRequest, staff_id: int) -> StaffMember:
    visible = StaffMember.objects.filter(site__in=request.user.visible_sites()).select_related("site")
    return get_object_or_404(visible, pk=staff_id)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def workshop_to_run(request: OfficeRequest, workshop_id: int) -> Workshop:
    """Any workshop or rehearsal, for a trainer. A manager is refused even their own site's."""
    if not request.user.runs_workshops:
        workshop_for(request, workshop_id)
        raise PermissionDenied
    return get_object_or_404(Workshop.objects.select_related("site"), pk=workshop_id)
