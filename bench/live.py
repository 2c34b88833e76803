"""`make bench`: real games of Tipping Point over real sockets, on the laptop set-up. Prints JSON."""

import asyncio
import gc
import json
import tempfile
from pathlib import Path

import uvloop

from bench import load, rooms

SEATS = 5
ROOM_TABLES, ROOMS = 40, 5


async def measure(halls: list[rooms.Room], port: int, pid: int) -> tuple[dict[str, float], list[str]]:
    tables: list[load.Table] = []

    async def fill(hall: rooms.Room) -> None:
        tables.extend([await load.Table(players, port).open() for players in hall.tables])
        gc.freeze()  # This process's own pauses would be counted against the server.

    await fill(halls[0])
    await load.play(tables, 1, pause=False)
    room = await load.play(tables, 12, pause=True)
    for hall in halls[1:]:
        await fill(hall)
    await asyncio.sleep(1)
    crowd = await load.play(tables, 12, pause=True)
    flat_out = await load.play(tables[:ROOM_TABLES], 5, pause=False)
    figures = {
        "p95_ms_200_phones": load.p95(room),
        "p95_ms_1000_phones": load.p95(crowd),
        "max_moves_per_s": round(len(flat_out) / 5),
        "rss_mb": load.memory_mb(pid),
    }
    return figures, [move for table in tables for phone in table.phones for move in phone.acknowledged]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rooms.use_data_folder(Path(folder))
        halls = [rooms.open_room(ROOM_TABLES * SEATS, table_size=SEATS) for _ in range(ROOMS)]
        with load.server_on_its_own_core(Path(folder)) as server:
            figures, acknowledged = uvloop.run(measure(halls, server.port, server.pid))
            server.process.kill()  # What was acknowledged must be on disk with no chance to tidy up.
        lost = set(acknowledged) - set(rooms.logged_move_ids())
    print(json.dumps(figures | {"lost_moves": len(lost)}))


if __name__ == "__main__":
    main()
