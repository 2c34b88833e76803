"""Tells the live layer what changed, once the change is committed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction

from training.models import Table


@dataclass(frozen=True, slots=True)
class RoomChanged:
    """Anything but a move: people, the agenda, the seating."""

    workshop_id: int


@dataclass(frozen=True, slots=True)
class TableMoved:
    """Carries what was just saved, so that screens need not read it again."""

    table: Table
    state: Any


Change = RoomChanged | TableMoved

listeners: list[Callable[[Change], None]] = []
"""Called on whichever thread made the change."""


def room_changed(workshop_id: int) -> None:
    transaction.on_commit(partial(_publish, RoomChanged(workshop_id)))


def table_moved(table: Table, state: Any) -> None:
    transaction.on_commit(partial(_publish, TableMoved(table, state)))


def _publish(change: Change) -> None:
    for listener in listeners:
        listener(change)
