"""Moves that wait behind a sync of the disk share the next one. None is acknowledged before it is on disk."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import transaction

from games.core.contract import Refusal
from training.live import messages
from training.live.screens import Phone
from training.live.thread import in_database
from training.services.play.recovery import outage_detector

MOST_IN_A_COMMIT = 32
"""Pages that write must wait for a commit, and so must the first move in it."""


@dataclass(eq=False, slots=True)
class WaitingMove:
    phone: Phone
    answer: messages.Answer
    is_committed: bool = False
    refusal: Refusal | None = None

    def committed(self, refusal: Refusal | None) -> None:
        self.is_committed, self.refusal = True, refusal


_waiting: deque[WaitingMove] = deque()


async def submit(phone: Phone, answer: messages.Answer) -> Refusal | None:
    move = WaitingMove(phone, answer)
    if not settings.SERVER_MODE:  # Processes that each locked several tables would deadlock.
        _waiting.append(move)
    return await in_database(_outcome, move)


def _outcome(move: WaitingMove) -> Refusal | None:
    if move in _waiting:
        moves = [_waiting.popleft() for _ in range(min(len(_waiting), MOST_IN_A_COMMIT))]
        if len(moves) > 1:
            with suppress(Exception):  # Each is then tried alone, so that only the one at fault fails.
                _commit_together(moves)
    return move.refusal if move.is_committed else messages.submit(move.phone, move.answer)


def _commit_together(moves: list[WaitingMove]) -> None:
    outage_detector.catch_up()  # Outside the transaction, where a rollback cannot undo it.
    with transaction.atomic():
        for move in moves:
            transaction.on_commit(partial(move.committed, messages.submit(move.phone, move.answer)))
