"""A bot that reads the warehouse and proposes what to ship."""

from collections import defaultdict
from math import exp
from random import Random

from games.ship_show.bots.clues import clues_at, fit, label_fit
from games.ship_show.moves import (
    Agree,
    Buy,
    Move,
    Ship,
    StartClock,
    UseForklift,
    UseLabelMaker,
    UseWalkieTalkie,
)
from games.ship_show.products import Catalogue
from games.ship_show.terms import Phase
from games.ship_show.view_types import Floor, Post
from games.ship_show.waiting import support
from games.ship_show.warehouse import beside

SHOPPING_CHANCE = 0.4
SURE_ENOUGH = 0.95
LAST_FEW = 2
"""A bot reaches for its equipment when it is unsure, or is down to its last few tickets."""
TRUST_IN_CLUES = 2.0
MISREADING = 1.0
"""Bots who share a convention hardly ever miss, and a rehearsal needs some returns."""
BALANCING_ROUNDS = 5

Beliefs = dict[tuple[str, int], float]
"""How likely each ticket's product is to lie in each cell."""


def move(floor: Floor, post: Post, catalogue: Catalogue, rng: Random) -> Move:
    if floor.proposals:
        return Agree(max(floor.proposals, key=lambda proposal: support(proposal.backers, floor.bots)).id)
    if "UseLabelMaker" in post.can and (pair := _pair_to_label(floor, rng)):
        return UseLabelMaker(pair)
    if floor.phase is Phase.WAITING:
        wanted = [tool.tool for tool in floor.tools if tool.tool in post.affordable and not tool.owned]
        return Buy(rng.choice(wanted)) if wanted and rng.random() < SHOPPING_CHANCE else StartClock()
    beliefs = _beliefs(floor, catalogue, rng)
    ranked = sorted(beliefs, key=lambda guess: (beliefs[guess], rng.random()), reverse=True)
    ticket, cell = ranked[0]
    if beliefs[ticket, cell] < SURE_ENOUGH or len(floor.queue) <= LAST_FEW:
        if "UseForklift" in post.can:
            return UseForklift(ticket, cell)
        if "UseWalkieTalkie" in post.can:
            second, elsewhere = next(guess for guess in ranked if guess[0] != ticket and guess[1] != cell)
            return UseWalkieTalkie((ticket, second), (cell, elsewhere))
    return Ship(ticket, cell)


def _hidden_cells(floor: Floor) -> list[int]:
    return [cell for cell, tile in floor.tiles.items() if not tile.face_up]


def _pair_to_label(floor: Floor, rng: Random) -> tuple[int, int] | None:
    pairs = [(cell, other) for cell in _hidden_cells(floor) for other in beside(cell) if other in floor.tiles]
    return rng.choice(pairs) if pairs else None


def _beliefs(floor: Floor, catalogue: Catalogue, rng: Random) -> Beliefs:
    beliefs = {}
    for cell in _hidden_cells(floor):
        clues = clues_at(cell, floor.tiles, catalogue)
        labels = [label for label in floor.labels if label.word and cell in label.cells]
        for card in floor.queue:
            product = catalogue.product[card.id]
            evidence = fit(product, clues) + sum(label_fit(product, label) for label in labels)
            beliefs[card.id, cell] = exp(TRUST_IN_CLUES * rng.gauss(evidence, MISREADING))
    if floor.flash and floor.flash.moved_to is not None:
        ruled_out = floor.flash.wanted[0].id, floor.flash.moved_to
        if ruled_out in beliefs:
            beliefs[ruled_out] = min(beliefs.values()) / 1000
    # A tile is only one product and a product lies in only one cell, so a good match weakens its rivals.
    for _ in range(BALANCING_ROUNDS):
        beliefs = _shared_out(_shared_out(beliefs, by=1), by=0)
    return beliefs


def _shared_out(beliefs: Beliefs, by: int) -> Beliefs:
    """Scaled so that each ticket's beliefs (0) or each cell's (1) add up to one."""
    totals: defaultdict[object, float] = defaultdict(float)
    for guess, belief in beliefs.items():
        totals[guess[by]] += belief
    return {guess: belief / totals[guess[by]] for guess, belief in beliefs.items()}
