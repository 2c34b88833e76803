"""People who keep playing whatever happens, on phones that behave as live.js does."""

import asyncio
from contextlib import suppress
from random import Random
from typing import Any

from websockets.exceptions import WebSocketException

from bench.phones import Phone
from bench.rooms import Player

FIRST_DELAY, LONGEST_DELAY, JITTER = 0.5, 3.0, 0.3
PATIENCE_SECONDS = 4
THINKING_SECONDS = (0.1, 0.5)
TROUBLE = (OSError, TimeoutError, WebSocketException)


class StubbornPhone(Phone):
    """Reconnects by itself, and sends a move again, with the same id, until it is answered."""

    def __init__(self, player: Player, port: int, sending: asyncio.Event | None) -> None:
        """With no `sending` to announce its moves on, it only watches."""
        super().__init__(player, port)
        self.sending = sending
        self.online = False
        self.connections = self.resent = 0
        self.unanswered: dict[str, Any] | None = None
        self._rng = Random(player.participant_id)
        self.task = asyncio.create_task(self._stay())

    async def _stay(self) -> None:
        delay = FIRST_DELAY
        while True:
            with suppress(*TROUBLE):
                await asyncio.wait_for(self.connect(), PATIENCE_SECONDS)
                self.online, self.connections, delay = True, self.connections + 1, FIRST_DELAY
                try:
                    await self._play()
                finally:
                    self.online = False
                    self.socket.transport.abort()
            await asyncio.sleep(delay * self._rng.uniform(1 - JITTER, 1 + JITTER))
            delay = min(2 * delay, LONGEST_DELAY)

    async def _play(self) -> None:
        if self.unanswered:
            self.resent += 1
            await self._deliver(self.unanswered)
        while not self.listening.done():
            await asyncio.wait([self.listening], timeout=self._rng.uniform(*THINKING_SECONDS))
            if self.sending and (moves := self.offered_moves()):
                self.sending.set()
                await self._deliver(self.answer(self._rng.choice(moves)))

    async def _deliver(self, answer: dict[str, Any]) -> None:
        self.unanswered = answer
        await asyncio.wait_for(self.send(answer), PATIENCE_SECONDS)
        self.unanswered = None


class Party:
    """One table's people. When their game ends, they go on to the next that was laid for them."""

    def __init__(self, games: list[list[Player]], port: int, sending: asyncio.Event | None) -> None:
        self._games, self._port, self._sending = iter(games), port, sending
        self.phones: list[StubbornPhone] = []
        self.every_phone: list[StubbornPhone] = []
        self.next_game()

    def next_game(self) -> None:
        for phone in self.phones:
            phone.task.cancel()
        self.phones = [StubbornPhone(player, self._port, self._sending) for player in next(self._games)]
        self.every_phone += self.phones

    @property
    def moves(self) -> int:
        return sum(len(phone.acknowledged) for phone in self.every_phone)

    @property
    def is_settled(self) -> bool:
        return all(phone.online and not phone.unanswered for phone in self.phones)

    def stop_playing(self) -> None:
        self._sending = None
        for phone in self.phones:
            phone.sending = None
