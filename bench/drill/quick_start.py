"""A real `tableside serve` that skips loading its code, which is most of what a kill would cost."""

import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from config import cli
from tests.serving import PATIENCE_SECONDS


@dataclass
class ForkedServer:
    pid: int | None
    log: Path

    @property
    def output(self) -> str:
        return self.log.read_text()


@contextmanager
def serving_quickly(port: int) -> Iterator[ForkedServer]:
    """Serves this process's data folder."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["bench.drill.preloaded", __name__])
    with tempfile.NamedTemporaryFile() as log:
        process = forks.Process(target=_serve, args=(port, log.name))
        process.start()
        try:
            server, deadline = ForkedServer(process.pid, Path(log.name)), time.monotonic() + PATIENCE_SECONDS
            while "Press Ctrl-C" not in server.output:
                if not process.is_alive() or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.output}")
                time.sleep(0.02)
            yield server
        finally:
            process.kill()
            process.join()
            process.close()


def _serve(port: int, log: str) -> None:
    file = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(file, stream.fileno())
    sys.argv = ["tableside", "serve", "--host", "127.0.0.1", "--port", str(port)]
    cli.main()
