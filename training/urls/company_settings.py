from django.urls import path

from training.views import company_settings, learning_system

urlpatterns = [
    path("settings/", company_settings.settings_page, name="company_settings"),
    path("logo/<slug:digest>.png", company_settings.logo, name="company_logo"),
    path("learning-system/", learning_system.learning_system, name="learning_system"),
]
