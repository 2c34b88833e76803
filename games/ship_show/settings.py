from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from games.core.contract import TableSizes
from games.core.data import Frozen

TOP_LEVEL = 6
LARGEST_TEAM = 500


class Clock(StrEnum):
    NORMAL = "normal"
    RELAXED = "relaxed"
    """One and a half times as long."""
    DOUBLE = "double"
    OFF = "off"


class Agreement(StrEnum):
    BY_SIZE = "by_size"
    """Everyone, or a majority above five Shippers."""
    EVERYONE = "everyone"
    MAJORITY = "majority"


class Settings(Frozen, frozen=True):
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    whole_room: bool = False
    team_size: Annotated[int, Meta(ge=2, le=12)] = 5
    clock: Clock = Clock.NORMAL
    agreement: Agreement = Agreement.BY_SIZE


def table_sizes(settings: Settings) -> TableSizes:
    return TableSizes(
        least=2, ideal=LARGEST_TEAM if settings.whole_room else settings.team_size, most=LARGEST_TEAM
    )


CLOCKED_MINUTES = {Clock.NORMAL: 18, Clock.RELAXED: 27, Clock.DOUBLE: 36, Clock.OFF: 36}
"""Set-up and six shifts. A team with no clock is given the longest."""
UNCLOCKED_MINUTES = 8
"""Talk between shifts, the Sale and the review."""


def playing_minutes(settings: Settings) -> int:
    return CLOCKED_MINUTES[settings.clock] + UNCLOCKED_MINUTES
