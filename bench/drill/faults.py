"""Each fault, and what must be true after it."""

import asyncio
import os
import signal
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

from django.db import Error

from bench.drill import records
from bench.drill.installation import WEB_PROCESSES, Installation
from bench.drill.players import Party, StubbornPhone
from bench.drill.records import ask
from bench.rooms import logged_move_ids, open_room

TABLES, GAMES_EACH, PEOPLE = 3, 8, 4
KILLS = 20
OUTAGE_SECONDS = 10
"""Longer than a phone may be silent."""
PATIENCE_SECONDS, REPORT_PATIENCE_SECONDS = 30, 100
MOST_LOG_LINES = 40


class DrillFailedError(Exception):
    """The drill cannot go on."""


async def until(
    what: str, is_so: Callable[[], bool | Awaitable[bool]], seconds: float = PATIENCE_SECONDS
) -> None:
    deadline = time.monotonic() + seconds
    while not (answer if isinstance(answer := is_so(), bool) else await answer):
        if time.monotonic() > deadline:
            raise DrillFailedError(f"Waited {seconds} s for {what}")
        await asyncio.sleep(0.05)


class Drill:
    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.rooms = [[open_room(PEOPLE) for _ in range(GAMES_EACH)] for _ in range(TABLES)]
        self.timed = open_room(PEOPLE, minutes=180)
        self.voters = open_room(PEOPLE, "ship_show")
        self.unreported = [games[0].workshop_id for games in self.rooms]
        self.unreported += [games[1].workshop_id for games in self.rooms]
        self.reports: list[int] = []
        self.faults: dict[str, dict[str, object]] = {}
        self.problems: list[str] = []
        self.sending = asyncio.Event()

    async def run(self) -> dict[str, object]:
        port = self.installation.port
        self.parties = [Party([room.tables[0] for room in games], port, self.sending) for games in self.rooms]
        self.watchers = Party(self.voters.tables, port, None)
        host = asyncio.create_task(self._deal_new_games())
        try:
            await self._play_goes_on()
            await self._break_everything()
            await self._wind_down()
        except DrillFailedError as failure:
            self.problems.append(str(failure))
        host.cancel()
        return await self._summary()

    async def _break_everything(self) -> None:
        is_server = self.installation.is_server
        # A new worker makes every unfinished report, so none starts after the faults that could lose one.
        if not is_server:
            await self._suffer(self.kill_web, stops_clocks=True)
        await self._suffer(self.kill_worker, stops_clocks=False)
        await until("the next worker's PDF", self._every_report_has_arrived, REPORT_PATIENCE_SECONDS)
        if is_server:
            await self._suffer(self.stop_redis, stops_clocks=False)
        if self.installation.has_small_disk:
            await self._suffer(self.fill_disk, stops_clocks=not is_server)
        if is_server:
            await self._suffer(self.restart_postgres, stops_clocks=True)
            await self._suffer(self.kill_web, stops_clocks=False)

    async def kill_web(self) -> None:
        installation, rng = self.installation, Random(0)
        for kill in range(KILLS):
            if kill:
                await self._play_goes_on()
            pid = await self._oldest_web_process() if installation.is_server else installation.server.pid
            self.sending.clear()
            await asyncio.wait_for(self.sending.wait(), PATIENCE_SECONDS)
            await asyncio.sleep(rng.uniform(0, 0.004))  # Before, during or just after that move's commit.
            os.kill(pid, signal.SIGKILL)
            if installation.is_server:
                await until("its successor", lambda: self._is_replaced(pid))  # noqa: B023
            else:
                await asyncio.to_thread(installation.start_again)

    async def kill_worker(self) -> None:
        await self._start_a_report()
        self.installation.kill_worker()
        await asyncio.sleep(0.2)
        if await ask(records.has_arrived, self.reports[-1]):
            raise DrillFailedError("The PDF was finished before the worker was killed")

    async def stop_redis(self) -> None:
        await asyncio.to_thread(self.installation.redis.stop)
        await self._request_a_report()
        await asyncio.sleep(OUTAGE_SECONDS / 2)
        await self._play_goes_on()
        await asyncio.to_thread(self.installation.redis.start)

    async def restart_postgres(self) -> None:
        await self._start_a_report()
        await asyncio.to_thread(self.installation.postgres.stop)
        await asyncio.sleep(OUTAGE_SECONDS)
        await asyncio.to_thread(self.installation.postgres.start)

    async def fill_disk(self) -> None:
        await self._start_a_report()
        await ask(records.give_up_spare_room)
        with self.installation.disk_full():
            await asyncio.sleep(OUTAGE_SECONDS)
            if await ask(records.has_arrived, self.reports[-1]):
                raise DrillFailedError("The PDF was stored, so the disk was not full")

    async def _suffer(self, fault: Callable[[], Awaitable[None]], *, stops_clocks: bool) -> None:
        name, logged = fault.__name__, self.installation.output.count("\n")
        attendance = await ask(records.attendance_changes, self.voters.workshop_id)
        self.faults[name] = {}
        await fault()
        mended_at = time.monotonic()
        await self._play_goes_on()
        seconds = round(time.monotonic() - mended_at, 1)
        paused = await ask(records.resume_if_paused, self.timed.workshop_id)
        dropped = await ask(records.attendance_changes, self.voters.workshop_id) > attendance
        lines = self.installation.output.count("\n") - logged
        self.faults[name] = {"playing_again_s": seconds, "clock_paused": paused, "log_lines": lines}
        self._expect(paused == stops_clocks, f"{name}: the clock was {'paused' if paused else 'not paused'}")
        self._expect(not dropped, f"{name}: a phone was marked as dropped")
        self._expect(lines <= MOST_LOG_LINES, f"{name}: the log was flooded")

    async def _play_goes_on(self) -> None:
        before = [(party, party.moves) for party in self.parties]
        await until("every table to move", lambda: all(party.moves > moves for party, moves in before))
        await until("every phone", lambda: all(each.is_settled for each in (*self.parties, self.watchers)))

    async def _deal_new_games(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            for party in self.parties:
                with suppress(Error):  # The drill has stopped the database.
                    finished = await ask(records.has_finished, party.phones[0].player.participant_id)
                    if finished and party.is_settled:
                        party.next_game()

    async def _oldest_web_process(self) -> int:
        """Once all of them serve, since killing the last one that does is an outage."""
        await until("every web process", self.installation.all_are_serving)
        return self.installation.web_processes()[0]

    def _is_replaced(self, pid: int) -> bool:
        processes = self.installation.web_processes()
        return len(processes) == WEB_PROCESSES and pid not in processes

    async def _request_a_report(self) -> None:
        self.reports.append(await ask(records.request_debrief, self.unreported.pop(0)))

    async def _start_a_report(self) -> None:
        await self._request_a_report()
        report = self.reports[-1]
        await until(
            "the worker to begin", lambda: ask(records.is_being_made, report), REPORT_PATIENCE_SECONDS
        )

    async def _wind_down(self) -> None:
        await self._play_goes_on()
        for party in self.parties:
            party.stop_playing()
        await until("the last answers", lambda: all(party.is_settled for party in self.parties))
        await until("every report", self._every_report_has_arrived, REPORT_PATIENCE_SECONDS)

    async def _every_report_has_arrived(self) -> bool:
        await asyncio.sleep(0.5)
        return await self._reports_arrived() == len(self.reports)

    async def _reports_arrived(self) -> int:
        return sum([await ask(records.has_arrived, report) for report in self.reports])

    @property
    def _phones(self) -> list[StubbornPhone]:
        return [phone for party in (*self.parties, self.watchers) for phone in party.every_phone]

    async def _summary(self) -> dict[str, object]:
        acknowledged = Counter(move for phone in self._phones for move in phone.acknowledged)
        logged = Counter(await ask(logged_move_ids))
        waiting = [(phone.player, phone.unanswered) for phone in self._phones]
        in_flight = Counter(f"{player.participant_id}:{move['id']}" for player, move in waiting if move)
        lost, extra = (acknowledged - logged).total(), (logged - acknowledged - in_flight).total()
        self._expect(not lost, "An acknowledged move is not in the log")
        self._expect(not extra, "A move is in the log twice, or was never acknowledged")
        return {
            "faults": self.faults,
            "acknowledged_moves": acknowledged.total(),
            "lost_moves": lost,
            "extra_moves": extra,
            "resent_moves": sum(phone.resent for phone in self._phones),
            "reconnections": sum(max(phone.connections - 1, 0) for phone in self._phones),
            "reports_asked": len(self.reports),
            "reports_arrived": await self._reports_arrived(),
            "problems": self.problems,
        }

    def _expect(self, is_so: bool, problem: str) -> None:
        if not is_so:
            self.problems.append(problem)
