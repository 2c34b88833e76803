"""What every phone in the drill has: a way to wait, and plain HTTP."""

import asyncio
from contextlib import suppress
from typing import Any

import requests

THINKING_SECONDS = (0.1, 0.5)
PATIENCE_SECONDS = 8


class Nap:
    """A wait before trying again, which the drill can cut short."""

    def __init__(self) -> None:
        self._over = asyncio.Event()

    async def take(self, seconds: float) -> None:
        self._over.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._over.wait(), seconds)

    def end(self) -> None:
        self._over.set()


class Browser:
    def __init__(self, port: int, **cookies: str) -> None:
        self._origin = f"http://127.0.0.1:{port}"
        self._session = requests.Session()
        self._session.trust_env = False  # No proxy.
        self._session.cookies.update(cookies)

    @property
    def csrf_token(self) -> str:
        """Empty until it has loaded a page."""
        return self._session.cookies.get("tableside_csrf") or ""

    async def fetch(self, path: str, body: Any = None, accept: str = "text/html") -> requests.Response:
        """With a body, it posts. Whatever a phone would try again raises an `OSError`."""
        response = await asyncio.to_thread(
            self._session.request,
            "GET" if body is None else "POST",
            self._origin + path,
            data=body,
            headers={"Accept": accept, "X-CSRFToken": self.csrf_token},
            allow_redirects=False,
            timeout=PATIENCE_SECONDS,
        )
        if response.status_code >= 500 or response.status_code == 429:
            raise ConnectionError(response.status_code)
        if response.status_code >= 400:
            raise RuntimeError(f"{path} answered {response.status_code}")
        return response

    def close(self) -> None:
        self._session.close()
