from django.urls import path

from training.views import joining, screens
from training.views.console import buttons

urlpatterns = [
    path("join/", joining.enter_code, name="enter_code"),
    path("join/<str:code>/", joining.join, name="join"),
    path("play/<slug:key>/", screens.phone, name="phone"),
    path("play/<slug:key>/moves/", screens.move, name="move"),
    path("projector/<slug:key>/", screens.projector, name="projector"),
    path("workshops/<int:workshop_id>/console/", screens.console, name="console"),
    path("workshops/<int:workshop_id>/console/<slug:action>/", buttons.act, name="console_action"),
]
