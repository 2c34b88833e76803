"""People who keep playing whatever happens, on phones that behave as live.js does."""

import asyncio
import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.protocol import State

from bench.drill.browser import PATIENCE_SECONDS, THINKING_SECONDS, Browser, Nap
from bench.drill.ledger import Ledger
from bench.phones import Phone
from bench.rooms import Player

FIRST_DELAY, LONGEST_DELAY, JITTER = 0.5, 3.0, 0.3
POLL_SECONDS = 1.5
TROUBLE = (OSError, TimeoutError, WebSocketException)
FORM_MOVE = re.compile(r'name="type" value="(Say|Tick|Next)"')


class StubbornPhone(Phone):
    """Reconnects by itself, and sends a move again, with the same id, until it is answered."""

    patience_seconds = 4

    def __init__(self, player: Player, port: int, ledger: Ledger | None) -> None:
        """With no ledger, it only watches."""
        super().__init__(player, port)
        self.ledger, self.is_playing = ledger, ledger is not None
        self.online = False
        self.connections = self.moves = 0
        self.unanswered: dict[str, Any] | None = None
        self.nap = Nap()
        self._rng = Random(player.participant_id)
        self.task = asyncio.create_task(self._stay())

    async def _stay(self) -> None:
        delay = FIRST_DELAY
        while True:
            with suppress(*TROUBLE):
                await asyncio.wait_for(self.connect(), self.patience_seconds)
                self.connections, delay = self.connections + 1, FIRST_DELAY
                try:
                    await self._play()
                finally:
                    self.online = False
                    self._hang_up()
            await self.nap.take(delay * self._rng.uniform(1 - JITTER, 1 + JITTER))
            delay = min(2 * delay, LONGEST_DELAY)

    async def _play(self) -> None:
        if self.unanswered:
            await self._deliver(self.unanswered)
        self.online = True
        while await self._watch(self._rng.uniform(*THINKING_SECONDS)):
            if self.is_playing and (move := self._choose()):
                await self._deliver(self.answer(move))

    async def _watch(self, seconds: float) -> bool:
        """Whether the line is still open after that long."""
        await asyncio.wait([self.listening], timeout=seconds)
        return self.socket.state is State.OPEN

    def _hang_up(self) -> None:
        self.socket.transport.abort()

    def _choose(self) -> dict[str, Any] | None:
        """In Say It, most people type a reply, and no two are the same."""
        offered, form = self.offered_moves(), FORM_MOVE.search(self.screen)
        if form and form[1] != "Say":
            return {"type": form[1]}
        if form and self._rng.random() < 0.75:
            return {"type": "Say", "words": f"Sample reply {secrets.token_hex(4)}"}
        return self._rng.choice(offered) if offered else None

    async def _deliver(self, answer: dict[str, Any]) -> None:
        assert self.ledger
        entry = f"{self.player.participant_id}:{answer['id']} {answer['move'].get('words', '')}"
        self.unanswered = answer
        self.ledger.note_sent(entry)
        refusal = await asyncio.wait_for(self.send(answer), self.patience_seconds)
        self.ledger.note_answer(entry, is_accepted=refusal is None)
        self.unanswered = None
        self.moves += refusal is None


class PollingPhone(StubbornPhone):
    """Its socket is blocked, so it asks for its screen and posts its moves."""

    patience_seconds = PATIENCE_SECONDS

    def __init__(self, player: Player, port: int, ledger: Ledger | None) -> None:
        super().__init__(player, port, ledger)
        self._browser = Browser(port, tableside_phone=player.cookie)
        self._page = f"/play/{player.key}/"

    async def connect(self) -> None:
        if not self._browser.csrf_token:
            await self._browser.fetch(self._page)
        await self._ask(self._page)

    async def send(self, answer: dict[str, Any]) -> str | None:
        receipt = await self._ask(f"{self._page}moves/", json.dumps(answer))
        assert receipt["ack"] == answer["id"]
        return receipt.get("refused")

    async def _watch(self, seconds: float) -> bool:
        """A player polls faster than a browser does, or every kill would wait for its turn."""
        await asyncio.sleep(seconds if self.is_playing else POLL_SECONDS)
        await self._ask(self._page)
        return True

    def _hang_up(self) -> None:
        self._browser.close()

    async def _ask(self, path: str, body: str | None = None) -> dict[str, str]:
        message: dict[str, str] = (await self._browser.fetch(path, body, "application/json")).json()
        self.screen = message["content"]
        return message


class Party:
    """One table's people. When their game ends, they are seated at a new one."""

    def __init__(
        self, game: str, port: int, ledger: Ledger | None, kinds: Sequence[type[StubbornPhone]]
    ) -> None:
        self.game, self.ledger, self._port, self._kinds = game, ledger, port, kinds
        self.phones: list[StubbornPhone] = []
        self.participant_ids: set[int] = set()
        self._earlier_moves = self._earlier_reconnections = 0

    def seat(self, players: list[Player]) -> None:
        self._earlier_moves, self._earlier_reconnections = self.moves, self.reconnections
        for phone in self.phones:
            phone.task.cancel()
        pairs = zip(players, cycle(self._kinds))
        self.phones = [kind(player, self._port, self.ledger) for player, kind in pairs]
        self.participant_ids |= {player.participant_id for player in players}

    @property
    def moves(self) -> int:
        return self._earlier_moves + sum(phone.moves for phone in self.phones)

    @property
    def reconnections(self) -> int:
        return self._earlier_reconnections + sum(max(phone.connections - 1, 0) for phone in self.phones)

    @property
    def is_settled(self) -> bool:
        return all(phone.online and not phone.unanswered for phone in self.phones)
