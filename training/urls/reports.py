from django.urls import include, path

from training.models import Report
from training.views import reports

DEBRIEF = {"kind": Report.Kind.DEBRIEF}

of_a_workshop = [
    path("debrief/panel/", reports.panel, {"kinds": Report.RESULTS}, name="report_panel"),
    path("printables/panel/", reports.panel, {"kinds": Report.PRINTABLES}, name="printables_panel"),
    path("debrief/", reports.page, DEBRIEF, name="debrief_page"),
    path("debrief.pdf", reports.pdf, DEBRIEF, name="debrief_pdf"),
    path("print/<slug:kind>/", reports.page, name="report_page"),
    path("print/<slug:kind>.pdf", reports.pdf, name="report_pdf"),
]

urlpatterns = [path("workshops/<int:workshop_id>/", include(of_a_workshop))]
