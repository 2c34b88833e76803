from django.urls import include, path

from training.views.status import healthz

handler404 = "training.views.not_found.not_found"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("training.urls.accounts")),
    path("", include("training.urls.office")),
    path("", include("training.urls.reports")),
    path("", include("training.urls.company_settings")),
    path("", include("training.urls.room")),
    path("", include("training.urls.roster")),
    path("", include("training.urls.tracker")),
    path("", include("training.urls.practice")),
    path("", include("training.urls.records")),
    path("", include("training.urls.programmes")),
    path("", include("training.urls.decks")),
    path("", include("training.urls.privacy")),
]
