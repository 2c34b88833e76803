"""The processes and the disk that the drill breaks. It makes each one, and removes it afterwards."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from redis import Redis

from bench.drill.quick_start import serving_quickly
from tests import servers
from tests.serving import TABLESIDE, serving

DISK_MEGABYTES, KILLS_PER_MEGABYTE = 96, 10
WEB_PROCESSES = 2


class Installation:
    def __init__(self, cleanup: ExitStack, *, is_server: bool, kills: int = 0) -> None:
        self._cleanup, self.is_server = cleanup, is_server
        self._earlier_output = ""
        self._worker_log = cleanup.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
        self.port = servers.free_port()
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="tableside-drill-")))
        self.has_small_disk = os.geteuid() == 0
        if self.has_small_disk:
            size = f"size={DISK_MEGABYTES + kills // KILLS_PER_MEGABYTE}m"
            subprocess.run(["mount", "-t", "tmpfs", "-o", size, "drill", self.folder], check=True)
            cleanup.callback(lambda: subprocess.run(["umount", "--lazy", self.folder], check=True))
        self.servers: dict[str, str] = {}
        if is_server:
            self.postgres = cleanup.enter_context(servers.postgres())
            self.redis = cleanup.enter_context(servers.redis())
            self.servers.update(
                DATABASE_URL=self.postgres.url,
                REDIS_URL=self.redis.url,
                TABLESIDE_PUBLIC_URL=f"http://127.0.0.1:{self.port}",
            )
        self._serving = cleanup.enter_context(ExitStack())

    def start(self) -> None:
        args = ["--workers", str(WEB_PROCESSES)] if self.is_server else []
        self.server = self._serving.enter_context(serving(self.folder, self.port, args=args))

        if self.is_server:
            self._start_worker()

    def kill_worker(self) -> None:
        """On a laptop `serve` starts another. On a server that is systemd's job, and so the drill's."""
        if self.is_server:
            self._worker.kill()
            self._start_worker()
        else:
            (worker,) = self.laptop_workers()
            os.kill(worker, signal.SIGKILL)

    def web_processes(self) -> list[int]:
        return self._children("spawn_main") if self.is_server else [self.server.pid]

    def all_are_serving(self) -> bool:
        with Redis.from_url(self.redis.url) as redis:
            return bool(redis.pubsub_numsub("tableside:changes")[0][1] == WEB_PROCESSES)

    def laptop_workers(self) -> list[int]:
        return self._children("config.cli worker")

    def start_again(self, *, quickly: bool = False) -> None:
        """After the server was killed."""
        self._earlier_output = self.output
        self._serving.close()
        if quickly:
            self.server = self._serving.enter_context(serving_quickly(self.port))
        else:
            self.start()

    @property
    def output(self) -> str:
        """What it has logged, without its welcome."""
        before, _, rest = str(self.server.output).partition("\nTableside is running")
        after = rest.partition("Press Ctrl-C to stop.\n")[2]
        return self._earlier_output + before + after + Path(self._worker_log.name).read_text()

    def _start_worker(self) -> None:
        log = self._worker_log
        self._worker = subprocess.Popen([*TABLESIDE, "worker"], stdout=log, stderr=log)
        self._cleanup.callback(self._worker.wait)
        self._cleanup.callback(self._worker.kill)

    def _children(self, word: str) -> list[int]:
        """The server's own child processes whose command holds this word, oldest first."""
        command = ["ps", "--ppid", str(self.server.pid), "--sort=start_time", "-ww", "-o", "pid=,args="]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
        return [int(line.split()[0]) for line in lines if word in line]

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        filler = self.folder / "filler"
        with filler.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(1 << 20))
        try:
            yield
        finally:
            filler.unlink()
