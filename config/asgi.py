import gc
import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so they must wait for Django to be set up.
from config.pages import PooledHandler  # noqa: E402
from config.static_files import RememberedFiles  # noqa: E402
from training.live.background_tasks import lifespan  # noqa: E402
from training.urls.sockets import socket_patterns  # noqa: E402

pages = PooledHandler()
routes = {
    "http": (
        ASGIStaticFilesHandler(pages)
        if settings.DEBUG
        else RememberedFiles(pages, settings.STATIC_ROOT, settings.STATIC_URL)
    ),
    "websocket": URLRouter(socket_patterns),
    "lifespan": lifespan,
}
if settings.SERVER_MODE:
    from config.server_asgi import with_relay

    routes["lifespan"] = with_relay(lifespan)

application = ProtocolTypeRouter(routes)

# With a thousand phones a full collection stops play for a fifth of a second, so make them rare.
gc.set_threshold(20_000)
