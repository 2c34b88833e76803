"""Moves that belong to no seat. Every game accepts them, so the play service needs to know no game."""

from games.core.data import Tagged


class TimeUp(Tagged, frozen=True):
    """The game's deadline has passed."""


class LastOrders(Tagged, frozen=True):
    """The trainer wants the game to end soon, by its own rules."""


class Attendance(Tagged, frozen=True):
    """Which seats have no phone on the network, and which are bots. A game that does not care refuses it."""

    away: tuple[int, ...]
    bots: tuple[int, ...]


class AssignRole(Tagged, frozen=True):
    seat: int
    role: str


HouseMove = TimeUp | LastOrders | Attendance | AssignRole
