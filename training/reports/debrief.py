"""Everything that a workshop's debrief says, as data. The templates put it into words."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.tipping_point.deck import Skill, Topic
from training.models import Seat, Table, Workshop
from training.scoring import lessons
from training.scoring.record import Record, TableLog, read_logs
from training.scoring.score import Score

HARDEST = 3
NAME_ROOM = 300
"""The characters of names that page one has room for. A longer list goes at the end."""


@dataclass(frozen=True)
class TableResult:
    number: int
    names: dict[int, str]
    result: Any


@dataclass(frozen=True)
class Session:
    game_key: str
    tables: list[TableResult]


@dataclass(frozen=True)
class Debrief:
    workshop: Workshop
    made_at: dt.datetime
    attendance: int
    names: list[str]
    record: Record
    score: Score
    skills: dict[Skill, Score]
    best_skill: Skill | None
    safety_tests: int
    unsafe_topics: list[tuple[Topic, int]]
    hardest: list[lessons.HardCustomer]
    more_unsafe: list[lessons.HardCustomer]
    moments: list[lessons.Moment]
    withholds_unsafe: bool
    sessions: list[Session]

    @property
    def is_partial(self) -> bool:
        return self.workshop.ended_at is None

    @property
    def names_fit_page_one(self) -> bool:
        return len(", ".join(self.names)) <= NAME_ROOM

    @property
    def fills_page_one(self) -> bool:
        return len(self.hardest) == HARDEST


def build(workshop: Workshop) -> Debrief:
    logs = read_logs(Table.objects.filter(activity__workshop=workshop).prefetch_related("seats__participant"))
    record = Record.of(logs)
    # When one person made every choice, the team's figures are theirs, so no name may stand beside them.
    named = record.people != 1
    came = [participant.label for participant in workshop.participants.all()]
    skills = lessons.skills(record.choices)
    hard = lessons.hard_customers(record.choices)
    unsafe_topics = lessons.unsafe_topics(record.choices)
    return Debrief(
        workshop=workshop,
        made_at=timezone.now(),
        attendance=len(came),
        names=came if named else [],
        record=record,
        score=Score.of(record.choices),
        skills=skills,
        best_skill=lessons.best_skill(skills),
        safety_tests=lessons.safety_tests(record.choices),
        unsafe_topics=unsafe_topics,
        hardest=hard[:HARDEST],
        more_unsafe=[each for each in hard[HARDEST:] if each.unsafe],
        moments=lessons.moments(record),
        withholds_unsafe=bool(unsafe_topics) and not lessons.may_quote_unsafe(record),
        sessions=_sessions(logs, named),
    )


def _sessions(logs: list[TableLog], named: bool) -> list[Session]:
    sessions: dict[int, Session] = {}
    for log in filter(_was_played, logs):
        table = log.table
        names = {seat.number: _name(seat, named) for seat in table.seats.all()}
        session = sessions.setdefault(table.activity_id, Session(table.game_key, []))
        session.tables.append(TableResult(table.number, names, table.game.result(log.events, table.content)))
    return list(sessions.values())


def _was_played(log: TableLog) -> bool:
    return any(person is not None for person, _event in log.entries)


def _name(seat: Seat, named: bool) -> str:
    return seat.label if named or seat.is_bot else _("A player")
