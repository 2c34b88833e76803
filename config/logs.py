"""Keeps an outage from flooding the log."""

import logging
import time

from django.db import InterfaceError, OperationalError

QUIET_SECONDS = 30


class DatabaseOutage(logging.Filter):
    """Every move, poll and chore fails alike while the database is away, so one line speaks for them all."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        told = record.exc_info or record.args or ()
        error = next((each for each in told if isinstance(each, OperationalError | InterfaceError)), None)
        if error is None:
            return True
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        line = f"{record.getMessage()}: {error}" if record.exc_info else record.getMessage()
        record.msg = f"{' '.join(line.split())}. Check that the database runs, and that its disk has room."
        record.args = record.exc_info = record.exc_text = None
        return True


class RedisOutage(logging.Filter):
    """Celery gives a lost connection sixty lines of traceback, as when Redis stops in the middle of a PDF."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # By name, so that a laptop never loads the Redis client.
        kind = f"{type(error).__module__}.{type(error).__name__}"
        if kind in ("redis.exceptions.ConnectionError", "redis.exceptions.TimeoutError"):
            record.msg = f"{record.getMessage()}: {error}"
            record.args = record.exc_info = record.exc_text = None
        return True
