from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from training.models import Site
from training.services.roster import roster_members


class PresentForm(forms.Form):
    """Who was at a huddle."""

    others = forms.IntegerField(
        label=_("Others, not on the roster"), min_value=0, max_value=500, required=False
    )

    def __init__(self, *args: Any, site: Site, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        listed = roster_members.tick_list(site, [member.pk for member in self.initial.get("present", ())])
        self.fields["present"] = forms.ModelMultipleChoiceField(listed, required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["present"] or self.cleaned_data["others"]):
            raise forms.ValidationError(_("Say who was there, or how many."))
