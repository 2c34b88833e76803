"""One list from which a deck and its theme are picked together."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from training.services.decks.workshop_deck import DeckChoice, every_deck


def value_of(choice: DeckChoice) -> str:
    deck = str(choice.deck.pk) if choice.deck else choice.builtin_deck
    return f"{deck}/{choice.theme}" if choice.theme else deck


class DeckField(forms.TypedChoiceField):
    """Its value is a `DeckChoice`, or None for the site's usual deck."""

    def __init__(self, current: DeckChoice | None = None, *, offers_usual: bool = True) -> None:
        self.by_value: dict[str, DeckChoice] = {}
        groups = []
        for each in every_deck():
            cards = each.cards
            # A theme that has gone from its deck stays with a workshop that has it.
            kept = [current.theme] if current and replace(current, theme="") == each else []
            choices = [replace(each, theme=theme) for theme in ["", *cards.themes, *kept]]
            themed = {value_of(choice): choice for choice in choices}
            self.by_value |= themed
            labels = [
                (value, f"{cards.name}: {choice.theme or _('a mix')}") for value, choice in themed.items()
            ]
            groups.append((cards.name, labels))
        super().__init__(
            choices=[("", _("The site’s usual deck")), *groups] if offers_usual else groups,
            coerce=self.by_value.__getitem__,
            empty_value=None,
            required=False,
            initial=current and value_of(current),
        )
