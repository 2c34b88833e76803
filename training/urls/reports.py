from django.urls import include, path, register_converter

from training.models import Report
from training.views import reports


class WorkshopDocument:
    """A kind of report that is about one workshop, spelled with dashes as the rest of an address is."""

    regex = "|".join(kind.replace("_", "-") for kind in Report.RESULTS + Report.PRINTABLES)

    def to_python(self, value: str) -> str:
        return value.replace("-", "_")

    def to_url(self, value: str) -> str:
        return value.replace("_", "-")


register_converter(WorkshopDocument, "document")

of_a_workshop = [
    path("debrief/panel/", reports.panel, {"kinds": Report.RESULTS}, name="report_panel"),
    path("printables/panel/", reports.panel, {"kinds": Report.PRINTABLES}, name="printables_panel"),
    path("<document:kind>/", reports.page, name="report_page"),
    path("<document:kind>.pdf", reports.pdf, name="report_pdf"),
]

urlpatterns = [path("workshops/<int:workshop_id>/", include(of_a_workshop))]
