"""Which deck a workshop plays, and which of its topics come first."""

from dataclasses import dataclass
from typing import Any

from games.decks.deck import BUILT_IN, DEFAULT_DECK, Deck, builtin_deck
from games.registry import DECK_GAMES
from training.models import Activity, OwnDeck, Site, Workshop
from training.services.decks import library


@dataclass(frozen=True)
class DeckChoice:
    """The fields of a workshop that say whose customers it meets."""

    deck: OwnDeck | None = None
    builtin_deck: str = DEFAULT_DECK
    theme: str = ""

    @classmethod
    def of(cls, workshop: Workshop) -> "DeckChoice":
        return cls(workshop.deck, workshop.builtin_deck, workshop.theme)

    @classmethod
    def usual_at(cls, site: Site) -> "DeckChoice":
        if site.default_deck in BUILT_IN:
            return cls(builtin_deck=site.default_deck)
        return cls(OwnDeck.objects.filter(key=site.default_deck).first())

    @property
    def cards(self) -> Deck:
        return self.deck.cards if self.deck else builtin_deck(self.builtin_deck)

    @property
    def fields(self) -> dict[str, Any]:
        topics = list(self.cards.themes.get(self.theme, ()))
        return {
            "deck": self.deck,
            "builtin_deck": self.builtin_deck,
            "theme": self.theme,
            "theme_topics": topics,
        }


def every_deck() -> list[DeckChoice]:
    return [*(DeckChoice(builtin_deck=key) for key in BUILT_IN), *map(DeckChoice, OwnDeck.objects.all())]


def adopt_first_deck(site: Site, chosen: DeckChoice) -> None:
    """The first site is never asked for its usual deck, so it takes that of its first workshop."""
    if Site.objects.count() == 1 and site.default_deck == DEFAULT_DECK and not site.workshops.exists():
        Site.objects.filter(pk=site.pk).update(default_deck=chosen.cards.id)


def deck_for(workshop: Workshop) -> Deck:
    return workshop.cards


def deck_to_play(workshop: Workshop) -> Deck:
    """An own deck may have been edited since the workshop picked it."""
    if workshop.deck:
        library.require_playable(workshop.deck)
    return deck_for(workshop)


def first_topics(workshop: Workshop) -> tuple[str, ...]:
    """Those of its theme, and any that a game's settings add."""
    games = workshop.activities.filter(kind=Activity.Kind.GAME, game_key__in=DECK_GAMES)
    focus = (topic for game in games for topic in game.game_settings.focus_topics)
    return tuple(dict.fromkeys([*workshop.theme_topics, *focus]))
