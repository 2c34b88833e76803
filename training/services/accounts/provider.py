"""The company's OpenID Connect provider. Authlib checks the state, signature, issuer, audience and nonce."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from training.services.common.errors import Refused

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Identity:
    """No email address: a provider may not have checked it, and it can pass to someone else."""

    issuer: str
    subject: str


def begin(request: HttpRequest, errand: dict[str, Any]) -> str:
    """Returns the provider's address to go to. `errand` waits in the session for this attempt's return."""
    client, back = _client(), request.build_absolute_uri(reverse("company_return"))
    with _refusing_on_failure():
        # A shop's computer is shared, and may be signed in at the provider as someone else.
        attempt = client.create_authorization_url(back, prompt="select_account")
    client.save_authorize_data(request, redirect_uri=back, errand=errand, **attempt)
    return str(attempt["url"])


def finish(request: HttpRequest) -> tuple[Identity, dict[str, Any]]:
    """Who came back, and the errand that they left with."""
    from authlib.common.errors import AuthlibBaseError

    client = _client()
    if request.GET.get("error") == "access_denied":
        raise Refused(_("The sign-in was cancelled, or your company does not allow it."))
    attempt = client.framework.get_state_data(request.session, request.GET.get("state"))
    if not attempt:
        raise Refused(_("That sign-in is out of date, or began in another browser. Start again."))
    with _refusing_on_failure():
        claims = client.authorize_access_token(request, claims_options=_expected_claims()).get("userinfo")
        if not (claims and claims["sub"]):
            raise AuthlibBaseError("no_id_token", "The provider named nobody.")
    return Identity(claims["iss"], claims["sub"]), attempt["errand"]


def _expected_claims() -> dict[str, Any]:
    """Given any of these, Authlib no longer checks the issuer by itself."""
    issuer = settings.OIDC_ISSUER.rstrip("/")
    return {
        "iss": {"essential": True, "values": [issuer, f"{issuer}/"]},
        "aud": {"essential": True, "values": [settings.OIDC_CLIENT_ID]},
    }


@contextmanager
def _refusing_on_failure() -> Iterator[None]:
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError
    from requests import RequestException

    try:
        yield
    except (AuthlibBaseError, JoseError, RequestException) as error:
        logger.warning("Company sign-in failed: %r", str(error))
        raise Refused(
            _(
                "Your company’s sign-in is not working just now. Try again, or ask an owner: "
                "Tableside’s log says why."
            )
        ) from error


def _client() -> Any:
    return _client_for(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)


@cache
def _client_for(issuer: str, client_id: str, secret: str) -> Any:
    """It keeps the provider's addresses and keys, and fetches them only when someone signs in."""
    # Imported late, so that a laptop with no company sign-in never loads it, or cryptography's native code.
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "company",
        client_id=client_id,
        client_secret=secret,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        # Google asks for a second scope beside openid.
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": PATIENCE_SECONDS,
        },
    )
