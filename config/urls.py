from django.urls import include, path

urlpatterns = [
    path("", include("training.urls.accounts")),
    path("", include("training.urls.office")),
    path("", include("training.urls.reports")),
    path("", include("training.urls.room")),
]
