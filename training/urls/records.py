from django.urls import path

from training.views import records

urlpatterns = [
    path("people/<int:staff_id>/", records.person, name="person"),
    path("sites/<int:site_id>/reports/", records.site_records, name="site_records"),
]
