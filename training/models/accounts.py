from statistics import mode

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from training.models.sites import Region, Site


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Usernames are stored in small letters, since a database may match capitals only from A to Z."""
        return self.filter(username=username).first() or self.get(username__iexact=(username or "").lower())


class User(AbstractBaseUser):
    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        TRAINER = "trainer", _("Trainer")
        MANAGER = "manager", _("Manager")

    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=80)
    email = models.EmailField(_("email"), blank=True)
    role = models.CharField(_("role"), max_length=8, choices=Role)
    sites = models.ManyToManyField(Site, verbose_name=_("sites"), blank=True, related_name="managers")
    """A manager's or a limited trainer's, so `Site.managers` holds both."""
    regions = models.ManyToManyField(Region, blank=True, related_name="+")
    is_limited = models.BooleanField(default=False)
    """For a trainer. It is stored, so that one whose last site is deleted does not get every site."""
    is_active = models.BooleanField(default=True)
    # Their company account, if they have connected one.
    oidc_issuer = models.CharField(max_length=255, blank=True)
    oidc_subject = models.CharField(max_length=255, blank=True)

    objects = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["oidc_issuer", "oidc_subject"],
                condition=~models.Q(oidc_subject=""),
                name="one_user_for_a_company_account",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def runs_workshops(self) -> bool:
        return self.role in (self.Role.OWNER, self.Role.TRAINER)

    @property
    def sees_every_site(self) -> bool:
        return self.is_owner or (self.runs_workshops and not self.is_limited)

    @property
    def manages_one_site(self) -> bool:
        """Their office is that site's pages, with nothing about the company."""
        return not self.runs_workshops and self.visible_sites().count() == 1

    def visible_sites(self) -> models.QuerySet[Site]:
        if self.sees_every_site:
            return Site.objects.all()
        if self.runs_workshops:
            return Site.objects.filter(
                models.Q(pk__in=self.sites.all()) | models.Q(region__in=self.regions.all())
            )
        return self.sites.all() if self.role == self.Role.MANAGER else Site.objects.none()

    def time_zone(self) -> str:
        """For a date that belongs to no site: the zone that most of their sites are in."""
        return mode(list(self.visible_sites().values_list("time_zone", flat=True)) or ["UTC"])


class AccountLink(models.Model):
    """A one-time link. Only its digest is kept, and using it deletes it."""

    class Purpose(models.TextChoices):
        FIRST_ACCOUNT = "first_account"
        INVITATION = "invitation"
        RESET = "reset"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=16, choices=Purpose)
    expires_at = models.DateTimeField()
    made_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="links_made")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="reset_links")
    email = models.EmailField(_("email"), blank=True)
    is_mailed = models.BooleanField(default=False)
    # What an invitation grants.
    name = models.CharField(_("name"), max_length=80, blank=True)
    role = models.CharField(_("role"), max_length=8, choices=User.Role, blank=True)
    sites = models.ManyToManyField(Site, verbose_name=_("sites"), blank=True, related_name="+")
    regions = models.ManyToManyField(Region, blank=True, related_name="+")
    is_limited = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.purpose} {self.name}"

    @property
    def needs_password(self) -> bool:
        """An owner must be able to get in without the company's provider."""
        return self.purpose == self.Purpose.FIRST_ACCOUNT or (self.user or self).role == User.Role.OWNER
