"""Deals hands for one customer, so that listening to them is the only way to find the right card."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

from games.core.chance import shuffled
from games.decks.dealing import HAND_SIZE
from games.decks.deck import Customer, Deck, Fit, Response

TRAP_CHANCE = 1 / 3
"""How often a hand holds a card that would do harm. Without any, a game would never test safety."""


def deal(deck: Deck, customer: Customer, count: int, rng: Random) -> tuple[tuple[str, ...], ...]:
    """`count` hands with no card twice. Each has one card that suits, as far as the deck allows."""
    cards = shuffled(deck.responses, rng)
    best_first = sorted(cards, key=lambda card: list(Fit).index(customer.fit(card)))
    suited = [card for card in best_first if customer.is_suited_by(card)]
    harmful = [card for card in reversed(best_first) if not customer.fit(card).points]
    traps = harmful[: sum(rng.random() < TRAP_CHANCE for _ in range(count))]
    poor = [card for card in cards if card not in suited and card not in traps]
    decoys = _decoys(poor, shuffled(deck.card_customers, rng))
    # Dealt round the table in this order. More suited cards come only if the poor ones run out.
    pile = chain(shuffled(suited[:count], rng), traps, decoys, suited[count:])
    dealt = [card.id for card in islice(pile, count * HAND_SIZE)]
    return shuffled((shuffled(dealt[hand::count], rng) for hand in range(count)), rng)


def _decoys(cards: Sequence[Response], others: Sequence[Customer]) -> Iterator[Response]:
    """A card for each other customer, then the rest.

    Drawing by customer makes a card that suits many as common a decoy as it is an answer, so a habit fails.
    """
    left = list(cards)
    for other in others:
        if card := next((card for card in left if other.is_suited_by(card)), None):
            left.remove(card)
            yield card
    yield from left
