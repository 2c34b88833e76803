"""The columns of a deck's sheet, and the kinds of row that fill them."""

from enum import StrEnum

from games.decks.card_texts import CUSTOMER_FIELDS, REPLY_FIELDS
from games.decks.deck import LISTED_FITS
from training.sheets.reading import Column


class Kind(StrEnum):
    DECK = "deck"
    CUSTOMER = "customer"
    RESPONSE = "response"
    REPLY = "reply"
    MUST = "must"
    THEME = "theme"
    SETTING = "setting"


KEY_COLUMNS = (*(fit.value for fit in LISTED_FITS), "overrides")
COLUMNS = [
    Column("card", ["kind", "type"], required=True),
    *map(Column, ("id", "language", "customer", "fit", "title")),
    Column("text", required=True),
    *map(Column, ("why", "reaction", "approach", "topic", "skill", "tip", "picture", *KEY_COLUMNS)),
    Column("note", ["coaching note"]),
    Column("action"),
]
TRANSLATED_CELLS = ("card", "id", "language", *CUSTOMER_FIELDS)
"""Kept because 1.0.0 offered it. The reader goes by `DETAILS`."""
_CARD_DETAILS = ("approach", "topic", "skill", "tip", "picture", *KEY_COLUMNS)
DETAILS = {Kind.CUSTOMER: _CARD_DETAILS, Kind.RESPONSE: _CARD_DETAILS, Kind.REPLY: ("fit",), Kind.MUST: ()}
"""The cells that a translation leaves empty."""
COLUMN_OF = REPLY_FIELDS | {"must": "text", "setting": "text", "theme": "topic", "replies": "id"}
"""For the fields of a finding that no column is named after."""


def needed_with(kinds: set[Kind]) -> set[str]:
    """A misspelt heading must not pass for a key with nothing unsafe in it."""
    needed = {"approach", *KEY_COLUMNS} if Kind.RESPONSE in kinds else set()
    if Kind.REPLY in kinds:
        needed |= {"customer", "fit"}
    elif needed:
        needed |= {*CUSTOMER_FIELDS, "topic", "skill", "tip"}
    return needed
