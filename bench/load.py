"""Tables of phones that play real games, and the server that they play against."""

import asyncio
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from typing import Any

from bench.phones import Phone
from bench.rooms import Player
from tests.serving import serving

rng = Random(1)


class Table:
    def __init__(self, players: list[Player], port: int) -> None:
        self.phones = [Phone(player, port) for player in players]

    async def open(self) -> "Table":
        await asyncio.gather(*(phone.connect() for phone in self.phones))
        return self

    async def timed(self, mover: Phone, move: dict[str, Any]) -> float:
        """Milliseconds from a move being sent until the last seat has its result."""
        answer = mover.answer(move)
        for phone in self.phones:
            phone.updated.clear()
        sent = time.perf_counter()
        if refusal := await mover.send(answer):
            raise RuntimeError(f"{move} was refused: {refusal}")
        for phone in self.phones:
            await phone.updated.wait()
        return 1000 * (max(phone.shown_at for phone in self.phones) - sent)

    async def move(self) -> float | None:
        """Any move that a phone is offered. None once the game is over."""
        for phone in self.phones:
            if moves := phone.offered_moves():
                return await self.timed(phone, rng.choice(moves))
        return None


async def play(tables: Sequence[Table], seconds: float, *, pause: bool) -> list[float]:
    """With `pause`, each table moves every one to three seconds. Without, back to back."""
    end, times = time.perf_counter() + seconds, []

    async def keep_moving(table: Table) -> None:
        await asyncio.sleep(rng.uniform(0, 2) * pause)
        while time.perf_counter() < end and (took := await table.move()):
            times.append(took)
            await asyncio.sleep(rng.uniform(1, 3) * pause)

    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*map(keep_moving, tables))
    return times


def p95(times: Sequence[float]) -> float:
    return round(sorted(times)[int(len(times) * 0.95)], 1)


def memory_mb(pid: int | str, field: str = "VmRSS") -> int:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return round(int(found[1]) / 1024)


@contextmanager
def server_on_its_own_core(folder: Path) -> Iterator[Any]:
    """The server and its worker share one core, and this process has another."""
    cores = sorted(os.sched_getaffinity(0))
    with ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, cores[:1])
        server = stack.enter_context(serving(folder))
        os.sched_setaffinity(0, cores[-1:])
        yield server
