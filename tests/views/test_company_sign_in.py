"""Company sign-in, against a real provider. tests/journeys does it in a browser."""

import html
import re
import socket
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.test import Client
from django.urls import reverse

from tests.builders import PASSWORD, make_site, make_user
from tests.provider import providing, register
from training.models import AccountLink, User
from training.services.accounts import account_links, provider

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore::DeprecationWarning")]


@pytest.fixture(scope="module")
def issuer():
    with providing() as running:
        yield running


@pytest.fixture(autouse=True)
def company(issuer, settings):
    use(settings, issuer)


def use(settings, issuer):
    for name, value in register(issuer, "http://testserver").items():
        setattr(settings, name, value)


def leave(browser, route="company_sign_in", **form):
    return browser.post(reverse(route), form)["Refresh"].removeprefix("0; url=")


def authorize(address, subject, **form):
    """Where the provider sends the browser back to."""
    answer = requests.post(address, {"sub": subject, **form}, allow_redirects=False, timeout=60)
    return answer.headers["Location"]


def sign_in(subject, browser=None, **form):
    browser = browser or Client()
    return browser.get(authorize(leave(browser, **form), subject))


def who(response):
    return User.objects.filter(pk=response.client.session.get("_auth_user_id")).first()


def invite(role="manager", email="kim@example.com"):
    return account_links.invitation_token(
        name="Kim", email=email, role=role, sites=[make_site()], made_by=make_user("owner")
    )


@pytest.fixture
def kim():
    return who(sign_in("kim-1", token=invite()))


def test_an_invitation_ties_the_account_to_issuer_and_subject(kim, issuer):
    assert (kim.oidc_issuer, kim.oidc_subject) == (issuer, "kim-1")
    assert (kim.username, kim.role, kim.sites.get()) == ("kim@example.com", "manager", make_site())
    assert not kim.has_usable_password()
    assert not AccountLink.objects.exists()
    assert who(sign_in("kim-1")) == kim


@pytest.mark.parametrize("verified", [True, False])
def test_an_email_claim_opens_neither_an_account_nor_an_invitation(kim, issuer, verified):
    invite(email="new@example.com")
    for address in (kim.email, "new@example.com"):
        claims = {"email": address, "email_verified": verified, "preferred_username": address}
        requests.put(f"{issuer}/users/stranger", json=claims, timeout=60).raise_for_status()
        response = sign_in("stranger")
        assert "open the link in your invitation" in response.text
        assert who(response) is None


def test_the_same_subject_at_another_provider_is_a_stranger(kim, settings):
    with providing() as other:
        use(settings, other)
        assert "not connected" in sign_in("kim-1").text


def test_a_disabled_account_stays_out_even_with_a_new_invitation(kim):
    User.objects.filter(pk=kim.pk).update(is_active=False)
    responses = [sign_in("kim-1"), sign_in("kim-1", token=invite())]
    assert "has been shut" in responses[0].text
    assert "belongs to another" in responses[1].text
    assert [who(each) for each in responses] == [None, None]
    assert (AccountLink.objects.count(), User.objects.filter(role="manager").count()) == (1, 1)


def test_two_people_with_one_address_get_a_username_each(kim):
    assert who(sign_in("kim-2", token=invite())).username == "kim@example.com-2"


def test_an_invitation_withdrawn_on_the_way_lets_nobody_in(client):
    back = authorize(leave(client, token=invite()), "kim-1")
    AccountLink.objects.all().delete()
    assert client.get(back).status_code == 410


def test_an_owner_has_to_choose_a_password(client):
    for token in (invite("owner"), account_links.reset_token(make_user("owner"))):
        assert "company account" not in client.get(reverse("account_link", args=[token])).text
        assert "needs a password" in sign_in("boss", token=token).text


def test_with_the_provider_down_an_owners_password_works(client, settings, caplog):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.OIDC_ISSUER = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        assert "not working just now" in client.post(reverse("company_sign_in")).text
        form = {"username": make_user("owner").username, "password": PASSWORD}
        assert who(client.post(reverse("login"), form)).is_owner
    assert "Company sign-in failed" in caplog.text


def test_an_existing_account_connects_with_its_password(signed_in, client):
    browser, page = signed_in("owner"), reverse("company_account")
    assert client.get(page).url.startswith(reverse("login"))
    assert "not your current password" in browser.post(page, {"password": "wrong"}).text
    owner = who(sign_in("boss", browser, route="company_account", password=PASSWORD))
    assert who(sign_in("boss")) == owner
    assert owner.check_password(PASSWORD)
    assert (
        "belongs to another"
        in sign_in("boss", signed_in("trainer"), route="company_account", password=PASSWORD).text
    )


def test_nobody_connects_after_being_shut_out(signed_in):
    browser = signed_in("trainer")
    back = authorize(leave(browser, "company_account", password=PASSWORD), "late")
    User.objects.update(is_active=False)
    assert browser.get(back).status_code == 403
    assert User.objects.get().oidc_subject == ""


def test_a_reset_link_replaces_every_earlier_way_in(kim, client):
    earlier = sign_in("kim-1").client
    assert who(sign_in("kim-2", token=account_links.reset_token(kim))) == kim
    assert earlier.get("/").url == reverse("login")
    assert who(sign_in("kim-1")) is None
    client.post(reverse("account_link", args=[account_links.reset_token(kim)]), {"password": PASSWORD})
    assert who(sign_in("kim-2")) is None


def test_a_return_works_once_and_only_in_the_browser_that_left(kim, client):
    back = authorize(leave(client), "kim-1")
    assert "another browser" in Client().get(back).text
    assert who(client.get(back)) == kim
    client.logout()
    assert who(client.get(back)) is None


def test_two_tabs_each_keep_their_own_errand(kim, client):
    first, _second = leave(client, next="/sites/"), leave(client, token=invite(email="b@example.com"))
    assert client.get(authorize(first, "kim-1")).url == "/sites/"
    assert AccountLink.objects.count() == 1


def test_a_token_for_another_attempt_is_refused(kim, client, caplog):
    address = leave(client)
    nonce = dict(parse_qsl(urlsplit(address).query))["nonce"]
    assert who(client.get(authorize(address.replace(nonce, "another"), "kim-1"))) is None
    assert "nonce" in caplog.text


def test_a_well_signed_token_of_another_issuer_is_refused(kim, issuer, caplog):
    """The provider names itself after the host that it is asked at, as one with many tenants does."""
    provider._client().server_metadata["token_endpoint"] = (
        f"{issuer.replace('localhost', '127.0.0.1')}/oauth2/token"
    )
    assert who(sign_in("kim-2", token=invite())) is None
    assert "'iss'" in caplog.text


def test_a_provider_that_sends_no_id_token_is_refused(kim, client, caplog):
    address = leave(client).replace("scope=openid+", "scope=")
    assert who(client.get(authorize(address, "kim-1"))) is None
    assert "named nobody" in caplog.text


def test_a_wrong_secret_is_logged_and_not_repeated(settings, caplog):
    settings.OIDC_CLIENT_SECRET = "mistyped"
    assert "not working just now" in sign_in("kim-1").text
    assert "invalid_client" in caplog.text
    assert "mistyped" not in caplog.text


def test_cancelling_keeps_the_invitation(client):
    assert "cancelled" in client.get(authorize(leave(client, token=invite()), "", action="deny")).text
    assert AccountLink.objects.exists()


@pytest.mark.parametrize("wanted", ["https://elsewhere.example/", "//elsewhere.example", "nowhere", "a/b"])
def test_it_leads_only_to_our_own_pages(kim, wanted):
    assert sign_in("kim-1", next=wanted).url == "/"


def test_a_form_sent_after_a_sign_in_ended_is_offered_again(kim, client):
    page = client.post(reverse("add_person", args=[make_site().pk]), {"name": "Typed with care"}).text
    held = html.unescape(re.search(r'name="held" value="(.+?)"', page)[1])
    assert "Typed with care" in sign_in("kim-1", client, held=held).text
