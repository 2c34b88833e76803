"""What the drill asks of the database. Import it only once Django is set up."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Collection
from typing import TypeVar, TypeVarTuple

from django.db import connection

from training.models import Learner, LoggedMove, PracticeRound, Report, Site, Table, Workshop
from training.services.documents import report_queue
from training.services.play import table_moves

Args = TypeVarTuple("Args")
T = TypeVar("T")


async def ask(work: Callable[[*Args], T], *args: *Args) -> T:
    """It keeps no connection, so that a killed server's SQLite file really is left with nobody."""

    def once() -> T:
        try:
            return work(*args)
        finally:
            connection.close()

    return await asyncio.to_thread(once)


def who_has_finished(participant_ids: list[int]) -> list[int]:
    finished = Table.objects.filter(seats__participant__in=participant_ids, finished_at__isnull=False)
    return list(finished.values_list("seats__participant", flat=True))


def practice_code() -> str:
    return Site.objects.get().practice_code


def stored_moves(participant_ids: Collection[int]) -> list[str]:
    """Each as its ledger names it: its id, and any words that it put before the table."""
    log = LoggedMove.objects.filter(source=LoggedMove.Source.PLAYER)
    return [
        f"{move_id} {''.join(event['words'] for event in json.loads(events) if event['type'] == 'Said')}"
        for participant_id, move_id, events in log.values_list("participant", "move_id", "events_json")
        if participant_id in participant_ids
    ]


def stored_practice() -> list[str]:
    """Every name, round and answer, as their ledger names them."""
    entries = [f"{learner.name} signed in" for learner in Learner.objects.all()]
    begun: Counter[str] = Counter()
    for dealt in PracticeRound.objects.select_related("learner").order_by("pk"):
        name = str(dealt.learner)
        entries.append(f"{name} began round {begun[name]}")
        begun[name] += 1
        # The office adds up a round's count, so an answer must be in both that and its items.
        answers = [f"{dealt.pk}/{place} {item.card}" for place, item in enumerate(dealt.items) if item.card]
        entries += answers + [f"{dealt.pk} miscounted"] * abs(dealt.answered - len(answers))
    return entries


def resume_if_paused(workshop_id: int) -> bool:
    table = Table.objects.get(activity__workshop=workshop_id)
    table_moves.resume(table.pk)
    return table.paused_at is not None


def attendance_changes(workshop_id: int) -> int:
    log = LoggedMove.objects.filter(table__activity__workshop=workshop_id)
    return log.filter(source=LoggedMove.Source.ATTENDANCE).count()


def request_debrief(workshop_id: int) -> int:
    return report_queue.request_debrief(Workshop.objects.get(pk=workshop_id)).pk


def is_being_made(report_id: int) -> bool:
    return Report.objects.filter(pk=report_id, status=Report.Status.WORKING).exists()


def has_arrived(report_id: int) -> bool:
    report = Report.objects.get(pk=report_id)
    if report.status != Report.Status.DONE:
        return False
    with report.file.open() as file:
        return bool(file.read().rstrip().endswith(b"%%EOF"))


def give_up_spare_room() -> None:
    """SQLite would go on for a while in space that its journal already holds."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
