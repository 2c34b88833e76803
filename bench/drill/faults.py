"""Each fault, and what must be true after it."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from random import Random

from django.db import Error

from bench.drill import records
from bench.drill.installation import WEB_PROCESSES, Installation
from bench.drill.learners import StubbornLearner
from bench.drill.ledger import Ledger
from bench.drill.players import Party, PollingPhone, StubbornPhone
from bench.drill.records import ask
from bench.rooms import Room, open_room

PEOPLE = 4
TABLES = [
    ("tipping_point", "tipping_point", StubbornPhone),
    ("tipping_point", "tipping_point", StubbornPhone),
    ("say_it", "say_it", StubbornPhone),
    ("polling", "tipping_point", PollingPhone),
]
"""Each one's ledger, game and phones."""
LEARNERS = ["Sample Ana", "Sample Ben"]
THREADS = 16
"""Enough for every phone that speaks HTTP to wait at once."""
KILLS_PER_PROGRESS_LINE = 50
LATEST_KILL_SECONDS = 0.2
OUTAGE_SECONDS = 10
"""Longer than a phone may be silent."""
PATIENCE_SECONDS, REPORT_PATIENCE_SECONDS = 30, 100
MOST_LOG_LINES, LOG_LINES_PER_KILL = 40, 2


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


def lay_table(game: str) -> Room:
    """With no clock, or every restart would pause it."""
    return open_room(PEOPLE, game, clock=False) if game == "say_it" else open_room(PEOPLE, game)


class Drill:
    def __init__(self, installation: Installation, kills: int) -> None:
        self.installation, self.kills, self.killed = installation, kills, 0
        self.rooms = [lay_table(game) for _, game, _ in TABLES]
        self.timed = open_room(PEOPLE, minutes=180)
        self.voters = open_room(PEOPLE, "ship_show")
        self.practice_code = records.practice_code()
        self.unreported = [room.workshop_id for room in self.rooms]
        self.reports: list[int] = []
        self.faults: dict[str, dict[str, object]] = {}
        self.problems: list[str] = []
        self.ledgers = {name: Ledger() for name, _, _ in TABLES} | {"practice": Ledger()}

    async def run(self) -> dict[str, object]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        port, practice = self.installation.port, self.ledgers["practice"]
        self.parties = [Party(game, port, self.ledgers[name], [kind]) for name, game, kind in TABLES]
        self.watchers = Party("ship_show", port, None, [StubbornPhone, PollingPhone])
        for party, room in zip([*self.parties, self.watchers], [*self.rooms, self.voters], strict=True):
            party.seat(room.tables[0])
        self.learners = [StubbornLearner(name, self.practice_code, port, practice) for name in LEARNERS]
        host = asyncio.create_task(self._deal_new_games())
        try:
            await self._play_goes_on()
            await self._break_everything()
            await self._wind_down()
        except DrillFailedError as failure:
            self.problems.append(str(failure))
        for task in [host, *(phone.task for phone in self._phones)]:
            if not task.cancel():
                self.problems.append(f"The drill's own work stopped: {task.exception()!r}")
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
        installation, rng, began = self.installation, Random(0), time.monotonic()
        for kill, ledger in zip(range(1, self.kills + 1), cycle(self.ledgers.values())):
            # The last is left to take its natural time, which is the one that is reported.
            hurry = kill < self.kills
            pid = await self._oldest_web_process() if installation.is_server else installation.server.pid
            # An orphaned worker would load all its code, only to find that it must go.
            orphans = installation.laptop_workers() if hurry and not installation.is_server else []
            await self._catch_a_move(ledger, rng)
            for each in (pid, *orphans):
                os.kill(each, signal.SIGKILL)
            self.killed = kill
            if installation.is_server:
                await until("its successor", lambda: self._is_replaced(pid))  # noqa: B023
            else:
                await asyncio.to_thread(installation.start_again, quickly=hurry)
            if hurry:
                for phone in self._phones:
                    phone.nap.end()
                await self._every_phone_is_back()
            if kill % KILLS_PER_PROGRESS_LINE == 0:
                print(f"{kill} of {self.kills} kills in {time.monotonic() - began:.0f} s", file=sys.stderr)

    async def _catch_a_move(self, ledger: Ledger, rng: Random) -> None:
        """Returns before, during or just after the commit of that ledger's next move."""
        ledger.sending.clear()
        try:
            await asyncio.wait_for(ledger.sending.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            raise DrillFailedError(f"Waited {PATIENCE_SECONDS} s for a move to be sent") from None
        await asyncio.sleep(rng.uniform(0, min(ledger.answer_seconds, LATEST_KILL_SECONDS)))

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
        most = max(MOST_LOG_LINES, LOG_LINES_PER_KILL * self.kills if fault == self.kill_web else 0)
        self._expect(lines <= most, f"{name}: the log was flooded")

    async def _play_goes_on(self) -> None:
        players: list[Party | StubbornLearner] = [*self.parties, *self.learners]
        before = [(each, each.moves) for each in players]
        await until("every table and learner to move", lambda: all(one.moves > was for one, was in before))
        await self._every_phone_is_back()

    async def _every_phone_is_back(self) -> None:
        """With an answer to any move that it kept."""
        await until("every phone", lambda: all(phone.online for phone in self._phones))

    async def _deal_new_games(self) -> None:
        """Each is laid as it is needed, so that they never run out."""
        while True:
            await asyncio.sleep(0.5)
            parties = {party.phones[0].player.participant_id: party for party in self.parties}
            with suppress(Error):  # The drill has stopped the database.
                for party in map(parties.__getitem__, await ask(records.who_has_finished, list(parties))):
                    if party.is_settled and party.phones[0].is_playing:
                        room = await ask(lay_table, party.game)
                        if party.is_settled and party.phones[0].is_playing:
                            party.seat(room.tables[0])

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
        for phone in self._phones:
            phone.is_playing = False
        await until("the last answers", lambda: not any(each.unanswered for each in self.ledgers.values()))
        await until("every report", self._every_report_has_arrived, REPORT_PATIENCE_SECONDS)

    async def _every_report_has_arrived(self) -> bool:
        await asyncio.sleep(0.5)
        return await self._reports_arrived() == len(self.reports)

    async def _reports_arrived(self) -> int:
        return sum([await ask(records.has_arrived, report) for report in self.reports])

    @property
    def _phones(self) -> list[StubbornPhone | StubbornLearner]:
        return [
            *(phone for party in (*self.parties, self.watchers) for phone in party.phones),
            *self.learners,
        ]

    async def _stored(self, ledger: Ledger) -> list[str]:
        if ledger is self.ledgers["practice"]:
            return await ask(records.stored_practice)
        people = {each for party in self.parties if party.ledger is ledger for each in party.participant_ids}
        return await ask(records.stored_moves, people)

    async def _summary(self) -> dict[str, object]:
        tallies = {name: ledger.tally(await self._stored(ledger)) for name, ledger in self.ledgers.items()}
        for name, tally in tallies.items():
            self._expect(not tally["lost"], f"{name}: an acknowledged move is not stored")
            self._expect(not tally["extra"], f"{name}: a move is stored twice, or was never acknowledged")
        return {
            "kills": self.killed,
            "faults": self.faults,
            **{
                f"{count}_moves": sum(tally[count] for tally in tallies.values())
                for count in ("acknowledged", "lost", "extra", "resent")
            },
            "moves_by_kind": tallies,
            "reconnections": sum(party.reconnections for party in (*self.parties, self.watchers)),
            "reports_asked": len(self.reports),
            "reports_arrived": await self._reports_arrived(),
            "problems": self.problems,
        }

    def _expect(self, is_so: bool, problem: str) -> None:
        if not is_so:
            self.problems.append(problem)
