"""What the trainer should walk over for."""

from games.core.contract import Concern
from games.decks.deck import Deck, Fit
from games.decks.written_replies import written_replies
from games.say_it.state import State


def concerns(state: State, deck: Deck) -> tuple[Concern, ...]:
    """A round that an unsafe written reply won or tied. Typed words are for the trainer to judge."""
    found = []
    for number, revealed in enumerate(state.past):
        customer = deck.customer[revealed.customer]
        most = max(len(line.voters) for line in revealed.lines)
        winning = {line.reply for line in revealed.lines if len(line.voters) == most > 0}
        replies = written_replies(deck, customer).values()
        if reply := next((one for one in replies if one.id in winning and one.fit is Fit.UNSAFE), None):
            facts = {"customer": customer.title, "response": reply.text, "note": reply.why or customer.lesson}
            found.append(Concern("unsafe_win", number, facts))
    return tuple(found)
