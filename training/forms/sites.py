import datetime as dt
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line
from training.models import Region, Site
from training.services.decks.workshop_deck import every_deck
from training.services.privacy import erasure


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ").replace("/", " / ")) for zone in ["UTC", *places]]


def time_zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zone_choices,
        help_text=_("Dates and times are shown in this zone."),
    )


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = time_zone_field()
    default_deck = forms.ChoiceField(
        label=_("Usual deck"),
        choices=lambda: [(each.cards.id, each.cards.name) for each in every_deck()],
        required=False,
        help_text=_("The customers that its staff meet, unless a workshop picks others."),
    )

    region_name = forms.CharField(
        label=_("Region"),
        max_length=80,
        required=False,
        help_text=_("Optional. Pick one, or type a new one."),
    )

    class Meta:
        model = Site
        fields = ["name", "time_zone", "default_deck", "paper", "refresher_months"]
        help_texts = {
            "paper": _("For this site’s PDFs."),
            "refresher_months": _("Someone is due again this long after their last workshop."),
        }

    def __init__(self, *args: Any, sets_region: bool = True, **kwargs: Any) -> None:
        """One shop is never asked for a region. Nor is a limited trainer: it decides who sees the site."""
        super().__init__(*args, **kwargs)
        if sets_region and Site.objects.exclude(pk=self.instance.pk).exists():
            self.initial["region_name"] = self.instance.region.name if self.instance.region else ""
            self.regions = Region.objects.exclude(sites=None)
        else:
            del self.fields["region_name"]

    def save(self, commit: bool = True) -> Any:
        if "region_name" in self.fields and "region_name" in self.data:
            name = one_line(self.cleaned_data["region_name"])
            self.instance.region = Region.called(name) if name else None
        return super().save(commit)

    def clean_default_deck(self) -> str:
        return str(self.cleaned_data["default_deck"] or self.instance.default_deck)

    def clean_name(self) -> str:
        """Two sites that already share a name can still be edited."""
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and (other := Site.named(name)) and other != self.instance:
            raise forms.ValidationError(_("A site called “%(name)s” already exists.") % {"name": other.name})
        return name


class PrivacyForm(forms.ModelForm):  # type: ignore[type-arg]
    agreed_months = forms.IntegerField(required=False)
    """The expiry that was confirmed. Typing another asks again."""
    expiring: tuple[int, dt.date, int] | None = None
    """To be confirmed: the months, the first day that keeps its names, and the workshops before it."""

    class Meta:
        model = Site
        fields = ["team_only", "names_expire_months"]
        help_texts = {
            "team_only": _(
                "Nobody sees a person’s score or skills but that person. Plans are quoted without names. "
                "A workshop that people join while this is on stays so for good."
            ),
            "names_expire_months": _(
                "Older workshops lose their names, plans and PDFs for good, within minutes of saving. "
                "The team’s figures and the roster stay. Leave it empty to keep names."
            ),
        }

    def clean_agreed_months(self) -> None:
        site, months = self.instance, self.cleaned_data.get("names_expire_months")
        is_sooner = months and months < (site.names_expire_months or months + 1)
        if months and is_sooner and months != self.cleaned_data["agreed_months"]:
            cutoff = erasure.expiry_cutoff(site, months)
            named = site.workshops.on_record().filter(date__lt=cutoff, participants__name__gt="")
            self.expiring = months, cutoff, named.distinct().count()
            raise forms.ValidationError(_("Nothing is saved yet."))
