from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from training.forms.sites import time_zone_field
from training.models import Region, Site, User
from training.services.accounts import invitee_list


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters. A few unrelated words work well."),
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class ChangePasswordForm(NewPasswordForm):
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your current password. Type it again."))


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your Tableside password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your current password. Type it again."))


class NewAccountForm(NewPasswordForm):
    name = forms.CharField(
        label=_("Your name"), max_length=80, widget=forms.TextInput({"autocomplete": "name"})
    )
    username = UsernameField(
        label=_("Username"),
        max_length=150,
        help_text=_("You sign in with this. An email address is fine."),
        validators=[UnicodeUsernameValidator(message=_("Use letters, digits and @ . + - _ with no spaces."))],
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("Someone has that username. Choose another."))
        return username

    def unsaved_user(self) -> User:
        user = User(username=self.cleaned_data["username"], name=self.cleaned_data["name"])
        user.set_password(self.cleaned_data["password"])
        return user


class ManagerAccountForm(NewAccountForm):
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_("Optional. With a mail server set, you get a link when a debrief is ready."),
    )

    def unsaved_user(self) -> User:
        user = super().unsaved_user()
        user.email = self.cleaned_data["email"]
        return user


class FirstAccountForm(NewAccountForm):
    site_name = forms.CharField(
        label=_("Your first site"), max_length=80, help_text=_("A shop or warehouse. You can add more later.")
    )
    time_zone = time_zone_field()


class AccessForm(forms.Form):
    """Who someone is and what they may see, for an invitation."""

    name = forms.CharField(label=_("Name"), max_length=80)
    role = forms.ChoiceField(label=_("Role"), choices=User.Role.choices, initial=User.Role.MANAGER)
    sites = forms.ModelMultipleChoiceField(Site.objects.all(), label=_("Their sites"), required=False)
    is_limited = forms.BooleanField(label=_("Only at some sites"), required=False)
    regions = forms.ModelMultipleChoiceField(
        # Nothing deletes a region, so one that was misspelt or renamed would be offered for ever.
        Region.objects.filter(
            Q(pk__in=Site.objects.values("region")) | Q(pk__in=User.objects.values("regions"))
        ),
        label=_("Their regions"),
        required=False,
        help_text=_("A region includes the sites that join it later."),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        is_manager = data.get("role") == User.Role.MANAGER
        data["is_limited"] = data["is_limited"] and data.get("role") == User.Role.TRAINER
        if not data["is_limited"]:
            data["regions"] = []
        if not (is_manager or data["is_limited"]):
            data["sites"] = []
        elif not (data.get("sites") or data.get("regions")) and data.get("is_active", True):
            self.add_error("sites", _("Tick at least one site, or they will see nothing."))


class InvitationForm(AccessForm):
    email = forms.EmailField(label=_("Email"), required=False, max_length=254)

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email.lower() in invitee_list.addresses_with_accounts():
            raise forms.ValidationError(_("That address has an account. Edit it under Accounts instead."))
        return email


class ManagerListForm(forms.Form):
    managers = forms.CharField(
        label=_("One to a line: name, email, site"),
        max_length=100_000,
        strip=False,
        help_text=_(
            "Paste the three columns from a spreadsheet, or type commas. More sites can follow the first."
        ),
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "wrap": "off"}),
    )

    def clean_managers(self) -> list[invitee_list.Invitee]:
        managers, problems = invitee_list.read(self.cleaned_data["managers"])
        if problems:
            self.add_error(None, _("Nobody is invited yet. Mend the list and send it again."))
            raise forms.ValidationError(problems)
        return managers


class AccountForm(AccessForm):
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        help_text=_("Optional. With a mail server set, a manager gets a link when a debrief is ready."),
    )
    is_active = forms.BooleanField(
        label=_("Can sign in"),
        required=False,
        help_text=_("Untick this when someone leaves. Their workshops and reports stay."),
    )
