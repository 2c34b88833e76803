"""What happens with nobody asking: clocks run out, bots move, phones drop and old names expire."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from training import hub
from training.live.rendering import compile_first_screens
from training.live.subscriptions import subscriptions
from training.live.thread import in_database
from training.services.accounts import account_links
from training.services.play import presence, table_moves
from training.services.play.recovery import outage_detector
from training.services.privacy import erasure

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
EXPIRY_SECONDS = 300


async def lifespan(
    scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
) -> None:
    await receive()
    loop = asyncio.get_running_loop()

    def forward(change: hub.Change) -> None:
        loop.call_soon_threadsafe(subscriptions.deliver, change)

    compile_first_screens()
    hub.listeners.append(forward)
    await in_database(lambda: outage_detector.start(alone=not settings.SERVER_MODE))
    chores = [
        asyncio.create_task(_every(TICK_SECONDS, _fire_due_tables)),
        asyncio.create_task(_every(TICK_SECONDS, _stay_awake)),
        asyncio.create_task(_every(EXPIRY_SECONDS, _expire_names)),
        asyncio.create_task(_every(presence.BEAT_SECONDS, _take_attendance)),
    ]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    hub.listeners.remove(forward)
    for chore in chores:
        chore.cancel()
    outage_detector.stop()
    await send({"type": "lifespan.shutdown.complete"})


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Exception:
            logger.exception("%s failed; trying again", chore.__name__)
            await asyncio.sleep(1)


async def _stay_awake() -> None:
    outage_detector.stay_awake()


async def _fire_due_tables() -> None:
    for table_id in await in_database(_due_tables):
        try:
            await in_database(table_moves.play_due, table_id)
        except Exception:
            logger.exception("Table %s could not move; the others go on", table_id)


def _due_tables() -> list[int]:
    now = timezone.now()  # Read first, so that a laptop that sleeps between these lines fires nothing.
    outage_detector.catch_up()
    return table_moves.due_tables(now)


async def _take_attendance() -> None:
    if here := subscriptions.participant_ids():
        await in_database(presence.seen, here)
    now = timezone.now()
    await in_database(outage_detector.catch_up)
    await in_database(presence.drop_the_silent, min(now, timezone.now()))  # The clock can go back.


async def _expire_names() -> None:
    """It can be slow, so it keeps off live play's thread."""

    def expire() -> None:
        with closing(connection):
            account_links.delete_expired()
            erasure.expire_names()

    await asyncio.to_thread(expire)
