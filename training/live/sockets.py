"""One socket for each screen."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import parse_cookie

from games.core.contract import Refusal
from training.live import messages, viewers
from training.live.screens import Phone, Screen, ScreenGoneError
from training.live.switchboard import Feed, Watcher, switchboard
from training.live.thread import in_database

logger = logging.getLogger(__name__)

# htmx reconnects after the first of these and not after the second.
TRY_AGAIN, GO_AWAY = 1011, 1008
HEARTBEAT = "ping"


class ScreenSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    watcher: Watcher | None = None

    def __init__(self, identify: Callable[..., Screen | None]) -> None:
        super().__init__()
        self.identify = identify

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.watcher:
                self.drawing.cancel()
                switchboard.leave(self.watcher)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' version first queues behind Django's shared thread, to close connections we never open.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        origin, cookies = headers.get("origin", ""), parse_cookie(headers.get("cookie", ""))
        identify = partial(self.identify, cookies, origin, **self.scope["url_route"]["kwargs"])
        screen = await in_database(identify) if viewers.same_origin(origin, headers.get("host", "")) else None
        if screen is None:
            await self.close()
            return
        await self.accept()
        self.watcher = Watcher(screen)
        self.drawing = asyncio.create_task(self._keep_drawn(self.watcher, switchboard.watch(self.watcher)))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data == HEARTBEAT:
            await self._say(messages.envelope())
            return
        screen = self.watcher.screen if self.watcher else None
        answer = messages.read(text_data or "")
        if answer and isinstance(screen, Phone):
            refusal = await in_database(messages.submit, screen, answer)
        else:
            refusal = Refusal("not_understood")
        await self._say(messages.envelope(**messages.receipt(answer, refusal)))

    async def _keep_drawn(self, watcher: Watcher, feed: Feed) -> None:
        """Draws from the room as it is when the socket is ready, so a slow phone gets only the latest."""
        sent = ""
        try:
            while await watcher.stale.wait():
                watcher.stale.clear()
                if feed.room is None:
                    raise ScreenGoneError
                if (html := watcher.screen.draw(feed.room)) != sent:
                    sent = html
                    await self._say(messages.envelope(content=html))
                if watcher.screen.rest_seconds:
                    await asyncio.sleep(watcher.screen.rest_seconds)
        except ScreenGoneError:
            await self.close(GO_AWAY)
        except Exception:
            logger.exception("Could not draw a %s", type(watcher.screen).__name__)
            await self.close(TRY_AGAIN)

    async def _say(self, text: str) -> None:
        with suppress(OSError):  # The phone has just left, and its disconnection is on the way.
            await self.send(text)
