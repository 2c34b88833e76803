"""Which cards or products a game is played with, and which customers are kept for the checks."""

from collections import Counter
from random import Random

import msgspec

from games.core.chance import shuffled
from games.registry import GAMES
from games.tipping_point.deck import Customer, Deck, Fit, Skill, builtin_deck
from games.tipping_point.events import Judged
from games.tipping_point.setup import CUSTOMERS_FOR
from training.models import Activity, CheckItem, CheckPaper, FrozenContent, LoggedMove, Workshop
from training.services.decks import library

DECK_GAME = GAMES["tipping_point"]
CHECKS = (Activity.Kind.OPENING_CHECK, Activity.Kind.CLOSING_CHECK)
FORMS = ("A", "B")
OPTIONS = 3


def deck_for(workshop: Workshop) -> Deck:
    return workshop.deck.cards if workshop.deck else builtin_deck()


def deck_to_play(workshop: Workshop) -> Deck:
    """An own deck may have been edited since the workshop picked it."""
    if workshop.deck:
        library.require_playable(workshop.deck)
    return deck_for(workshop)


def content_for(activity: Activity) -> object:
    if activity.game is not DECK_GAME:
        return activity.game.builtin_content()
    workshop = activity.workshop
    deck = deck_to_play(workshop)
    if not workshop.activities.filter(kind__in=CHECKS).exists():
        return deck
    reserved = paper_for(workshop, Random(workshop.code)).form_customers
    rest = tuple(customer for customer in deck.customers if customer.id not in reserved)
    return msgspec.structs.replace(deck, customers=rest) if len(rest) >= max(CUSTOMERS_FOR.values()) else deck


def paper_for(workshop: Workshop, rng: Random) -> CheckPaper:
    """Drawn by the first check or game that needs it. The caller holds the workshop's lock."""
    return CheckPaper.objects.filter(workshop=workshop).first() or _draw_paper(workshop, rng)


def _draw_paper(workshop: Workshop, rng: Random) -> CheckPaper:
    deck, seen = deck_to_play(workshop), _times_seen(workshop)
    games = workshop.activities.filter(kind=Activity.Kind.GAME, game_key=DECK_GAME.key)
    focus = {topic for game in games for topic in game.game_settings.focus_topics}
    # Between two customers seen as often, the games keep the one that the trainer wants played.
    customers = sorted(shuffled(deck.customers, rng), key=lambda each: (seen[each.id], each.topic in focus))
    spares = {each.id: options for each in customers if (options := _options(deck, each, rng))}
    forms: dict[str, list[tuple[str, list[str]]]] = {form: [] for form in FORMS}
    for skill in shuffled(Skill, rng):
        pair = [customer for customer in spares if deck.customer[customer].skill == skill][: len(FORMS)]
        if len(pair) == len(FORMS):
            for form, customer in zip(FORMS, shuffled(pair, rng), strict=True):
                forms[form].append((customer, spares.pop(customer)))
    return CheckPaper.objects.create(
        workshop=workshop,
        frozen_content=FrozenContent.freeze(DECK_GAME, deck),
        forms=forms,
        spares=list(spares.items()),
    )


def _options(deck: Deck, customer: Customer, rng: Random) -> list[str] | None:
    """One best response, a runner-up and one of the worst. None when the key offers no such choice."""
    points = {card.id: customer.fit(card).points for card in deck.responses}
    best, *others = sorted(shuffled(points, rng), key=lambda card: -points[card])
    lesser = [card for card in others if points[card] < points[best]]
    if len(lesser) < OPTIONS - 1 or points[best] < Fit.GOOD.points or points[lesser[-1]] > Fit.WEAK.points:
        return None
    return [best, lesser[0], lesser[-1]]


def _times_seen(planned: Workshop) -> Counter[str]:
    """At how many of the site's workshops with this deck each customer came up, in a game or a check."""
    real = planned.site.workshops.on_record().filter(deck=planned.deck)
    asked = CheckItem.objects.filter(activity__workshop__in=real).exclude(card="")
    met = set(asked.order_by().values_list("activity__workshop", "customer").distinct())
    verdicts = LoggedMove.objects.filter(
        table__activity__workshop__in=real,
        table__game_key=DECK_GAME.key,
        events_json__contains=Judged.__name__,
    )
    for workshop, events in verdicts.order_by().values_list("table__activity__workshop", "events_json"):
        logged = LoggedMove(events_json=events).events(DECK_GAME)
        met |= {(workshop, event.customer) for event in logged if isinstance(event, Judged)}
    return Counter(customer for _, customer in met)
