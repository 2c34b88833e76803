"""Reads the move log, and keeps what people chose for themselves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from games.tipping_point.events import Judged, Responded, Started
from training.models import Table
from training.scoring.choices import Choice, Ruling


@dataclass(frozen=True)
class TableLog:
    table: Table
    entries: list[tuple[int | None, Any]]
    """Each event, after the person whose own move caused it: None for a bot, a clock or the trainer."""

    @property
    def events(self) -> list[Any]:
        return [event for _, event in self.entries]


def read_logs(tables: QuerySet[Table]) -> list[TableLog]:
    return [
        TableLog(
            table,
            [
                (move.participant_id if move.source == move.Source.PLAYER else None, event)
                for move in table.log.all()
                for event in move.events(table.game)
            ],
        )
        for table in tables.prefetch_related("log")
    ]


@dataclass
class Record:
    """The evidence of any number of tables. A game with no responses to score adds nothing."""

    choices: list[Choice] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    kept_hands: bool = False
    """Whether any choice was made with fresh hands off, which makes scores run higher."""

    @classmethod
    def of(cls, logs: Iterable[TableLog]) -> "Record":
        record = cls()
        for log in logs:
            record._add(log)
        return record

    @property
    def people(self) -> int:
        return len({choice.person for choice in self.choices})

    @property
    def judges_picks(self) -> Counter[int]:
        """How often a human judge picked each person's card. It never feeds the score."""
        return Counter(ruling.winner for ruling in self.rulings if ruling.winner is not None)

    def _add(self, log: TableLog) -> None:
        deck, fresh_hands = log.table.content, True
        responder: dict[int, int | None] = {}
        for person, event in log.entries:
            match event:
                case Started():
                    fresh_hands = event.fresh_hands
                case Responded():
                    responder[event.seat] = person
                    if person is not None:
                        self.choices.append(Choice(deck, event.customer, event.hand, event.card, person))
                        self.kept_hands |= not fresh_hands
                case Judged() if person is not None:
                    winner = responder[event.winner]
                    self.rulings.append(Ruling(deck, event.customer, event.cards, event.card, winner))
