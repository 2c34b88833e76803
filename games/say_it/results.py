"""Who won, what was said, and what people felt that they left out."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

from games.core.awards import Award, awards
from games.core.data import Frozen
from games.decks.deck import Deck
from games.decks.own_words import MustCount, Quote
from games.decks.written_replies import model_answer
from games.say_it.events import Ended, Event, Revealed, Said, Started, Ticked


class Standing(Frozen, frozen=True):
    seat: int
    place: int
    votes: int


class Result(Frozen, frozen=True):
    finished: bool
    rounds: int
    standings: tuple[Standing, ...]
    typed: int
    """Replies in people's own words."""
    model_beaten: int
    """The rounds in which some of those won more votes than the model answer."""
    quotes: tuple[Quote, ...]
    musts: tuple[MustCount, ...]


def standings(rounds: Sequence[Revealed], seats: int) -> tuple[Standing, ...]:
    """Best first. Each author of a line gets all its votes, and equal votes share a place."""
    lines = [line for each in rounds for line in each.lines]
    votes = [sum(len(line.voters) for line in lines if seat in line.authors) for seat in range(seats)]
    rows = [Standing(seat, 1 + sum(other > own for other in votes), own) for seat, own in enumerate(votes)]
    return tuple(sorted(rows, key=lambda row: row.place))


def awards_for(rounds: Sequence[Revealed], about_safety: Collection[str] = ()) -> tuple[Award, ...]:
    """Nobody is praised for outvoting the model answer to a customer in `about_safety`."""
    lines = [(each, line) for each in rounds for line in each.lines]
    better = [line for each, line in lines if each.beats_model(line) and each.customer not in about_safety]
    return awards(
        beat_the_book=(seat for line in better for seat in line.authors),
        good_ear=(seat for _, line in lines if line.is_model for seat in line.voters),
        own_words=(seat for _, line in lines if not line.reply for seat in line.authors),
    )


def result(events: Sequence[Event], deck: Deck) -> Result:
    seats = next(event.seats for event in events if isinstance(event, Started))
    rounds = [event for event in events if isinstance(event, Revealed)]
    return Result(
        finished=Ended() in events,
        rounds=len(rounds),
        standings=standings(rounds, seats),
        typed=sum(len(line.authors) for each in rounds for line in each.lines if not line.reply),
        model_beaten=sum(any(map(each.beats_model, each.lines)) for each in rounds),
        quotes=_quotes(rounds, [event for event in events if isinstance(event, Said)], deck),
        musts=_must_counts([event for event in events if isinstance(event, Ticked)], deck),
    )


def _quotes(rounds: Sequence[Revealed], said: Sequence[Said], deck: Deck) -> tuple[Quote, ...]:
    """People's own words that won a vote. A bot's vote is no sign that anyone liked them."""
    words = {(each.customer, each.seat): each.words for each in said}
    quotes = []
    for each in rounds:
        customer = deck.customer[each.customer]
        for line in (line for line in each.lines if not line.reply):
            typed = next(filter(None, (words[customer.id, seat] for seat in line.authors)), "")
            if typed and (votes := len(set(line.voters) - set(each.bots))):
                quotes.append(Quote(customer, typed, votes, model_answer(deck, customer).text))
    return tuple(quotes)


def _must_counts(ticks: Sequence[Ticked], deck: Deck) -> tuple[MustCount, ...]:
    asked = Counter(each.customer for each in ticks)
    ticked = Counter((each.customer, must) for each in ticks for must in each.musts)
    return tuple(
        MustCount(deck.customer[customer], must, ticked[customer, place], people)
        for customer, people in asked.items()
        for place, must in enumerate(deck.customer[customer].musts)
    )


def figures(events: Sequence[Event], deck: Deck) -> dict[str, float | str]:
    game = result(events, deck)
    return {
        "rounds": game.rounds,
        "lines_per_round": fmean([len(each.lines) for each in events if isinstance(each, Revealed)]),
        "winning_votes": game.standings[0].votes,
    }
