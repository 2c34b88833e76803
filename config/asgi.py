import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so they must wait for Django to be set up.
from training.live.timekeeper import lifespan  # noqa: E402
from training.urls.sockets import socket_patterns  # noqa: E402

application = ProtocolTypeRouter(
    {"http": pages, "websocket": URLRouter(socket_patterns), "lifespan": lifespan}
)
