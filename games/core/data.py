from msgspec import Struct


class Frozen(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of all game data."""


class Tagged(Frozen, frozen=True, tag=True):
    """One member of a union, such as a move or an event. The class name is stored, so never rename one."""
