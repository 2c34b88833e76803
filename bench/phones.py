"""A phone on a real socket. It knows only the HTML that it is sent."""

import asyncio
import html
import json
import re
import secrets
import time
from contextlib import suppress
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from bench.rooms import Player

QUESTION = re.compile(r'data-table="(\d+)" data-prompt="([^"]+)"')
OFFERED_MOVE = re.compile(r'name="move" value="([^"]+)"')


class Phone:
    socket: ClientConnection

    def __init__(self, player: Player, port: int) -> None:
        self.player, self.port = player, port
        self.screen = ""
        self.shown_at = 0.0
        self.updated = asyncio.Event()
        self.acknowledged: list[str] = []
        self._receipts: dict[str, asyncio.Future[str | None]] = {}

    async def connect(self) -> None:
        """Returns once the first screen has come. `listening` ends when the socket does."""
        self.updated.clear()
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/play/{self.player.key}/socket/",
            origin=Origin(f"http://127.0.0.1:{self.port}"),
            additional_headers={"Cookie": f"tableside_phone={self.player.cookie}"},
            compression=None,
            ping_interval=None,
            proxy=None,
        )
        self.listening = asyncio.create_task(self._listen())
        await self.updated.wait()

    def offered_moves(self) -> list[dict[str, Any]]:
        return [json.loads(html.unescape(move)) for move in OFFERED_MOVE.findall(self.screen)]

    def answer(self, move: dict[str, Any]) -> dict[str, Any]:
        """The message for a move. Sending the same one again is safe."""
        question = QUESTION.search(self.screen)
        assert question, "This phone is not at a table"
        return {"id": secrets.token_hex(6), "table": question[1], "prompt": question[2], "move": move}

    async def send(self, answer: dict[str, Any]) -> str | None:
        """Waits for the acknowledgement. Returns why the move was refused, if it was."""
        receipt: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._receipts[answer["id"]] = receipt
        try:
            await self.socket.send(json.dumps(answer))
        except BaseException:
            receipt.cancel()  # Nobody will wait for it.
            raise
        if (refusal := await receipt) is None:
            self.acknowledged.append(f"{self.player.participant_id}:{answer['id']}")
        return refusal

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = msgspec.json.decode(text)
                if "content" in message:
                    self.screen, self.shown_at = message["content"], time.perf_counter()
                    self.updated.set()
                receipt = self._receipts.pop(message.get("ack"), None)
                if receipt and not receipt.done():
                    receipt.set_result(message.get("refused"))
        for receipt in self._receipts.values():
            if not receipt.done():
                receipt.set_exception(ConnectionError("The socket closed first"))
        self._receipts.clear()
