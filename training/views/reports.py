from collections.abc import Sequence
from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from training.models import Report, Workshop
from training.reports.fonts import fonts_for
from training.services import addresses, reports
from training.views.access import OfficeRequest, workshop_for, workshop_to_run


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def panel(request: OfficeRequest, workshop_id: int, kinds: Sequence[str]) -> HttpResponse:
    """The fragment that follows some kinds of report. A POST asks for a new one."""
    kind = request.POST.get("kind", kinds[0])
    if kind not in kinds:
        raise Http404
    workshop = _workshop(request, workshop_id, kind)
    origin = _origin(request, workshop, kind)
    if request.method == "POST":
        reports.request(workshop, kind, origin)
    context = {
        "workshop": workshop,
        "printables": kind in Report.PRINTABLES,
        "newest": {each: reports.follow(workshop, each) for each in kinds},
        "finished": {each: reports.finished(workshop, each) for each in kinds},
        "origin": origin,
        "reachable": not addresses.is_this_computer(urlsplit(origin).hostname or ""),
        "fonts_for": fonts_for,
    }
    return render(request, "reports/panel.html", context)


@login_required
@never_cache
@require_safe
def pdf(request: OfficeRequest, workshop_id: int, kind: str) -> HttpResponse:
    report = reports.finished(_workshop(request, workshop_id, kind), kind)
    if report is None or not default_storage.exists(report.file.name or ""):
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, report.download_name)}
    with report.file.open() as file:  # Read whole: Django warns when it streams a file under ASGI.
        return HttpResponse(file.read(), content_type="application/pdf", headers=headers)


@login_required
@never_cache
@require_safe
def page(request: OfficeRequest, workshop_id: int, kind: str) -> HttpResponse:
    workshop = _workshop(request, workshop_id, kind)
    return HttpResponse(reports.printable_page(workshop, kind, _origin(request, workshop, kind)))


def _workshop(request: OfficeRequest, workshop_id: int, kind: str) -> Workshop:
    if kind not in Report.Kind.values:
        raise Http404
    return (workshop_for if kind in Report.RESULTS else workshop_to_run)(request, workshop_id)


def _origin(request: OfficeRequest, workshop: Workshop, kind: str) -> str:
    """Where phones reach the app, which the worker cannot work out. Results have no use for it."""
    if kind in Report.RESULTS:
        return ""
    opened_at = f"{request.scheme}://{request.get_host()}"
    return addresses.join_origin(workshop, opened_at, addresses.reachable_addresses())
