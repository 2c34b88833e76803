import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so they must wait for Django to be set up.
from training.live.timekeeper import lifespan  # noqa: E402
from training.urls.sockets import socket_patterns  # noqa: E402

routes = {"http": pages, "websocket": URLRouter(socket_patterns), "lifespan": lifespan}
if settings.SERVER_MODE:
    from config.server_asgi import taking_turns, with_relay

    routes |= {"http": taking_turns(pages), "lifespan": with_relay(lifespan)}

application = ProtocolTypeRouter(routes)
