"""One-time links: for the first account, an invitation or a new password."""

import datetime as dt
import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence

from axes.utils import reset as lift_lockout
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from training.models import AccountLink, Region, Site, User
from training.services.accounts.account_changes import has_owner
from training.services.accounts.invitee_list import Invitee

Purpose = AccountLink.Purpose

LIFETIMES = {
    Purpose.FIRST_ACCOUNT: dt.timedelta(days=7),
    Purpose.INVITATION: dt.timedelta(days=7),
    Purpose.RESET: dt.timedelta(days=1),
}


class SpentLinkError(Exception):
    """The link is used, withdrawn, out of date or was never ours."""


def first_account_token() -> str:
    return _issue(AccountLink(purpose=Purpose.FIRST_ACCOUNT))


@transaction.atomic
def invitation_token(
    *,
    name: str,
    role: str,
    sites: Iterable[Site],
    made_by: User,
    email: str = "",
    is_limited: bool = False,
    regions: Iterable[Region] = (),
    token: str = "",
) -> str:
    """Withdraws an earlier invitation with the same name and address. `token` is one of `batch_tokens`."""
    if email:
        open_invitations().filter(name__iexact=name, email__iexact=email).delete()
    link = AccountLink(
        purpose=Purpose.INVITATION, name=name, email=email, role=role, is_limited=is_limited, made_by=made_by
    )
    token = _issue(link, token)
    link.sites.set(sites)
    link.regions.set(regions)
    return token


@transaction.atomic
def invite_managers(managers: Sequence[Invitee], made_by: User) -> str:
    """Returns the batch's key. All its tokens follow from that, so one cookie can hold hundreds of links."""
    key = f"{len(managers)}.{secrets.token_urlsafe(24)}"
    for manager, token in zip(managers, batch_tokens(key), strict=True):
        invitation_token(
            name=manager.name,
            email=manager.email,
            role=User.Role.MANAGER,
            sites=manager.sites,
            made_by=made_by,
            token=token,
        )
    return key


def batch_tokens(key: str) -> list[str]:
    size = re.match(r"([0-9]{1,3})\.", key)
    digests = (hmac.digest(key.encode(), b"%d" % n, "sha256") for n in range(int(size[1]) if size else 0))
    return [urlsafe_base64_encode(digest[:24]) for digest in digests]


def find_invitations(tokens: Iterable[str]) -> dict[str, AccountLink]:
    """Those that are still open, by token."""
    by_digest = {_digest(token): token for token in tokens}
    links = open_invitations().filter(digest__in=by_digest).prefetch_related("sites")
    return {by_digest[link.digest]: link for link in links}


@transaction.atomic
def reset_token(user: User, *, made_by: User | None = None) -> str:
    """Withdraws the user's earlier link, if there is one."""
    user.reset_links.all().delete()
    return _issue(AccountLink(purpose=Purpose.RESET, user=user, made_by=made_by))


def open_invitations() -> QuerySet[AccountLink]:
    return _live_links().filter(purpose=Purpose.INVITATION).order_by("expires_at", "pk")


def delete_expired() -> None:
    """An invitation holds a name and an address, and no page shows it once it has expired."""
    AccountLink.objects.filter(expires_at__lte=timezone.now()).delete()


def find_link(token: str) -> AccountLink:
    """Looking spends nothing, since chat apps open a link to preview it."""
    return find_by_digest(_digest(token))


def find_by_digest(digest: str) -> AccountLink:
    link = _live_links().filter(digest=digest).first()
    if link is None or (link.purpose == Purpose.FIRST_ACCOUNT and has_owner()):
        raise SpentLinkError
    return link


@transaction.atomic
def create_first_account(link: AccountLink, user: User, *, site_name: str, time_zone: str) -> None:
    _spend(link)
    AccountLink.objects.filter(purpose=Purpose.FIRST_ACCOUNT).delete()
    user.role = User.Role.OWNER
    user.save()
    site = Site.named(site_name) or Site(name=site_name)
    site.time_zone = time_zone
    site.save()


@transaction.atomic
def accept_invitation(link: AccountLink, user: User) -> None:
    sites, regions = list(link.sites.all()), list(link.regions.all())
    _spend(link)
    user.role, user.is_limited = link.role, link.is_limited
    user.save()
    user.sites.set(sites)
    user.regions.set(regions)


@transaction.atomic
def reset_password(link: AccountLink, user: User) -> None:
    """Saves the password that has been set on `user`. Whoever knew the old one may have connected
    a company account, so that goes too."""
    _spend(link)
    user.oidc_issuer = user.oidc_subject = ""
    user.save(update_fields=["password", "oidc_issuer", "oidc_subject"])
    lift_lockout(username=lockout_name(user.username))


def lockout_name(username: str) -> str:
    """Every spelling that signs in as one user counts towards one lockout."""
    return User.normalize_username(username.strip()).lower()


def _issue(link: AccountLink, token: str = "") -> str:
    token = token or secrets.token_urlsafe(24)
    link.digest = _digest(token)
    link.expires_at = timezone.now() + LIFETIMES[Purpose(link.purpose)]
    link.save()
    return token


def _spend(link: AccountLink) -> None:
    deleted, _ = AccountLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise SpentLinkError


def _live_links() -> QuerySet[AccountLink]:
    return AccountLink.objects.filter(expires_at__gt=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
