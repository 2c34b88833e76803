from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import inspect

from games.core.contract import AnyGame
from games.registry import GAMES
from training.models import Activity, Site


class WorkshopForm(forms.Form):
    title = forms.CharField(max_length=80)
    site = forms.ModelChoiceField(Site.objects.all(), empty_label=None)
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))


class SettingsForm(forms.Form):
    """A field for each of a game's settings, with the limits that its type states."""

    settings: object

    def __init__(self, game: AnyGame, data: QueryDict | None, current: Any) -> None:
        super().__init__(data, prefix=game.key, initial=msgspec.to_builtins(current))
        self.game = game
        self.fields = {
            setting.name: _field(inspect.type_info(setting.type))
            for setting in msgspec.structs.fields(game.settings_type)
        }

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.settings = msgspec.convert(self.cleaned_data, self.game.settings_type)
        except msgspec.ValidationError as error:
            message = _("These settings do not go together: %(reason)s") % {"reason": error}
            raise forms.ValidationError(message) from error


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

    def __init__(self, data: QueryDict | None, activity: Activity | None = None) -> None:
        super().__init__(data, initial={"game": activity.game_key if activity else next(iter(GAMES))})
        saved = {activity.game_key: activity.game_settings} if activity else {}
        self.settings_forms = {
            key: SettingsForm(
                game, data if key == self["game"].value() else None, saved.get(key, game.settings_type())
            )
            for key, game in GAMES.items()
        }

    def is_valid(self) -> bool:
        return super().is_valid() and self.settings_forms[self.cleaned_data["game"]].is_valid()

    def chosen(self) -> tuple[str, object]:
        key = self.cleaned_data["game"]
        return key, self.settings_forms[key].settings
