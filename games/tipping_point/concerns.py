"""What the trainer should walk over for. It draws on the answer key, so it is no part of any view."""

from games.core.contract import Concern
from games.decks.deck import Deck, Fit
from games.tipping_point.state import Acting, State, Win

QUIET_ROUNDS = 2


def concerns(state: State, deck: Deck) -> tuple[Concern, ...]:
    if not state.wins:
        quiet = isinstance(state.stage, Acting) and state.turn.number > QUIET_ROUNDS * len(state.players)
        return (Concern("no_challenges"),) if quiet else ()
    return tuple(
        _unsafe_win(deck, number, win)
        for number, win in enumerate(state.wins)
        if deck.fit(win.customer, win.card) is Fit.UNSAFE
    )


def _unsafe_win(deck: Deck, number: int, win: Win) -> Concern:
    customer = deck.customer[win.customer]
    facts = {"customer": customer.title, "response": deck.response[win.card].text, "note": customer.lesson}
    return Concern("unsafe_win", number, facts)
