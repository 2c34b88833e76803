"""A workshop as it stands, held in memory so that every screen is drawn without a query."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from markupsafe import Markup

from games.core.contract import Concern, Refusal
from games.core.house import HouseMove, LastOrders
from training.live.rendering import render
from training.models import Activity, Branding, Participant, Seat, Table, Workshop
from training.models.tables import bot_label
from training.services.common import addresses
from training.services.play import table_moves
from training.services.room import rescue
from training.services.room.final_results import final_results
from training.services.stages.registry import stage_of
from training.services.workshops.schedule import Schedule, schedule

LOG_LENGTH = 50


@dataclass(frozen=True, slots=True)
class SeatView:
    """Who is in a seat, as screens show them."""

    id: int
    number: int
    label: str
    participant_id: int | None
    connected: bool

    @property
    def is_bot(self) -> bool:
        return self.participant_id is None


class Snapshot:
    """It is replaced when it changes, so whatever is drawn from it needs drawing only once."""

    @cached_property
    def _drawings(self) -> dict[tuple[str, str, int], Markup]:
        return {}

    def once(self, template: str, language: str, whose: int = 0, **context: object) -> Markup:
        """`whose` is kept for programs written against 1.0.0."""
        key = template, language, whose
        if key not in self._drawings:
            self._drawings[key] = render(template, **context)
        return self._drawings[key]


class LiveTable(Snapshot):
    """One revision of a table. It gives templates the game's views, and keeps the state from them."""

    def __init__(
        self,
        row: Table,
        seats: list[SeatView],
        content: Any,
        state: Any,
        people: Mapping[int, Participant] | None = None,
    ) -> None:
        self._people = people or {}
        self._row, self._content, self._state, self._game = row, content, state, row.game
        self.seats = seats
        self.id, self.number, self.revision, self.game_key = row.pk, row.number, row.revision, row.game_key
        self.paused, self.finished = row.paused_at is not None, row.finished_at is not None
        self.interrupted = self.paused and row.paused_at == row.interrupted_at
        self.prompt: str = self._game.prompt(state)
        self.waiting_since = row.waiting_since

    def after(self, row: Table, state: Any) -> "LiveTable":
        if row.revision <= self.revision:
            return self
        return LiveTable(row, self.seats, self._content, state, self._people)

    @cached_property
    def players(self) -> list[SeatView]:
        """As `seats`, but by who last played each. News and results name these."""
        lineup = self._row.lineups[-1]
        return [self._as_played(seat, lineup.get(seat.number, seat.participant_id)) for seat in self.seats]

    def _as_played(self, seat: SeatView, player: int | None) -> SeatView:
        if player == seat.participant_id:
            return seat
        label = bot_label(seat.number) if player is None else self._people.get(player, Participant()).label
        return SeatView(seat.id, seat.number, label, player, connected=True)

    @cached_property
    def public(self) -> Any:
        return self._game.public_view(self._state, self._content)

    @property
    def level(self) -> int:
        """It decides which rules a phone shows."""
        return getattr(self.public, "level", 1)

    def private(self, seat: int) -> Any:
        return self._game.private_view(self._state, self._content, seat)

    @property
    def roles(self) -> tuple[str, ...]:
        return self._game.roles

    def role_of(self, seat: int) -> str | None:
        return self._game.role_of(self._state, seat)

    @cached_property
    def waiting_for(self) -> list[SeatView]:
        return [self.seats[seat] for seat in self._game.waiting_for(self._state)]

    @cached_property
    def held_up_by(self) -> list[SeatView]:
        """The people, here or not, whom the table cannot go on without."""
        seats = (self.seats[seat] for seat in self._game.held_up_by(self._state))
        return [seat for seat in seats if not seat.is_bot]

    def deputies(self, seat: int) -> list[SeatView]:
        """Who is here to take over from a seat, people first."""
        seats = (self.seats[deputy] for deputy in self._game.deputies(self._state, seat))
        return sorted((seat for seat in seats if seat.connected), key=lambda seat: seat.is_bot)

    @cached_property
    def bot_seat(self) -> SeatView | None:
        """One that a latecomer could take."""
        return None if self.finished else next((seat for seat in self.seats if seat.is_bot), None)

    @cached_property
    def has_clock(self) -> bool:
        return self._would_accept(rescue.A_MINUTE)

    @cached_property
    def awaits_last_orders(self) -> bool:
        return self._would_accept(LastOrders())

    @property
    def is_ending(self) -> bool:
        return not self.finished and not self.awaits_last_orders

    def _would_accept(self, move: HouseMove) -> bool:
        now = self._row.game_time(self.waiting_since)
        return not isinstance(self._game.apply_house(self._state, self._content, move, now), Refusal)

    @property
    def concerns(self) -> tuple[Concern, ...]:
        """For the console alone."""
        return self._game.concerns(self._state, self._content)

    @property
    def own_words(self) -> list[str]:
        """For the console alone, which sees them before the room does."""
        return list(dict.fromkeys(self._game.own_words(self._state)))

    def epoch(self, game_time: float) -> float:
        """A moment of game time on the server's clock, for a countdown."""
        return round((self._row.clock_zero + dt.timedelta(seconds=game_time)).timestamp(), 2)

    def seconds_left(self, game_time: float) -> float:
        """Where a countdown stands while the table is paused."""
        assert self._row.paused_at
        return round(game_time - self._row.game_time(self._row.paused_at), 2)

    def shared(self, part: str, language: str) -> Markup:
        """One of the game's templates that needs only the public view, drawn once for all who see it."""
        return self.once(f"games/{self.game_key}/{part}.html", language, table=self)


class Room(Snapshot):
    def __init__(self, workshop_id: int) -> None:
        self.workshop = Workshop.objects.select_related("site").get(pk=workshop_id)
        self.agenda = list(self.workshop.activities.all())
        self.current = next((activity for activity in self.agenda if activity.is_current), None)
        rows = self._table_rows(self.current) if self.current and self.current.is_game else []
        self.people = {person.pk: person for person in self._attendees(rows)}
        self.tables = self._load_tables(rows) if rows else {}
        self.stage = stage_of(self.current).view() if self.current and not self.current.is_game else None
        self.final_results = final_results(self.workshop) if self.workshop.ended_at else {}
        self._places = {
            seat.participant_id: (table.id, seat) for table in self.tables.values() for seat in table.seats
        }
        self._rows = rows
        self._load_log()
        self.branding = self._lobby_branding()

    def _table_rows(self, activity: Activity) -> list[Table]:
        return list(activity.tables.all())

    def _attendees(self, rows: list[Table]) -> QuerySet[Participant]:
        return self.workshop.attendees.defer("seen_at", "joined_at")  # Slow to parse, and on no screen.

    def _load_log(self) -> None:
        interventions = self.workshop.interventions
        self.log = list(interventions.prefetch_related("by", "person", "other")[:LOG_LENGTH])
        self.owed = {(row.pk, seat) for row in self._rows for seat in table_moves.owed(row)}
        settled = interventions.filter(activity=self.current).exclude(concern="")
        self._settled = set(settled.values_list("table_number", "concern")) if self.tables else set()

    def _lobby_branding(self) -> Branding | None:
        return None if self.current or self.workshop.ended_at else Branding.current()

    def _load_tables(self, rows: list[Table]) -> dict[int, LiveTable]:
        seats: dict[int, list[SeatView]] = {row.pk: [] for row in rows}
        held = Seat.objects.filter(table__in=rows).values_list("table", "pk", "number", "participant")
        for table_id, seat_id, number, holder in held:
            person = self.people.get(holder)
            seats[table_id].append(
                SeatView(seat_id, number, person.label, holder, person.connected)
                if person
                else SeatView(seat_id, number, bot_label(number), None, connected=True)
            )
        return {
            row.pk: LiveTable(row, seats[row.pk], row.content, row.load_state(), self.people) for row in rows
        }

    @property
    def upcoming(self) -> Activity | None:
        return next(iter(self._still_to_come), None)

    @property
    def _still_to_come(self) -> list[Activity]:
        """A step that the trainer skipped is not offered again."""
        later = [step for step in self.agenda if not self.current or step.position > self.current.position]
        return [step for step in later if step.status == Activity.Status.PLANNED]

    @property
    def schedule(self) -> Schedule | None:
        return schedule(self.agenda)

    @property
    def next_game(self) -> Activity | None:
        """The next for which the room will be seated."""
        return next((step for step in self._still_to_come if step.is_game), None)

    @cached_property
    def present(self) -> list[Participant]:
        return [person for person in self.people.values() if not person.left_at]

    @cached_property
    def unseated(self) -> list[Participant]:
        return [person for person in self.present if not (self.is_seated(person.pk) or person.shares_with_id)]

    @cached_property
    def stranded(self) -> list[Participant]:
        """Those whose neighbour has gone with the phone that they shared."""
        here = {person.pk for person in self.present}
        return [person for host, sharing in self.partners.items() if host not in here for person in sharing]

    @cached_property
    def partners(self) -> dict[int, list[Participant]]:
        """Those with no phone, by whose they use."""
        partners: dict[int, list[Participant]] = {}
        for person in self.present:
            if person.shares_with_id:
                partners.setdefault(person.shares_with_id, []).append(person)
        return partners

    @property
    def paused(self) -> bool:
        """The trainer has stopped every table that has yet to finish."""
        playing = [table for table in self.tables.values() if not table.finished]
        running = self.current is not None and self.current.status == Activity.Status.RUNNING
        return running and bool(playing) and all(table.paused for table in playing)

    @property
    def is_ending(self) -> bool:
        """Every table that has yet to finish is on its last turns."""
        playing = [table for table in self.tables.values() if not table.finished]
        return bool(playing) and all(table.is_ending for table in playing)

    def open_concerns(self, table: LiveTable) -> list[Concern]:
        return [concern for concern in table.concerns if (table.number, concern.id) not in self._settled]

    @property
    def featured(self) -> LiveTable | None:
        """The table that fills the projector: the only one, or the one in the spotlight."""
        tables = list(self.tables.values())
        if len(tables) == 1:
            return tables[0]
        return next((table for table in tables if table.number == self.workshop.spotlight), None)

    def is_seated(self, participant_id: int) -> bool:
        return participant_id in self._places

    def former_place_of(self, person: Participant) -> tuple[LiveTable | None, SeatView | None]:
        """The seat that they have lost in this game, if any."""
        places = ((table, seat) for table in self.tables.values() for seat in table.seats)
        return next(
            ((table, seat) for table, seat in places if seat.id == person.former_seat_id), (None, None)
        )

    def place_of(self, participant_id: int) -> tuple[LiveTable | None, SeatView | None]:
        """Someone with no seat watches a table: one with a bot to take over from, if there is any."""
        if participant_id in self._places:
            table_id, seat = self._places[participant_id]
            return self.tables[table_id], seat
        person = self.people.get(participant_id)
        own, _ = self.former_place_of(person) if person and person.former_seat_id else (None, None)
        tables = self.tables.values()
        return min(
            tables, key=lambda table: (not table.bot_seat, table.finished, table is not own), default=None
        ), None

    @cached_property
    def addresses(self) -> list[str]:
        return addresses.reachable_addresses()


class PhoneRoom(Room):
    """The part of a room that one phone shows. Reads it afresh: sockets share a cached `Room`."""

    def __init__(self, workshop_id: int, participant_id: int) -> None:
        self._me = participant_id
        super().__init__(workshop_id)

    def _table_rows(self, activity: Activity) -> list[Table]:
        return list(activity.tables.filter(seats__participant=self._me)) or super()._table_rows(activity)

    def _attendees(self, rows: list[Table]) -> QuerySet[Participant]:
        shown = Q(pk=self._me) | Q(shares_with=self._me)
        if rows:
            shown |= Q(pk__in=Seat.objects.filter(table__in=rows).values("participant"))
            shown |= Q(pk__in=[player for row in rows for player in row.lineups[-1].values() if player])
        return super()._attendees(rows).filter(shown)

    def _load_log(self) -> None:
        """Only the console shows it."""

    def _lobby_branding(self) -> None:
        """Only the projector shows it."""
