import asyncio
from typing import Any

from servestatic import ServeStaticASGI


class RememberedFiles(ServeStaticASGI):  # type: ignore[misc]
    """ServeStatic starts a thread to read each file, and a room that arrives asks for thousands."""

    def initialize(self) -> None:
        super().initialize()
        self._responses: dict[tuple[str, bytes], asyncio.Task[list[Any]]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self.files or scope["method"] != "GET":
            await super().__call__(scope, receive, send)
            return
        offered = dict(scope["headers"]).get(b"accept-encoding", b"").replace(b" ", b"").split(b",")
        accepted = b",".join(encoding for encoding in (b"br", b"gzip") if encoding in offered)
        key = scope["path"], accepted
        if key not in self._responses:
            self._responses[key] = asyncio.create_task(self._whole(*key))
        for message in await asyncio.shield(self._responses[key]):
            await send(message)

    async def _whole(self, path: str, accepted: bytes) -> list[Any]:
        """Asked for afresh, so that one phone's Range or If-None-Match does not shape what all are sent."""
        headers = [(b"accept-encoding", accepted)]
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": headers}
        messages = []

        async def keep(message: Any) -> None:
            messages.append(message)

        try:
            await super().__call__(scope, None, keep)
        except OSError:  # Such as too many open files, as a crowd arrives. The next request reads it again.
            del self._responses[path, accepted]
            raise
        return messages
