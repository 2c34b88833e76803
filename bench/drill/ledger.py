"""What one kind of player was told is safe, to be held against what is stored."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable


class Ledger:
    """An entry names a move, a practice answer or the like, as `records` names it once it is stored."""

    def __init__(self) -> None:
        self.acknowledged: list[str] = []
        self.unanswered: set[str] = set()
        self.resent = 0
        self.sending = asyncio.Event()
        self.answer_seconds = 0.004
        """How long the latest answer took, so that a kill can be aimed inside the next."""
        self._sent_at: dict[str, float] = {}

    def note_sent(self, entry: str) -> None:
        self.resent += entry in self.unanswered
        self.unanswered.add(entry)
        self._sent_at[entry] = time.monotonic()
        self.sending.set()

    def note_answer(self, entry: str, *, is_accepted: bool) -> None:
        self.unanswered.remove(entry)
        self.answer_seconds = time.monotonic() - self._sent_at.pop(entry)
        if is_accepted:
            self.acknowledged.append(entry)

    def tally(self, stored: Iterable[str]) -> dict[str, int]:
        """What is still unanswered may be stored or not."""
        told, kept = Counter(self.acknowledged), Counter(stored)
        return {
            "acknowledged": told.total(),
            "lost": (told - kept).total(),
            "extra": (kept - told - Counter(self.unanswered)).total(),
            "resent": self.resent,
        }
