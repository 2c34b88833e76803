"""Sorts the paper kit's responses into piles, since a hand from the whole deck seldom suits its customer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from games.decks.dealing import CUSTOMERS_FOR, HAND_SIZE
from games.decks.deck import Customer, Response

LETTERS = "ABCDEFGH"
SMALLEST_PILE = HAND_SIZE * (max(CUSTOMERS_FOR) - 1)
"""A hand for everyone but the judge, at the largest table."""
ROUNDS = 3
WORTH_OF_ANOTHER = 0.6
"""A customer's second suitable card is worth this much of their first, and so on."""


@dataclass(frozen=True)
class Piles:
    """The letter on each card, by its id. A contest is dealt from the pile with its customer's letter."""

    customers: dict[str, str] = field(default_factory=dict)
    responses: dict[str, str] = field(default_factory=dict)


def sort_into_piles(customers: Sequence[Customer], responses: Sequence[Response]) -> Piles:
    """Customers start grouped by topic. Each round, groups pick cards, then customers pick a pile."""
    cards = [card.id for card in responses]
    letters = LETTERS[: max(1, len(cards) // SMALLEST_PILE)]
    suitable = {
        each.id: {card.id for card in responses if each.is_suited_by(card)}
        for each in sorted(customers, key=lambda each: each.topic)
    }
    letter_of = {each: letters[place * len(letters) // len(suitable)] for place, each in enumerate(suitable)}
    for _ in range(ROUNDS):
        groups = {
            letter: [suitable[each] for each in suitable if letter_of[each] == letter] for letter in letters
        }
        piles = _pick_in_turn(groups, cards)
        letter_of = {each: _best_pile(piles, suits) for each, suits in suitable.items()}
    return Piles(letter_of, {card: letter for letter, pile in piles.items() for card in pile})


def _pick_in_turn(groups: dict[str, list[set[str]]], cards: list[str]) -> dict[str, set[str]]:
    """A group is what suits each of its customers. It takes the card that they need most."""
    piles: dict[str, set[str]] = {letter: set() for letter in groups}
    left = list(cards)
    for letter in islice(cycle(groups), len(cards)):
        worth = dict.fromkeys(left, 0.0)
        for suits in groups[letter]:
            need = WORTH_OF_ANOTHER ** len(suits & piles[letter])
            for card in suits & worth.keys():
                worth[card] += need
        card = max(left, key=worth.__getitem__)
        left.remove(card)
        piles[letter].add(card)
    return piles


def _best_pile(piles: dict[str, set[str]], suits: set[str]) -> str:
    return max(piles, key=lambda letter: len(suits & piles[letter]) / len(piles[letter]))
