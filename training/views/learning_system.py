"""The owner's page about completions that go to a learning system."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from training import permissions
from training.models import LearningRecord
from training.services.learning_records import completions, outbox
from training.services.learning_records.backlog import backlog
from training.views.access import OfficeRequest, requires


@requires(permissions.manage_company)
def learning_system(request: OfficeRequest) -> HttpResponse:
    if not completions.is_on():
        return redirect("company_settings")
    if request.method == "POST":
        outbox.retry_now()
        messages.success(request, _("They will be tried again in a moment."))
        return redirect("learning_system")
    context = {
        "backlog": backlog(),
        "address": settings.XAPI_URL,
        "problems": dict(LearningRecord.Problem.choices),
    }
    return render(request, "office/learning_system.html", context)
