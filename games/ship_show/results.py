"""How a team did, worked out from its events: each shift's figures, the equipment and the misses."""

from collections.abc import Iterable, Sequence
from statistics import mean

from games.core.data import Frozen
from games.ship_show.events import (
    Bought,
    Completed,
    Event,
    ForkliftMissed,
    Labelled,
    PeriodBegan,
    Returned,
    Reviewed,
    ShiftBegan,
    ShiftEnded,
    Stocked,
)
from games.ship_show.misses import Miss, misses
from games.ship_show.products import Catalogue
from games.ship_show.words import SALE_WEEK, Ending, Tool


class Service(Frozen, frozen=True):
    """The service figures of one shift, or of any number added together."""

    stocked: int = 0
    unsorted: int = 0
    attempts: int = 0
    """Orders tried. A Walkie Talkie tries two, and a wrong Forklift guess counts although it is no return."""
    orders: int = 0
    returns: int = 0
    allowance: int = 0
    first_orders: tuple[float, ...] = ()
    """The seconds to the first order, for each shift that had one."""

    @classmethod
    def total(cls, parts: Iterable["Service"]) -> "Service":
        parts = list(parts)
        return cls(
            stocked=sum(part.stocked for part in parts),
            unsorted=sum(part.unsorted for part in parts),
            attempts=sum(part.attempts for part in parts),
            orders=sum(part.orders for part in parts),
            returns=sum(part.returns for part in parts),
            allowance=sum(part.allowance for part in parts),
            first_orders=tuple(seconds for part in parts for seconds in part.first_orders),
        )

    @property
    def accuracy(self) -> int | None:
        return _percent(self.orders, self.attempts)

    @property
    def fulfilment(self) -> int | None:
        """Over 100 in a week that clears a backlog."""
        return _percent(self.orders, self.stocked)

    @property
    def first_order(self) -> int | None:
        return round(mean(self.first_orders)) if self.first_orders else None


class Week(Frozen, frozen=True):
    """A week whose Shipper shift began, or the Sale."""

    number: int
    service: Service
    ending: Ending | None

    @property
    def is_sale(self) -> bool:
        return self.number == SALE_WEEK


class Equipment(Frozen, frozen=True):
    tool: Tool
    bought: int
    spent: int
    used: int
    orders: int
    """Completed with it. For the Label Maker, completed while the tile was under a label."""
    words: tuple[str, ...]


class Period(Frozen, frozen=True):
    level: int
    weeks: tuple[Week, ...]
    equipment: tuple[Equipment, ...]
    misses: tuple[Miss, ...]
    is_set_up: bool
    review: Reviewed | None

    @property
    def service(self) -> Service:
        return Service.total(week.service for week in self.weeks)


class Result(Frozen, frozen=True):
    periods: tuple[Period, ...]

    @property
    def played(self) -> tuple[Period, ...]:
        """The periods that got as far as a Shipper shift."""
        return tuple(period for period in self.periods if period.weeks)

    @property
    def service(self) -> Service:
        return Service.total(period.service for period in self.periods)

    @property
    def misses(self) -> tuple[Miss, ...]:
        return tuple(miss for period in self.periods for miss in period.misses)


def result(events: Sequence[Event], catalogue: Catalogue) -> Result:
    periods: list[tuple[int, list[Event]]] = []
    for event in events:
        if isinstance(event, PeriodBegan):
            periods.append((event.level, []))
        else:
            periods[-1][1].append(event)
    return Result(tuple(_period(level, own, catalogue) for level, own in periods))


def figures(events: Sequence[Event], catalogue: Catalogue) -> dict[str, float | str]:
    """Of the first period, which is the one played at the level that was asked for."""
    period = result(events, catalogue).periods[0]
    service, review = period.service, period.review
    shipped = {"accuracy": service.accuracy or 0, "orders": service.orders, "returns": service.returns}
    if review is None:
        return {"outcome": "unfinished", **shipped}
    return {"outcome": review.outcome.value, **shipped, "money": review.money, "face_down": review.face_down}


def costliest_misses(results: Sequence[Result], limit: int) -> list[tuple[int, Miss]]:
    """Each miss after the place of its team in `results`. No team has a second before all have had a first."""
    ranked = [
        (turn, team, miss)
        for team, each in enumerate(results)
        for turn, miss in enumerate(sorted(each.misses, key=lambda miss: -miss.cost))
    ]
    ranked.sort(key=lambda entry: (entry[0], -entry[2].cost))
    return sorted(((team, miss) for _, team, miss in ranked[:limit]), key=lambda entry: -entry[1].cost)


def _period(level: int, events: list[Event], catalogue: Catalogue) -> Period:
    return Period(
        level=level,
        weeks=tuple(_week(event, events) for event in events if isinstance(event, ShiftBegan)),
        equipment=tuple(each for tool in Tool if (each := _equipment(tool, events)).bought),
        misses=misses(events, catalogue),
        is_set_up=any(isinstance(event, Stocked) for event in events),
        review=next((event for event in events if isinstance(event, Reviewed)), None),
    )


def _week(began: ShiftBegan, period: list[Event]) -> Week:
    events = [event for event in period if getattr(event, "week", None) == began.week]
    stocked = [event for event in events if isinstance(event, Stocked)]
    completed = [event for event in events if isinstance(event, Completed)]
    returned = [event for event in events if isinstance(event, Returned)]
    orders = sum(len(event.products) for event in completed)
    wrong_guesses = sum(isinstance(event, ForkliftMissed) for event in events)
    service = Service(
        stocked=sum(event.products for event in stocked),
        unsorted=sum(event.unsorted for event in stocked),
        attempts=orders + wrong_guesses + sum(len(event.wanted) for event in returned),
        orders=orders,
        returns=len(returned),
        allowance=began.allowance,
        first_orders=tuple(event.seconds for event in completed[:1]),
    )
    ending = next((event.ending for event in events if isinstance(event, ShiftEnded)), None)
    return Week(began.week, service, ending)


def _equipment(tool: Tool, events: list[Event]) -> Equipment:
    prices, words = [], []
    used = orders = 0
    labelled: set[str] = set()
    for event in events:
        match event:
            case Bought() if event.tool == tool:
                prices.append(event.price)
            case Completed() if event.tool == tool:
                used += 1
                orders += len(event.products)
            case Completed():
                orders += len(labelled.intersection(event.products))
            case Returned() if event.tool == tool:
                used += 1
            case ForkliftMissed() if tool == Tool.FORKLIFT:
                used += 1
            case Labelled() if tool == Tool.LABEL_MAKER:
                used += 1
                words.append(event.word)
                labelled.update(event.products)
            case Stocked():
                labelled.clear()
    return Equipment(tool, len(prices), sum(prices), used, orders, tuple(words))


def _percent(part: int, whole: int) -> int | None:
    return round(100 * part / whole) if whole else None
