import os
import sys
import time
import warnings
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from threading import Thread
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from filelock import FileLock

from config.celery import QUEUE_FILE, app
from config.data_folder import check_writable
from training.management import storage

NICENESS = 3
"""On Linux, half of an ordinary program's share of a busy core. At 10 it is a ninth, and a PDF starves."""


class Command(BaseCommand):
    help = "Run the worker that makes PDFs. On a laptop, `serve` starts one by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-stdin-closes", action="store_true", help=SUPPRESS)  # For `serve`.

    def handle(self, *args: Any, until_stdin_closes: bool, **options: Any) -> None:
        if problem := settings.EMAIL_PROBLEM or settings.XAPI_PROBLEM:
            raise CommandError(problem)
        check_writable(settings.DATA_DIR)
        if until_stdin_closes:
            Thread(target=_exit_with_stdin, daemon=True).start()
        if settings.SERVER_MODE:
            storage.wait_until_migrated()
        if sys.platform != "win32":
            os.nice(NICENESS)  # A live game comes before a PDF.
        # As root, Celery asks for a --uid that this command lacks. It needs the same user as `serve`.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        with nullcontext() if settings.SERVER_MODE else _a_queue_of_our_own():
            app.worker_main(
                [
                    "--quiet",
                    "worker",
                    "--pool=solo",
                    "--without-mingle",
                    "--without-gossip",
                    "--without-heartbeat",
                ]
            )


@contextmanager
def _a_queue_of_our_own() -> Iterator[None]:
    """A second worker waits here, or it would take the queue's file from under the first."""
    with FileLock(settings.DATA_DIR / "worker.lock"):
        QUEUE_FILE.unlink(missing_ok=True)
        yield


def _exit_with_stdin() -> None:
    if sys.platform == "win32":
        import _winapi

        # While a read waits, Windows holds up any DLL that asks about stdin as it loads.
        with suppress(OSError):
            while True:
                _winapi.PeekNamedPipe(_winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE))
                time.sleep(0.5)
    else:
        # Unbuffered, because a thread that holds sys.stdin's lock aborts the interpreter's own shutdown.
        while os.read(sys.stdin.fileno(), 1024):
            pass
    # No need to finish a PDF in hand: the next worker makes it again.
    os._exit(0)
