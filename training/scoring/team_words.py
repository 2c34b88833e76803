"""What a team said in its own words. None of it is scored, or tied to a name."""

from dataclasses import dataclass, field

from games.core.text import Text
from games.decks.deck import Customer, Deck, Skill
from games.decks.deck_review import Reviewed, reviewer
from games.decks.own_words import MustCount, Quote, best_liked, least_ticked
from games.decks.written_replies import model_answer
from games.registry import DECK_GAMES
from training.models import Table, Workshop
from training.scoring.checks import GROUP_PEOPLE
from training.scoring.record import own_decks, read_logs

QUOTES, LEFT_OUT, TO_PRACTISE = 4, 3, 3


@dataclass(frozen=True)
class ToPractise:
    """A customer to come back to."""

    customer: Customer
    model_answer: Text
    left_out: MustCount | None


@dataclass(frozen=True)
class TeamWords:
    quotes: list[Quote]
    left_out: list[MustCount]
    customers: list[Customer] = field(default_factory=list)
    """All that came up, answered or not."""
    decks: dict[str, Deck] = field(default_factory=dict)
    """By customer's id, the one that it was played from."""
    typed: int = 0
    """Replies in people's own words, less any that were hidden or erased."""

    @property
    def to_practise(self) -> list[ToPractise]:
        """Where a must was left out, safety first. Then the quoted customers, and then any that came up."""
        left_out = sorted(self.left_out, key=lambda count: count.customer.skill != Skill.SAFETY)
        counts = {count.customer.id: count for count in left_out}
        quoted = [quote.customer for quote in self.quotes]
        in_order = [*(count.customer for count in left_out), *quoted, *self.customers]
        distinct = {customer.id: customer for customer in in_order}
        return [
            ToPractise(each, model_answer(self.decks[each.id], each).text, counts.get(each.id))
            for each in list(distinct.values())[:TO_PRACTISE]
        ]

    @property
    def own_decks(self) -> list[str]:
        return own_decks(deck.name for deck in self.decks.values())

    @property
    def reviewed(self) -> Reviewed:
        return Reviewed.of(((deck.name, key), reviewer(deck, key)) for key, deck in self.decks.items())


def team_words(workshop: Workshop) -> TeamWords:
    games = {key: game for key, game in DECK_GAMES.items() if game.typed_in}
    quotes: list[Quote] = []
    musts: list[MustCount] = []
    customers: list[Customer] = []
    decks: dict[str, Deck] = {}
    typed = 0
    for log in read_logs(
        Table.objects.filter(activity__workshop=workshop, game_key__in=games).order_by("pk")
    ):
        game = games[log.table.game_key]
        result = game.result(log.events, log.table.content)
        quotes += game.quotes(result)
        musts += game.must_counts(result)
        for event in log.events:
            if isinstance(event, game.customer_events):
                customers.append(log.table.content.customer[event.customer])
                decks[event.customer] = log.table.content
            typed += sum(map(bool, game.own_words(event)))
    # Among fewer, a count would say what one person ticked.
    of_groups = [count for count in musts if count.asked >= GROUP_PEOPLE]
    return TeamWords(best_liked(quotes, QUOTES), least_ticked(of_groups, LEFT_OUT), customers, decks, typed)
