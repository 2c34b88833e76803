"""A real `tableside serve`, for tests that need sockets, the worker or a browser."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

TABLESIDE = [sys.executable, "-m", "config.cli"]
PATIENCE_SECONDS = 90


def environment(data_folder):
    return os.environ | {"TABLESIDE_DATA_DIR": str(data_folder), "DJANGO_SETTINGS_MODULE": "config.settings"}


@dataclass
class Server:
    process: subprocess.Popen
    log: Path

    @property
    def pid(self):
        return self.process.pid

    @property
    def output(self):
        """All that the server and its worker have printed."""
        return self.log.read_text()

    @property
    def url(self):
        """With no slash at the end."""
        return re.search(r"running at (\S+)/", self.output)[1]

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def first_account_link(self):
        """None once there is an owner."""
        found = re.search(r"first account:\s+(\S+)", self.output)
        return found and found[1]

    def wait_for_output(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in self.output:
            assert self.process.poll() is None, f"The server stopped:\n{self.output}"
            assert time.monotonic() < deadline, f"The server never said {text!r}:\n{self.output}"
            time.sleep(0.05)


@contextmanager
def serving(data_folder, port=0, env=None, args=()):
    """Serves on a free loopback port. Pass an earlier server's port to come back at the same address."""
    command = [*TABLESIDE, "serve", "--host", "127.0.0.1", "--port", str(port), *args]
    env = environment(data_folder) | (env or {})
    with (
        tempfile.NamedTemporaryFile("a") as log,
        subprocess.Popen(command, env=env, stdout=log, stderr=log) as process,
    ):
        server = Server(process, Path(log.name))
        try:
            server.wait_for_output("Press Ctrl-C")
            yield server
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE_SECONDS)
            finally:
                process.kill()
