"""`python -m bench.workers`: moves a second in server mode, with one web process and with two.

Nothing is pinned to a core: PostgreSQL, Redis and the load share the machine with the web processes.
"""

import json
import tempfile
from pathlib import Path

import uvloop

from bench import load, rooms
from tests import servers
from tests.serving import serving

SECONDS = 5


async def moves_per_second(room: rooms.Room, port: int) -> int:
    tables = [await load.Table(players, port).open() for players in room.tables]
    await load.play(tables, 2, pause=False)
    return round(len(await load.play(tables, SECONDS, pause=False)) / SECONDS)


def main() -> None:
    figures, port = {}, servers.free_port()
    with tempfile.TemporaryDirectory() as folder, servers.postgres() as postgres, servers.redis() as redis:
        rooms.use_data_folder(
            Path(folder),
            DATABASE_URL=postgres.url,
            REDIS_URL=redis.url,
            TABLESIDE_PUBLIC_URL=f"http://127.0.0.1:{port}",
        )
        for workers in (1, 2):
            room = rooms.open_room(200, table_size=5)
            with serving(folder, port, args=["--workers", str(workers)]):
                figures[f"moves_per_s_{workers}_web"] = uvloop.run(moves_per_second(room, port))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
