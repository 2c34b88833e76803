"""What a server adds to the ASGI application. A laptop never imports this, nor Redis with it."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

from django.conf import settings

from training.live.relay import relaying

App = Callable[[Any, Any, Any], Awaitable[None]]


def with_relay(lifespan: App) -> App:
    async def app(scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as relay:
            await relay.enter_async_context(relaying(settings.REDIS_URL))

            async def send_in_order(message: Any) -> None:
                if message["type"] == "lifespan.shutdown.complete":
                    await relay.aclose()  # The event loop ends with this message.
                await send(message)

            await lifespan(scope, receive, send_in_order)

    return app
