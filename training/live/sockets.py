"""One socket for each screen."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import parse_cookie

from training.languages import language, offered, speaking
from training.live import limits, messages, move_queue, viewers
from training.live.screens import Console, Phone, Screen, ScreenGoneError
from training.live.subscriptions import Feed, Watcher, subscriptions
from training.live.thread import in_database
from training.live.updates import Updates

logger = logging.getLogger(__name__)

# htmx reconnects after the first of these and not after the second.
TRY_AGAIN, GO_AWAY = 1011, 1008
HEARTBEAT = "ping"
RECHECK_SECONDS = 3


class ScreenSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    def __init__(self, identify: Callable[..., Screen | None]) -> None:
        super().__init__()
        self.identify = identify
        self.screen: Screen | None = None
        self.closed = False
        self.cleanup: list[Callable[[], object]] = []  # An ExitStack would cost 2 kB for each phone.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The page names its language, so that what it is sent matches what it shows.
        asked = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("language")
        self.scope, self.base_send = scope, send
        try:
            with speaking(offered(asked) or language()):
                while True:  # Channels' loop starts a task for each message, to hear a channel layer too.
                    await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            while self.cleanup:
                self.cleanup.pop()()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' version first queues behind Django's shared thread, to close connections we never open.
        try:
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            await self._close_for_now(error)

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        origin, cookies = headers.get("origin", ""), parse_cookie(headers.get("cookie", ""))
        address = self.scope["url_route"]["kwargs"]
        identify = partial(self.identify, cookies, origin, **address)
        screen = await in_database(identify) if viewers.same_origin(origin, headers.get("host", "")) else None
        if screen is None or not limits.open_sockets.admit(screen):
            await self.close()
            return
        self.cleanup.append(partial(limits.open_sockets.release, screen))
        self.screen = screen
        self.messages = (
            limits.bucket_of(address["key"], screen.device)
            if isinstance(screen, Phone)
            else limits.TokenBucket()
        )
        self.refusals = limits.TokenBucket(limits.REFUSALS_PER_SECOND, limits.REFUSAL_BURST)
        await self.accept()
        watcher = Watcher(screen)
        feed = subscriptions.watch(watcher)
        self.cleanup.append(partial(subscriptions.leave, watcher))
        self.cleanup.append(asyncio.create_task(self._keep_drawn(watcher, feed)).cancel)
        if isinstance(screen, Console):
            self.cleanup.append(asyncio.create_task(self._keep_checking(identify)).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Only a well-formed move within the rate limit leaves the event loop."""
        if self.closed:
            return
        text, allowed = text_data or "", self.messages.spend()
        if not allowed and not self.refusals.spend():
            await self.close(GO_AWAY)
        elif text == HEARTBEAT:
            await self._say(messages.envelope())
        elif not allowed:
            await self._say(messages.envelope(**messages.too_fast(text)))
        elif isinstance(self.screen, Phone) and (answer := messages.read(text)):
            refusal = await move_queue.submit(self.screen, answer)
            await self._say(messages.envelope(**messages.receipt(answer, refusal)))
        else:
            await self._say(messages.envelope(**messages.not_understood(text)))

    async def close(self, code: int | None = None) -> None:
        if not self.closed:
            self.closed = True
            with suppress(OSError):
                await super().close(code)

    async def _close_for_now(self, error: DatabaseError) -> None:
        """Nothing is acknowledged, so the phone connects again and resends its move."""
        logger.warning("Closed a socket on a database error: %s", error)
        await self.close(TRY_AGAIN)

    async def _keep_checking(self, identify: Callable[[], Screen | None]) -> None:
        """A trainer can sign out, or lose their account or this site, while their console is open."""
        try:
            while True:
                await asyncio.sleep(RECHECK_SECONDS)
                if await in_database(identify) is None:
                    await self.close(TRY_AGAIN)  # After a change of password, the browser has a new cookie.
                    return
        except DatabaseError as error:
            await self._close_for_now(error)

    async def _keep_drawn(self, watcher: Watcher, feed: Feed) -> None:
        """Draws from the room as it is when the socket is ready, so a slow phone gets only the latest."""
        updates = Updates(watcher.screen)
        try:
            while await watcher.stale.wait():
                watcher.stale.clear()
                if feed.room is None:
                    raise ScreenGoneError
                if update := updates.next(feed.room):
                    await self._say(messages.envelope(**update))
                del update
                if watcher.screen.rest_seconds:
                    await asyncio.sleep(watcher.screen.rest_seconds)
        except ScreenGoneError:
            await self.close(GO_AWAY)
        except Exception:
            logger.exception("Could not draw a %s", type(watcher.screen).__name__)
            await self.close(TRY_AGAIN)

    async def _say(self, text: str) -> None:
        if not self.closed:
            with suppress(OSError):  # The phone has just left, and its disconnection is on the way.
                await self.send(text)
