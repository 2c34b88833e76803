from django.urls import path

from training.views import reports

urlpatterns = [
    path("workshops/<int:workshop_id>/debrief/", reports.debrief_page, name="debrief_page"),
    path("workshops/<int:workshop_id>/debrief/panel/", reports.panel, name="report_panel"),
    path("workshops/<int:workshop_id>/debrief.pdf", reports.debrief_pdf, name="debrief_pdf"),
]
