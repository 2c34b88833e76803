"""Someone who keeps practising whatever happens, on a phone that behaves as practice.js does."""

import asyncio
import html
import re
from itertools import count
from random import Random

from requests import Response

from bench.drill.browser import THINKING_SECONDS, Browser, Nap
from bench.drill.ledger import Ledger

RETRY_SECONDS = 2
ROUNDS_PER_NAME = 15
"""Fewer than one person may have in a day."""
CARD = re.compile(r'name="card" value="([^"]+)"')
NEXT_PAGE = re.compile(r'class="confirm"><a [^>]*href="([^"]+)"')
QUESTION = re.compile(r"/rounds/(\d+)/(\d+)/$")


class StubbornLearner:
    def __init__(self, name: str, practice_code: str, port: int, ledger: Ledger) -> None:
        self.ledger, self.is_playing = ledger, True
        self.online = False
        self.moves = 0
        self.nap = Nap()
        self._home = f"/practice/{practice_code}/"
        self._browser, self._rng = Browser(port), Random(name)
        self.task = asyncio.create_task(self._stay(name))

    async def _stay(self, first_name: str) -> None:
        await self._fetch(self._home)
        for name in (f"{first_name} {number}" for number in count(1)):
            await self._post(f"{name} signed in", self._home, {"name": name})
            for number in range(ROUNDS_PER_NAME):
                dealt = await self._post(f"{name} began round {number}", f"{self._home}start/", {})
                await self._finish_round(dealt.headers["Location"])

    async def _finish_round(self, page: str) -> None:
        """If an answer was lost, its question is asked again, and so is in the ledger twice."""
        while question := QUESTION.search(page):
            response = await self._fetch(page)
            if response.is_redirect:
                page = response.headers["Location"]
            elif onward := NEXT_PAGE.search(response.text):
                page = onward[1]
            else:
                card = html.unescape(self._rng.choice(CARD.findall(response.text)))
                await self._post(f"{question[1]}/{question[2]} {card}", page, {"card": card})
                self.moves += 1

    async def _post(self, entry: str, path: str, form: dict[str, str]) -> Response:
        await asyncio.sleep(self._rng.uniform(*THINKING_SECONDS))
        if not self.is_playing:
            await asyncio.Future()
        response = await self._fetch(path, form, entry)
        self.ledger.note_answer(entry, is_accepted=response.is_redirect)
        if not response.is_redirect:
            raise RuntimeError(f"Practice refused: {entry}")
        return response

    async def _fetch(self, path: str, form: dict[str, str] | None = None, entry: str = "") -> Response:
        while True:
            if entry:
                self.ledger.note_sent(entry)
            try:
                response = await self._browser.fetch(path, form)
            except OSError:
                self.online = False
                await self.nap.take(RETRY_SECONDS)
            else:
                self.online = True
                return response
