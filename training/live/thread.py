"""Live play does its database work on one thread of its own.

SQLite's writers then queue here instead of sleeping on its lock, and one connection serves every socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

Args = TypeVarTuple("Args")
T = TypeVar("T")

_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="live")


async def in_database(work: Callable[[*Args], T], *args: *Args) -> T:
    def attempt() -> T:
        try:
            return work(*args)
        except Error:
            connection.close()  # The next piece of work connects afresh.
            raise

    return await asyncio.get_running_loop().run_in_executor(_executor, attempt)
