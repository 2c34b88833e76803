"""Invitations by mail and in bulk. The mail goes through a real SMTP server on loopback."""

import email
import email.policy
import html
import re
import socket

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from django.urls import reverse

from tests.builders import AWKWARD_NAMES, PASSWORD, make_limited_trainer, make_site, make_user
from tests.views.test_accounts import shown_link
from training.models import AccountLink, Region, Site, User
from training.services.accounts import invitation_mail, invitee_list

pytestmark = pytest.mark.django_db


class Inbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def closed_mail_port(settings):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = reserved.getsockname()
        settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        yield reserved


@pytest.fixture
def inbox(closed_mail_port, settings):
    closed_mail_port.close()
    server = Controller(Inbox(), settings.EMAIL_HOST, settings.EMAIL_PORT, ready_timeout=60)
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def owner(signed_in):
    for name in ("Leeds", "York", "Bath, Spa"):
        make_site(name)
    return signed_in("owner")


def paste(owner, *lines):
    return owner.post(reverse("invite_managers"), {"managers": "\r\n".join(lines)}, follow=True)


def listed(page):
    rows = re.search(r'<textarea id="links".*?>(.*?)</textarea>', page.text, re.DOTALL)
    return [row.split("\t") for row in html.unescape(rows[1]).splitlines()] if rows else []


def link_in(mail):
    return re.search(r"http\S+", mail.get_content())[0]


def accept(link, username):
    assert Client().post(link, {"name": "Sample", "username": username, "password": PASSWORD}).url == "/"
    return User.objects.get(username=username)


def test_one_invitation_is_mailed_and_its_address_becomes_the_accounts(owner, inbox):
    made = owner.post(reverse("invite"), {"name": "Kim & co", "email": "kim@example.com", "role": "trainer"})
    [mail] = inbox
    assert (mail["To"], link_in(mail)) == ("kim@example.com", shown_link(made))
    assert "Hello Kim & co," in mail.get_content()
    assert "has been mailed" in owner.get(made.url).text
    assert accept(link_in(mail), "kim").email == "kim@example.com"


@pytest.mark.parametrize("field", ["email", "username"])
def test_an_address_that_has_an_account_is_not_invited_again(owner, field):
    User.objects.filter(pk=make_user("manager").pk).update(**{field: "Kim@example.com"})
    page = owner.post(reverse("invite"), {"name": "Kim", "email": "kim@Example.com", "role": "trainer"}).text
    assert "That address has an account" in page
    assert 'value="kim@Example.com"' in page
    assert not AccountLink.objects.exists()


def test_one_form_mails_53_managers_each_their_own_site(owner, inbox):
    page = paste(owner, *(f"M{n}\tm{n}@example.com\t{make_site(f'Hotel {n}')}" for n in range(53)))
    assert "53 mailed" in page.text
    assert listed(page) == []
    for mail in inbox:
        number = re.search(r"\d+", mail["To"])[0]
        assert accept(link_in(mail), f"m{number}").sites.get().name == f"Hotel {number}"
    assert User.objects.filter(role="manager").count() == 53


def test_with_no_mail_the_links_are_listed_again_on_reload_and_only_for_their_maker(owner, signed_in):
    page = paste(owner, *(f"{name},,Leeds" for name in AWKWARD_NAMES))
    address = page.request["PATH_INFO"]
    assert [name for name, _, _ in listed(page)] == AWKWARD_NAMES
    assert listed(owner.get(address)) == listed(page)
    assert accept(listed(page)[0][2], "first").role == "manager"
    assert listed(owner.get(address)) == listed(page)[1:]

    colleague = signed_in("owner")
    for cookie in (owner.cookies["tableside_link"].value, "", "9" * 5000 + ".x"):
        colleague.cookies["tableside_link"] = cookie
        assert "no longer be shown" in colleague.get(address, follow=True).text


def test_whoever_could_not_be_mailed_is_listed(owner, inbox):
    page = paste(owner, "A, gone@example.com, York", "B, b@example.com, York", "C, , York")
    assert "address was refused" in page.text
    assert [name for name, _, _ in listed(page)] == ["A", "C"]
    assert [mail["To"] for mail in inbox] == ["b@example.com"]


def test_a_mail_server_that_is_down_loses_no_link(owner, closed_mail_port):
    page = paste(owner, "A, a@example.com, York", "B, b@example.com, York")
    assert "could not be reached" in page.text
    assert len(listed(page)) == 2


def test_when_time_is_up_the_rest_are_listed(owner, inbox, monkeypatch):
    monkeypatch.setattr(invitation_mail, "PATIENCE_SECONDS", 0)
    page = paste(owner, "A, a@example.com, York")
    assert "too slow" in page.text
    assert (len(listed(page)), inbox) == (1, [])


def test_inviting_again_replaces_the_link(owner, client):
    links = [
        listed(paste(owner, f"Kim, {address}, York"))[0][2] for address in ("k@example.com", "K@example.com")
    ]
    assert [client.get(link).status_code for link in links] == [410, 200]


@pytest.mark.parametrize(
    ("text", "name", "sites"),
    [
        ("Name\tE-mail\tSite\n\nRuiz, Ana\ta@example.com\t leeds \t\n\t\t", "Ruiz, Ana", {"Leeds"}),
        ("Ruiz, Ana, a@example.com, Bath, Spa", "Ruiz, Ana", {"Bath, Spa"}),
        ('Ana, a@example.com, "Bath, Spa", York', "Ana", {"Bath, Spa", "York"}),
        ("Ana;a@example.com;York\nANA;A@example.com;Leeds", "Ana", {"York", "Leeds"}),
    ],
)
def test_ways_to_write_one_manager(owner, text, name, sites):
    [manager], problems = invitee_list.read(text)
    assert (manager.name, manager.email, problems) == (name, "a@example.com", [])
    assert {site.name for site in manager.sites} == sites


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Kim, k@example.com, Leads", "Is it “Leeds”?"),
        ("Kim, k@example.com", "Add their site"),
        ("Kim, York", "“York” is not an email address"),
        ("Kim, k@example, York", "is not an email address"),
        ("k@example.com, Kim, York", "in that order"),
        ("Kim 100%", "in that order"),
        ("K" * 81 + ", k@example.com, York", "at most 80"),
        ("Kim, A@example.com, York", "Ana has the same address"),
        ("Kim, Taken@example.com, York", "has an account"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_made_or_lost(owner, line, problem):
    User.objects.filter(pk=make_user("manager").pk).update(email="taken@example.com")
    page = paste(owner, "Ana, a@example.com, York", "", line).text
    assert re.search(f"Line 3, .*{re.escape(problem)}", page)
    assert f"Ana, a@example.com, York\r\n\r\n{line}</textarea>" in page
    assert not AccountLink.objects.exists()


def test_the_longest_list_works_and_a_longer_is_refused(owner):
    lines = [f"M{n}, , York" for n in range(invitee_list.MAX_LINES)]
    assert "from 1 to 500" in paste(owner, *lines, "One more, , York").text
    assert len({link for _, _, link in listed(paste(owner, *lines))}) == invitee_list.MAX_LINES


def test_last_weeks_list_pasted_again_invites_only_those_with_no_account_yet(owner):
    lines = "Ana, A@example.com, York", "Bo, b@example.com, Leeds"
    accept(listed(paste(owner, *lines))[0][2], "ana")
    [(name, _, link)] = listed(paste(owner, *lines))
    assert name == "Bo"
    assert re.search(r'name="username" value="b@example.com"', Client().get(link).text)
    accept(link, "bo")
    assert "has their account already" in paste(owner, *lines).text
    assert "has an account" in paste(owner, "Ana, a@example.com, York, Leeds").text


def test_the_overview_does_not_ask_for_a_manager_who_is_invited(owner):
    paste(owner, "Ana, a@example.com, York", "Bo, b@example.com, Leeds")
    page = owner.get(reverse("sites")).text
    assert (page.count("Manager invited"), page.count("Invite its manager")) == (2, 1)


def test_a_region_with_no_site_is_offered_only_while_a_trainer_has_it(owner):
    Site.objects.filter(name="York").update(region=Region.called("North"))
    Region.called("Nroth")
    make_limited_trainer(regions=[Region.called("Coast")])
    page = owner.get(reverse("invite")).text
    assert [name in page for name in ("North", "Nroth", "Coast")] == [True, False, True]
    assert "Nroth" not in owner.get(reverse("new_site")).text
