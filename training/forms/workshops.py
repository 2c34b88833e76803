import datetime as dt
from collections.abc import Sequence
from typing import Any, cast

import msgspec
from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import inspect

from games.core.contract import AnyGame
from games.decks.deck import Topic
from games.registry import GAMES
from training import languages
from training.forms.deck_choice import DeckField
from training.forms.periods import check_year
from training.models import Activity, Site, Workshop
from training.services.common.errors import Refused
from training.services.decks import library
from training.services.decks.workshop_deck import DeckChoice
from training.services.workshops import agendas


class WorkshopForm(forms.Form):
    title = forms.CharField(max_length=80)
    site = forms.ModelChoiceField(Site.objects.none(), empty_label=None)
    date = forms.DateField(
        validators=[check_year], widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    deck = forms.ChoiceField(required=False)
    language = forms.ChoiceField(choices=languages.choices, required=False)

    held_by: dt.date | None = None
    """The day that it ended, if it has."""

    def __init__(
        self, *args: Any, sites: QuerySet[Site] | None = None, deck: DeckChoice | None = None, **kwargs: Any
    ) -> None:
        """`sites` are those to choose from: all of them, unless it is given."""
        super().__init__(*args, **kwargs)
        sites = Site.objects.all() if sites is None else sites
        cast("forms.ModelChoiceField[Site]", self.fields["site"]).queryset = sites
        self.only_site = sites[0] if len(sites) == 1 else None
        if self.only_site:  # Its usual deck is known, so it is shown by name.
            deck = deck or DeckChoice.usual_at(self.only_site)
        self.fields["deck"] = DeckField(deck, offers_usual=not self.only_site)

    def limit_to_ended(self, day: dt.date) -> None:
        """What the room saw is history. Practice and the learning system go by the deck that was played."""
        self.held_by = day
        del self.fields["deck"], self.fields["language"]

    def clean_date(self) -> dt.date:
        date: dt.date = self.cleaned_data["date"]
        if self.held_by and date > self.held_by:
            raise forms.ValidationError(_("This workshop had ended by then. Pick the day that it was run."))
        return date

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or settings.LANGUAGE_CODE)

    def clean_deck(self) -> DeckChoice:
        site = self.cleaned_data.get("site")
        chosen: DeckChoice = self.cleaned_data["deck"] or (
            DeckChoice.usual_at(site) if site else DeckChoice()
        )
        if chosen.deck:
            try:
                library.require_playable(chosen.deck)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return chosen


class SettingsForm(forms.Form):
    """A field for each of a game's settings, with the limits that its type states."""

    settings: object

    def __init__(
        self, game: AnyGame, data: QueryDict | None, current: Any, topics: Sequence[str] = ()
    ) -> None:
        """`topics` are those of the deck, once that is known."""
        super().__init__(data, prefix=game.key, initial=msgspec.to_builtins(current))
        self.game, self.topics = game, topics
        self.fields = {
            setting.name: _field(inspect.type_info(setting.type))
            for setting in msgspec.structs.fields(game.settings_type)
            if setting.name != "focus_topics"
        }
        if game.uses_deck:
            offered = dict.fromkeys([*(topics or Topic), *current.focus_topics])
            self.fields["focus_topics"] = forms.MultipleChoiceField(
                choices=[(each, each) for each in offered], required=False
            )

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.settings = msgspec.convert(self.cleaned_data, self.game.settings_type)
        except msgspec.ValidationError as error:
            message = _("These settings do not go together: %(reason)s") % {"reason": error}
            raise forms.ValidationError(message) from error

    def step(self) -> Activity:
        return agendas.game_step(self.game.key, self.settings)


def _field(kind: inspect.Type) -> forms.Field:
    match kind:
        case inspect.BoolType():
            return forms.BooleanField(required=False)
        case inspect.IntType(ge=least, le=most):
            return forms.IntegerField(min_value=least, max_value=most)
        case inspect.EnumType(cls=options):
            return forms.ChoiceField(choices=[(o.value, o.value) for o in options])
        case inspect.VarTupleType(item_type=inspect.EnumType(cls=options)):
            return forms.MultipleChoiceField(choices=[(o.value, o.value) for o in options], required=False)
    raise TypeError(f"No form field for a setting of type {kind}")


class GameForm(forms.Form):
    """The choice of a game. The page holds every game's settings, and only the chosen one's are read."""

    game = forms.ChoiceField(choices=lambda: [(key, key) for key in GAMES])

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, initial={"game": next(iter(GAMES))})
        self.settings_forms = {
            key: SettingsForm(game, data if key == self["game"].value() else None, game.new_settings())
            for key, game in GAMES.items()
        }

    def is_valid(self) -> bool:
        return super().is_valid() and self.settings_forms[self.cleaned_data["game"]].is_valid()

    def step(self) -> Activity:
        return self.settings_forms[self.cleaned_data["game"]].step()


class AgendaForm(forms.Form):
    """A ready agenda, that of the workshop being copied, a programme's own `steps`, or a single game."""

    def __init__(
        self, data: QueryDict | None, original: Workshop | None = None, steps: Sequence[Activity] = ()
    ) -> None:
        super().__init__(data, initial={"agenda": "copy" if original or steps else "45"})
        self.original = original
        self.offers = (
            {"copy": list(original.activities.all() if original else steps)} if original or steps else {}
        )
        self.offers |= {str(minutes): steps for minutes, steps in agendas.ready().items()}
        self.minutes = {name: agendas.total_minutes(steps) for name, steps in self.offers.items()}
        self.fields["agenda"] = forms.ChoiceField(choices=[(name, name) for name in (*self.offers, "game")])
        self.game_form = GameForm(data if self["agenda"].value() == "game" else None)

    def is_valid(self) -> bool:
        return super().is_valid() and (self.cleaned_data["agenda"] != "game" or self.game_form.is_valid())

    def steps(self) -> list[Activity]:
        chosen = self.cleaned_data["agenda"]
        return [self.game_form.step()] if chosen == "game" else self.offers[chosen]


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=180)

    def step(self) -> Activity:
        return Activity(minutes=self.cleaned_data["minutes"])


def step_form(data: QueryDict | None, activity: Activity) -> SettingsForm | MinutesForm:
    """A game's minutes follow from its settings."""
    if activity.is_game:
        return SettingsForm(activity.game, data, activity.game_settings, activity.workshop.cards.topics)
    return MinutesForm(data, initial={"minutes": activity.minutes})
