import asyncio
import re
from contextlib import suppress
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.builders import PASSWORD, make_site, make_user
from tests.racing import all_at_once
from training.live import background_tasks
from training.models import AccountLink, User
from training.services.accounts import account_changes, account_links
from training.services.common import addresses

pytestmark = pytest.mark.django_db


def shown_link(response):
    page = response.client.get(response.url, HTTP_HOST=response.wsgi_request.get_host())
    return re.search(r'id="link" value="(.+?)"', page.text)[1]


def edit(browser, user, **changes):
    data = {"name": user.name, "role": user.role, "is_active": True} | changes
    return browser.post(reverse("edit_account", args=[user.pk]), data)


def test_an_invitation_grants_what_the_owner_chose_once(signed_in, client):
    site, other, owner = make_site(), make_site("Other"), signed_in("owner")
    link = shown_link(owner.post(reverse("invite"), {"name": "Kim", "role": "manager", "sites": [site.pk]}))
    answer = {"name": "Kim", "username": "kim", "password": PASSWORD, "role": "owner", "sites": [other.pk]}

    assert site.name in client.get(link).text
    taken = User.objects.get().username.upper()
    assert "Choose another" in client.post(link, answer | {"username": taken}).text
    assert client.post(link, answer).url == "/"

    kim = User.objects.get(username="kim")
    assert (kim.role, list(kim.sites.all())) == ("manager", [site])
    assert Client().post(link, answer | {"username": "kim2"}).status_code == 410


def test_a_manager_needs_a_site(signed_in):
    response = signed_in("owner").post(reverse("invite"), {"name": "Kim", "role": "manager"})
    assert "at least one site" in response.text
    assert not AccountLink.objects.exists()


def test_a_link_made_at_localhost_holds_an_address_that_others_can_reach(signed_in, monkeypatch):
    monkeypatch.setattr(addresses, "local_addresses", lambda: ["192.0.2.7"])
    data = {"name": "Kim", "role": "trainer"}
    response = signed_in("owner").post(reverse("invite"), data, HTTP_HOST="localhost:8000")
    assert shown_link(response).startswith("http://192.0.2.7:8000/")


def test_an_invitation_can_be_withdrawn(signed_in, client):
    owner = signed_in("owner")
    link = shown_link(owner.post(reverse("invite"), {"name": "Kim", "role": "trainer"}))
    assert "Kim" in owner.get(reverse("accounts")).text
    owner.post(reverse("withdraw_invitation", args=[AccountLink.objects.get().pk]))
    assert client.get(link).status_code == 410


@pytest.mark.django_db(transaction=True)
def test_an_expired_invitation_leaves_no_name_behind(signed_in):
    owner = signed_in("owner")
    for name in "Kim", "Lee":
        owner.post(reverse("invite"), {"name": name, "role": "trainer"})
    AccountLink.objects.filter(name="Kim").update(expires_at=timezone.now())
    asyncio.run(background_tasks._expire_names())
    assert [link.name for link in AccountLink.objects.all()] == ["Lee"]


def test_a_new_reset_link_replaces_the_last(signed_in, client):
    owner, address = signed_in("owner"), reverse("make_reset_link", args=[make_user("trainer").pk])
    links = [shown_link(owner.post(address)) for _ in range(2)]
    assert [client.get(link).status_code for link in links] == [410, 200]


@pytest.mark.parametrize("change", [{"role": "trainer"}, {"is_active": False}])
def test_the_last_owner_stays(signed_in, change):
    assert "only owner" in edit(signed_in("owner"), User.objects.get(), **change).text
    assert account_changes.has_owner()


@pytest.mark.parametrize("change", [{"role": "trainer"}, {"is_active": False}])
def test_a_former_owners_links_stop_working(signed_in, change):
    leaver = make_user("owner")
    token = account_links.invitation_token(name="Me again", role="owner", sites=[], made_by=leaver)
    edit(signed_in("owner"), leaver, **change)
    with pytest.raises(account_links.SpentLinkError):
        account_links.find_link(token)


def test_changes_take_hold_on_someone_already_signed_in(signed_in):
    trainer, owner, site = signed_in("trainer"), signed_in("owner"), make_site()
    user = User.objects.get(role="trainer")
    edit(owner, user, role="manager", sites=[site.pk])
    assert trainer.get(reverse("new_site")).status_code == 403
    assert list(user.sites.all()) == [site]
    edit(owner, user, is_active=False)
    assert trainer.get("/").url == reverse("login")


def test_an_owner_gives_a_manager_an_address_for_debriefs(signed_in):
    site = make_site()
    manager = make_user("manager", site)
    form = {"name": "M", "role": "manager", "sites": site.pk, "is_active": "on", "email": "m@example.com"}
    signed_in("owner").post(reverse("edit_account", args=[manager.pk]), form)
    manager.refresh_from_db()
    assert manager.email == "m@example.com"


def test_reloading_the_link_shows_the_same_one_and_only_to_its_maker(signed_in, client):
    owner = signed_in("owner")
    made = owner.post(reverse("make_reset_link", args=[make_user("trainer").pk]))
    link = shown_link(made)
    assert shown_link(made) == link
    assert (client.get(link).status_code, AccountLink.objects.count()) == (200, 1)
    colleague = signed_in("owner")
    colleague.cookies["tableside_link"] = owner.cookies["tableside_link"].value
    assert "no longer be shown" in colleague.get(made.url, follow=True).text
    client.post(link, {"password": "anchovy umbrella"})
    assert "no longer be shown" in owner.get(made.url, follow=True).text


@pytest.mark.parametrize("shut_out_by_an_earlier_release", [False, True])
def test_letting_someone_back_in_revives_no_session(signed_in, shut_out_by_an_earlier_release):
    trainer, owner = signed_in("trainer"), signed_in("owner")
    user = User.objects.get(role="trainer")
    edit(owner, user, name="Renamed")
    assert trainer.get("/").status_code == 200
    if shut_out_by_an_earlier_release:
        User.objects.filter(pk=user.pk).update(is_active=False)
    else:
        edit(owner, user, is_active=False)
    edit(owner, user)
    assert trainer.get("/").url == reverse("login")
    assert owner.get("/").status_code == 200


@pytest.mark.parametrize("role", ["", "guest"])
def test_an_unknown_role_may_do_nothing(signed_in, role):
    site = make_site()
    browser = signed_in(role, site)
    pages = [reverse("decks"), reverse("new_workshop"), reverse("site", args=[site.pk]), "/"]
    assert [browser.get(page).status_code for page in pages] == [403, 403, 404, 200]
    assert signed_in("owner").get(reverse("accounts")).text.count("every site") == 1


def test_a_manager_whose_only_site_is_deleted_can_be_shut_out(signed_in):
    site, owner = make_site(), signed_in("owner")
    manager = make_user("manager", site)
    assert "keep their accounts: Sample manager" in owner.get(reverse("edit_site", args=[site.pk])).text
    owner.post(reverse("delete_site", args=[site.pk]))
    edit(owner, manager, is_active=False)
    assert "at least one site" in edit(owner, manager).text
    assert not User.objects.get(pk=manager.pk).is_active


@pytest.mark.django_db(transaction=True)
def test_two_owners_who_demote_each_other_leave_one():
    def demote(user):
        with suppress(account_changes.LastOwnerError):
            account_changes.change_account(user, name="A", email="", role="trainer", sites=[], is_active=True)

    owners = [make_user("owner"), make_user("owner")]
    for _ in range(10):
        User.objects.update(role="owner")
        all_at_once(*(partial(demote, user) for user in owners))
        assert User.objects.filter(role="owner").count() == 1
