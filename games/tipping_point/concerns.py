"""What the trainer should walk over for. It draws on the answer key, so it is no part of any view."""

from games.core.contract import Concern
from games.tipping_point.deck import Deck, Fit
from games.tipping_point.state import Acting, State

QUIET_ROUNDS = 2


def concerns(state: State, deck: Deck) -> tuple[Concern, ...]:
    if not state.rulings:
        quiet = isinstance(state.stage, Acting) and state.turn.number > QUIET_ROUNDS * len(state.players)
        return (Concern("no_challenges"),) if quiet else ()
    return tuple(
        _unsafe_win(deck, number, customer, response)
        for number, (customer, response) in enumerate(state.rulings)
        if deck.fit(customer, response) is Fit.UNSAFE
    )


def _unsafe_win(deck: Deck, number: int, customer: str, response: str) -> Concern:
    card = deck.customer[customer]
    facts = {"customer": card.title, "response": deck.response[response].text, "note": card.note}
    return Concern("unsafe_win", number, facts)
