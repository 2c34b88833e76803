from typing import Any

from django.urls import path, re_path

from training.live import viewers
from training.live.sockets import ScreenSocket

socket_patterns: list[Any] = [
    path("play/<slug:key>/socket/", ScreenSocket.as_asgi(identify=viewers.phone)),
    path("projector/<slug:key>/socket/", ScreenSocket.as_asgi(identify=viewers.projector)),
    path("workshops/<int:workshop_id>/console/socket/", ScreenSocket.as_asgi(identify=viewers.console)),
    re_path("", ScreenSocket.as_asgi(identify=lambda cookies, origin: None)),
]
