"""Which cards or products a game is dealt from."""

from random import Random
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.decks.contract import DeckGame
from games.decks.deck import Deck
from games.registry import DECK_GAMES
from training.models import Activity, Workshop
from training.services.common.errors import Refused
from training.services.decks.check_questions import CHECKS, questions_for
from training.services.decks.workshop_deck import deck_to_play, first_topics


def content_for(activity: Activity) -> object:
    game = activity.game
    if not isinstance(game, DeckGame):
        return game.content_in(game.builtin_content(), activity.workshop.language)
    workshop = activity.workshop
    deck = _deck_to_deal(workshop, game.key)
    if not workshop.activities.filter(kind__in=CHECKS).exists():
        return deck
    # An answer that a game has shown would pass for a gain in the closing check.
    reserved = questions_for(workshop, Random(workshop.code)).form_customers
    rest = replace(deck, customers=tuple(each for each in deck.customers if each.id not in reserved))
    if not deck.has_replies and len(rest.customers) < game.customers_needed():
        return deck
    if len(game.customers_of(rest)) < game.fewest_customers:  # The game was added after the forms were drawn.
        raise Refused(_("The checks have used too many of this deck’s customers for this game. Skip it."))
    return rest


def problem_with(activity: Activity) -> str:
    """Why a planned game could not be dealt, so that the trainer hears of it before the room does."""
    is_to_come = activity.is_game and activity.status == Activity.Status.PLANNED
    # A built-in deck suits every game.
    if is_to_come and activity.workshop.deck_id and isinstance(activity.game, DeckGame):
        try:
            _deck_to_deal(activity.workshop, activity.game_key)
        except Refused as refusal:
            return str(refusal)
    return ""


def _deck_to_deal(workshop: Workshop, game_key: str) -> Deck:
    game, deck = DECK_GAMES[game_key], deck_to_play(workshop)
    if len(game.customers_of(deck)) < game.fewest_customers:
        message = _(
            "“%(name)s” has too few cards or customers for this game. Skip the game, or use another deck."
        )
        raise Refused(message % {"name": deck.name})
    return deck


def settings_for(activity: Activity) -> Any:
    """The step's own, with the workshop's theme in front."""
    settings = activity.game_settings
    return (
        replace(settings, focus_topics=first_topics(activity.workshop))
        if activity.game.uses_deck
        else settings
    )
