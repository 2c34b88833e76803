from django.contrib.auth.decorators import login_required
from django.http import HttpResponse

from training.views.access import OfficeRequest, site_for, staff_member_for


@login_required
def person(request: OfficeRequest, staff_id: int) -> HttpResponse:
    return HttpResponse(staff_member_for(request, staff_id).name, content_type="text/plain")


@login_required
def site_records(request: OfficeRequest, site_id: int) -> HttpResponse:
    return HttpResponse(site_for(request, site_id).name, content_type="text/plain")
