"""What screens and bots are given."""

from games.core.awards import Award
from games.core.data import Frozen
from games.core.text import Text
from games.decks.deck import Fit
from games.say_it.results import Standing
from games.say_it.state import Phase


class CustomerCard(Frozen, frozen=True):
    id: str
    title: Text
    text: Text
    picture: str


class RevealedLine(Frozen, frozen=True):
    text: Text
    authors: tuple[int, ...]
    votes: int
    is_model: bool
    beats_model: bool
    wins: bool
    """It has votes, and no player's line has more. Poor written replies are left out."""
    is_poor: bool
    fit: Fit | None
    """Only a written reply has one, with a why and a reaction."""
    why: Text
    reaction: Text


class Board(Frozen, frozen=True):
    phase: Phase
    round: int
    """From 1."""
    rounds: int
    customer: CustomerCard
    clock_ends: float | None
    ballot: dict[int, Text]
    """While voting, by place."""
    lines: tuple[RevealedLine, ...]
    """At the reveal, most votes first."""
    musts: tuple[Text, ...]
    """At the reveal."""
    standings: tuple[Standing, ...]
    awards: tuple[Award, ...]
    is_about_safety: bool
    """A reply can leave someone at risk here, and nothing checks typed words."""


class Mine(Frozen, frozen=True):
    seat: int
    is_waited_for: bool
    said: Text
    is_hidden: bool
    replies: dict[str, Text]
    """To choose from while writing, by id, in an order that says nothing."""
    may_vote_for: tuple[int, ...]
    vote: int | None
