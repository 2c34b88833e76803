from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from training.models.sites import Site


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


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
    is_active = models.BooleanField(default=True)

    objects = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def runs_workshops(self) -> bool:
        return self.role != self.Role.MANAGER

    def visible_sites(self) -> models.QuerySet[Site]:
        return Site.objects.all() if self.runs_workshops else self.sites.all()
