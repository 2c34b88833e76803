from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from training.models import Report
from training.reports import documents
from training.reports.fonts import fonts_for
from training.services import reports
from training.views.access import OfficeRequest, workshop_for


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def panel(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    """The fragment that follows the debrief. A POST asks for a new one."""
    workshop = workshop_for(request, workshop_id)
    if request.method == "POST":
        reports.request_debrief(workshop)
    report = reports.follow_debrief(workshop)
    context = {
        "workshop": workshop,
        "report": report,
        "finished": reports.finished_debrief(workshop),
        "fonts": fonts_for(report.missing_characters) if report else [],
    }
    return render(request, "reports/panel.html", context)


@login_required
@never_cache
@require_safe
def debrief_pdf(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    report = reports.finished_debrief(workshop_for(request, workshop_id))
    if report is None or not default_storage.exists(report.file.name or ""):
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, report.download_name)}
    with report.file.open() as file:  # Read whole: Django warns when it streams a file under ASGI.
        return HttpResponse(file.read(), content_type="application/pdf", headers=headers)


@login_required
@never_cache
@require_safe
def debrief_page(request: OfficeRequest, workshop_id: int) -> HttpResponse:
    return HttpResponse(documents.page(Report.Kind.DEBRIEF, workshop_for(request, workshop_id)))
