from django.urls import include, path, re_path

from training.views import person, records

of_a_person = [
    path("", person.page, name="person"),
    path("certificate/panel/", person.certificate_panel, name="certificate_panel"),
    path("certificate/", person.certificate_page, name="certificate_page"),
    path("certificate.pdf", person.certificate_pdf, name="certificate_pdf"),
]

# Each takes its period from ?start=&end=.
of_a_site = [
    path("", records.page, name="site_records"),
    path("site-report/panel/", records.report_panel, name="site_report_panel"),
    path("site-report/", records.report_page, name="site_report_page"),
    path("site-report.pdf", records.report_pdf, name="site_report_pdf"),
    re_path(r"^(?P<sheet>[a-z-]+)\.(?P<suffix>csv|xlsx)$", records.export, name="site_export"),
]

urlpatterns = [
    path("people/<int:staff_id>/", include(of_a_person)),
    path("sites/<int:site_id>/reports/", include(of_a_site)),
]
