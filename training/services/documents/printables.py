"""What a trainer prints before a workshop, as data. The templates put it into words."""

from dataclasses import dataclass, field
from random import Random

from django.utils.translation import gettext as _

from games.core.chance import shuffled
from games.core.contract import AnyGame
from games.decks.dealing import CUSTOMERS_FOR
from games.decks.deck import Customer, Deck, Fit, Response
from games.decks.deck_check import card_shortages
from games.decks.deck_review import Reviewed, reviewer
from games.registry import GAMES
from games.tipping_point.state import PIECES, TIPPING_POINTS
from training.models import Activity, Report, Workshop
from training.models.workshops import JOINING_MINUTES
from training.services.common.errors import Refused
from training.services.decks.workshop_deck import deck_to_play
from training.services.documents.kit_piles import Piles, sort_into_piles
from training.services.stages.briefing import SLIDES


@dataclass(frozen=True)
class RunSheet:
    steps: list[tuple[int | None, Activity]]
    """Each activity after the minute at which it starts, which is unknown once one is untimed."""
    minutes: int | None
    joining_minutes: int = JOINING_MINUTES
    briefing_slides: int = SLIDES

    @property
    def games(self) -> set[str]:
        return {activity.game_key for _, activity in self.steps if activity.is_game}

    @property
    def played(self) -> list[AnyGame]:
        return [game for key, game in GAMES.items() if key in self.games]


@dataclass(frozen=True)
class Kit:
    customers: tuple[Customer, ...]
    responses: tuple[Response, ...]
    customers_for: dict[int, int]
    pieces: int = PIECES
    tipping_points: int = len(TIPPING_POINTS)
    reviewed: Reviewed = field(default_factory=Reviewed)
    piles: Piles = field(default_factory=Piles)

    def key(self, customer: Customer, fit: Fit) -> list[int]:
        """The numbers printed on the responses that have this fit."""
        return [number for number, card in enumerate(self.responses, 1) if customer.fit(card) == fit]


def run_sheet(workshop: Workshop) -> RunSheet:
    steps = []
    minute: int | None = JOINING_MINUTES
    for activity in workshop.activities.all():
        steps.append((minute, activity))
        minute = minute + activity.minutes if minute and activity.minutes else None
    return RunSheet(steps, minute)


def obstacle(workshop: Workshop, kind: str) -> str | None:
    """Why this cannot be printed as things stand."""
    if kind == Report.Kind.KIT:
        try:
            _deck_to_print(workshop)
        except Refused as refusal:
            return str(refusal)
    return None


def kit(workshop: Workshop) -> Kit:
    deck = _deck_to_print(workshop)
    reviewed = Reviewed.of((each.id, reviewer(deck, each.id)) for each in deck.card_customers)
    # In the deck's order, a card's number would give away how good it is. Every kit of a deck is alike.
    responses = shuffled(deck.responses, Random(deck.name))
    piles = sort_into_piles(deck.card_customers, responses)
    by_pile = tuple(sorted(responses, key=lambda card: piles.responses[card.id]))
    return Kit(deck.card_customers, by_pile, CUSTOMERS_FOR, reviewed=reviewed, piles=piles)


def _deck_to_print(workshop: Workshop) -> Deck:
    """A deck of simple customers is playable, though it has no card game."""
    deck = deck_to_play(workshop)
    if any(card_shortages(deck)):
        message = _("“%(name)s” cannot be played on paper: it has too few cards or customers.")
        raise Refused(message % {"name": deck.name})
    return deck
