"""Who has which role, and who is here."""

from functools import cached_property

from msgspec.structs import replace

from games.core.data import Frozen
from games.ship_show.terms import Role

LARGEST_WITH_ONE_STOCKER = 4


class Team(Frozen, frozen=True, dict=True):
    """The sets of seats that it works out hold only those who are here."""

    roles: tuple[Role, ...]
    away: frozenset[int] = frozenset()
    bots: frozenset[int] = frozenset()

    @cached_property
    def present(self) -> frozenset[int]:
        return frozenset(range(len(self.roles))) - self.away

    @cached_property
    def people(self) -> frozenset[int]:
        return self.present - self.bots

    @cached_property
    def stockers(self) -> frozenset[int]:
        return frozenset(seat for seat in self.present if self.roles[seat] is Role.STOCKER)

    @cached_property
    def shippers(self) -> frozenset[int]:
        return self.present - self.stockers

    def with_role(self, seat: int, role: Role) -> "Team":
        return replace(self, roles=(*self.roles[:seat], role, *self.roles[seat + 1 :]))

    def swapped(self) -> "Team":
        """The next Shippers round the table take over the stocking, people who are here first."""
        seats = range(len(self.roles))
        old = [seat for seat in seats if self.roles[seat] is Role.STOCKER]
        in_line = sorted(
            seats, key=lambda seat: (seat in old, seat in self.away, seat in self.bots, seat < old[-1], seat)
        )
        new = in_line[: len(old)]
        return replace(self, roles=tuple(Role.STOCKER if seat in new else Role.SHIPPER for seat in seats))


def new_team(seats: int) -> Team:
    stockers = 1 if seats <= LARGEST_WITH_ONE_STOCKER else 2
    return Team((Role.SHIPPER,) * (seats - stockers) + (Role.STOCKER,) * stockers)
