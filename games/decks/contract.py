"""What a game offers beyond `Game` when it is played with the workshop's deck."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from games.core.contract import Event, Game, Move, Private, Public, Settings, State
from games.decks.choices import Choice, Ruling
from games.decks.dealing import CUSTOMERS_FOR
from games.decks.deck import Customer, Deck, builtin_deck
from games.decks.own_words import MustCount, Quote


class DeckGame(Game[Settings, Deck, State, Move, Event, Public, Private]):
    """Its settings have `focus_topics`: the topics whose customers it deals first."""

    uses_deck = True
    is_scored = False
    """True if it has `picks`."""
    fewest_customers = min(CUSTOMERS_FOR.values())
    """With fewer, it cannot be played."""
    customer_events: tuple[type[Any], ...]
    """The events which say that a customer came up. Each has the `customer`'s id."""

    @staticmethod
    def builtin_content() -> Deck:
        return builtin_deck()

    @abstractmethod
    def customers_needed(self) -> int:
        """For a whole game at its largest table."""

    def customers_of(self, deck: Deck, /) -> Sequence[Customer]:
        """Those that this game can deal."""
        return deck.customers

    def picks(self, entries: Iterable[tuple[int | None, Event]], deck: Deck, /) -> Iterator[Choice | Ruling]:
        """What counts towards the service score. Each event comes after the person who caused it, or None."""
        return iter(())

    def quotes(self, result: Any, /) -> Sequence[Quote]:
        """For the debrief: what people said in their own words, from a table's `result`."""
        return ()

    def must_counts(self, result: Any, /) -> Sequence[MustCount]:
        """For the debrief: how people rated those words against each customer's musts."""
        return ()

    def keeps_hands(self, events: Sequence[Event], /) -> bool:
        """Whether people could save cards from one customer for the next, which makes scores run higher."""
        return False
