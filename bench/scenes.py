"""`python -m bench.scenes [NAME...]`: a big team, a rush at the door, PDFs and a phone's first load."""

import asyncio
import json
import multiprocessing
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from bench import load, rooms
from bench.phones import Phone
from bench.rush import rush
from tests.find_chromium import launch

Figures = dict[str, float]
HIDDEN_TILE = re.compile(r'class="down[^>]*data-product="([^"]+)" aria-label="([A-J])(\d+)')


def big_team(folder: Path) -> Figures:
    """Sixty Shippers fill all thirty orders. A flip is timed from the agreement that carries it."""
    room = rooms.open_room(62, "ship_show", whole_room=True, clock="off")

    async def play(port: int) -> list[float]:
        team = await load.Table(room.tables[0], port).open()
        shippers, stockers, flips = team.phones[:60], team.phones[60:], []

        async def all_send(phones: list[Phone], move: dict[str, Any]) -> None:
            await asyncio.gather(*(phone.send(phone.answer(move)) for phone in phones))
            await asyncio.sleep(0.25)

        async def carry(plan: dict[str, Any]) -> float:
            await all_send(shippers[:30], plan)
            return await team.timed(shippers[30], plan)

        await all_send(team.phones[:32], {"type": "Ready"})
        for _ in range(3):
            await all_send(stockers, {"type": "Ready"})
            await carry({"type": "StartClock"})
            for product, column, row in HIDDEN_TILE.findall(stockers[0].screen):
                cell = 10 * (int(row) - 1) + ord(column) - ord("A")
                flips.append(await carry({"type": "Ship", "ticket": product, "cell": cell}))
        return flips

    with load.server_on_its_own_core(folder) as server:
        flips = asyncio.run(play(server.port))
    return {"flips": len(flips), "flip_p95_ms": load.p95(flips)}


def play_beside_pdfs(folder: Path) -> Figures:
    from training.models import Report
    from training.services.documents import report_queue

    hall, finished = rooms.open_room(200, table_size=5), rooms.open_room(23)
    rooms.play_to_the_end(finished)

    def queue_pdfs() -> None:
        for _ in range(20):
            Report.objects.create(site_id=1, workshop_id=finished.workshop_id, kind=Report.Kind.DEBRIEF)
        report_queue.queue_unfinished()

    async def play(port: int) -> Figures:
        tables = [await load.Table(players, port).open() for players in hall.tables]
        await load.play(tables, 1, pause=False)
        quiet = await load.play(tables, 12, pause=True)
        await asyncio.to_thread(queue_pdfs)
        await asyncio.sleep(2)
        busy = await load.play(tables, 12, pause=True)
        return {"p95_ms_with_no_pdf": load.p95(quiet), "p95_ms_beside_pdfs": load.p95(busy)}

    with load.server_on_its_own_core(folder) as server:
        figures = asyncio.run(play(server.port))
        statuses = set(Report.objects.values_list("status", flat=True))
    assert {"done", "queued"} <= statuses, f"The worker was not busy throughout: {statuses}"
    Report.objects.all().delete()
    return figures


def _make_debrief(folder: Path, workshop_id: int) -> Figures:
    rooms.use_data_folder(folder)
    from training.models import Report
    from training.services.documents import report_making

    report = Report.objects.create(site_id=1, workshop_id=workshop_id, kind=Report.Kind.DEBRIEF)
    began, used = time.perf_counter(), sum(os.times()[:4])
    report_making.make(report.pk)
    assert Report.objects.get(pk=report.pk).status == Report.Status.DONE
    return {
        "s": round(time.perf_counter() - began, 1),
        "cpu_s": round(sum(os.times()[:4]) - used, 1),  # With the programs that find WeasyPrint's libraries.
        "peak_mb": load.memory_mb("self", "VmHWM"),
    }


def debriefs(folder: Path) -> Figures:
    """Each in a new process, so the time includes loading WeasyPrint."""
    figures: Figures = {}
    for people in (23, 230):
        room = rooms.open_room(people)
        rooms.play_to_the_end(room)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            made = process.submit(_make_debrief, folder, room.workshop_id).result()
        figures |= {f"debrief_{people}_{name}": value for name, value in made.items()}
    return figures


def first_load(folder: Path) -> Figures:
    """All that Chromium fetches for a phone in a game, with an empty cache, over plain HTTP."""
    players = {game: rooms.open_room(4, game).tables[0][0] for game in ("tipping_point", "ship_show")}
    fetched = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    figures: Figures = {}
    with load.server_on_its_own_core(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright, "--host-resolver-rules=MAP shop.test 127.0.0.1")
        for game, player in players.items():
            origin, phone = f"http://shop.test:{server.port}", browser.new_context()
            phone.add_cookies([{"name": "tableside_phone", "value": player.cookie, "url": origin}])
            page = phone.new_page()
            page.goto(f"{origin}/play/{player.key}/", wait_until="networkidle")
            figures[f"first_load_{game}_kb"] = round(page.evaluate(fetched) / 1000)
    return figures


SCENES: list[Callable[[Path], Figures]] = [big_team, rush, play_beside_pdfs, debriefs, first_load]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rooms.use_data_folder(Path(folder))
        for scene in SCENES:
            if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(json.dumps(scene(Path(folder))), flush=True)


if __name__ == "__main__":
    main()
