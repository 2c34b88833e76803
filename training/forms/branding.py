from django import forms
from django.utils.translation import gettext_lazy as _

from training.models import Branding
from training.services.branding import limits
from training.services.common.errors import Refused


class BrandingForm(forms.Form):
    name = Branding._meta.get_field("name").formfield()
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    logo = forms.FileField(
        label=_("Logo"), required=False, widget=forms.FileInput({"accept": "image/png,image/jpeg"})
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_logo(self) -> bytes | None:
        """As `changes.change` takes it."""
        upload = self.cleaned_data["logo"]
        if not upload:
            return b"" if self.cleaned_data["remove_logo"] else None
        from training.services.branding import logos

        try:
            return logos.redraw(upload.read(limits.MAX_BYTES + 1))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
