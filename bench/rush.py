"""Two hundred people join in ten seconds, each fetching what a phone with an empty cache would."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.typing import Origin

from bench import load, rooms
from bench.phones import Phone

PEOPLE, SECONDS = 200, 10
ASSET = re.compile(r'(?:href|src)="(/static/[^"]+)"')


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        self.cookies = SimpleCookie()
        self.cached: set[str] = set()

    def open(self, path: str) -> str:
        page = self.fetch(path)[1].decode()
        for asset in set(ASSET.findall(page)) - self.cached:
            self.fetch(asset)
            self.cached.add(asset)
        return page

    def fetch(self, path: str, form: dict[str, str] | None = None) -> tuple[str, bytes]:
        """Returns where it redirects to, and its body."""
        headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
        }
        self.connection.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
        response = self.connection.getresponse()
        assert response.status == (302 if form else 200), f"{path} answered {response.status}"
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response.headers.get("Location", ""), response.read()


def _join(port: int, code: str, number: int) -> tuple[rooms.Player, float]:
    browser, door = Browser(port), f"/join/{code}/"
    [token] = re.findall(r'csrfmiddlewaretoken" value="(\w+)', browser.open(door))
    pressed = time.perf_counter()
    own_page, _ = browser.fetch(door, {"name": f"Sample {number}", "csrfmiddlewaretoken": token})
    assert 'class="name-tag"' in browser.open(own_page)
    return rooms.Player(number, own_page.split("/")[-2], browser.cookies["tableside_phone"].value), pressed


def rush(folder: Path) -> dict[str, float]:
    """Times from pressing Join: until the lobby has loaded, and until the socket's first screen."""
    from training.models import StaffMember, Workshop

    workshop = Workshop.objects.get(pk=rooms.open_room(0).workshop_id)
    StaffMember.objects.bulk_create(
        StaffMember(site=workshop.site, name=f"Sample {number}") for number in range(PEOPLE)
    )

    async def one(port: int, number: int) -> tuple[float, float]:
        await asyncio.sleep(load.rng.uniform(0, SECONDS))
        player, pressed = await asyncio.to_thread(_join, port, workshop.code, number)
        loaded = time.perf_counter()
        await Phone(player, port).connect()
        return 1000 * (loaded - pressed), 1000 * (time.perf_counter() - pressed)

    async def arrive(port: int) -> list[tuple[float, float]]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PEOPLE))
        projector = f"ws://127.0.0.1:{port}/projector/{workshop.projector_key}/socket/"
        async with connect(projector, origin=Origin(f"http://127.0.0.1:{port}"), max_queue=None, proxy=None):
            await asyncio.sleep(5)  # The worker is still starting.
            return await asyncio.gather(*(one(port, number) for number in range(PEOPLE)))

    with load.server_on_its_own_core(folder) as server:
        lobby, live = zip(*asyncio.run(arrive(server.port)), strict=True)
    return {
        "joined": len(lobby),
        "lobby_longest_ms": round(max(lobby)),
        "live_p95_ms": load.p95(live),
        "live_longest_ms": round(max(live)),
    }
