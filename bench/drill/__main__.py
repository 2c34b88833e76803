"""Breaks a running Tableside while people play, and checks that nothing is lost. See docs/faults.md."""

import argparse
import asyncio
import json
import sys
import time
from contextlib import ExitStack

from bench.drill.installation import Installation
from bench.rooms import use_data_folder


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.drill", description=__doc__)
    parser.add_argument("setup", nargs="?", choices=["laptop", "server"], default="laptop")
    parser.add_argument(
        "--kills", type=int, default=20, metavar="N", help="kills of a web process (default: %(default)s)"
    )
    options, began = parser.parse_args(), time.monotonic()
    setup, kills = options.setup, options.kills
    if kills < 1:
        parser.error("--kills must be 1 or more")
    with ExitStack() as cleanup:
        installation = Installation(cleanup, is_server=setup == "server", kills=kills)
        if not installation.has_small_disk:
            print("Leaving out the full disk: making a small file system needs root.", file=sys.stderr)
        use_data_folder(installation.folder, **installation.servers)
        from django.db import connection

        from bench.drill.faults import Drill  # Models can be imported only once Django is set up.

        drill = Drill(installation, kills)
        connection.close()
        installation.start()
        summary = asyncio.run(drill.run())
        print(installation.output, end="", file=sys.stderr)
    print(json.dumps({"setup": setup, "seconds": round(time.monotonic() - began), **summary}))
    sys.exit(bool(summary["problems"]))


if __name__ == "__main__":
    main()
