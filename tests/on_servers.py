"""Runs pytest, with the arguments given, against a PostgreSQL and a Redis that it starts for the purpose."""

import os
import subprocess
import sys

from tests.servers import postgres, redis

if __name__ == "__main__":
    with postgres() as database, redis() as cache:
        servers = {"TABLESIDE_TEST_POSTGRES": database.url, "TABLESIDE_TEST_REDIS": cache.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | servers))
