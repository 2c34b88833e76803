"""The import's pages: what each visitor may touch, and what a preview sends back."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.builders import make_site, make_user
from training.models import Region, Site, StaffListLayout, StaffMember

pytestmark = pytest.mark.django_db
COMPANY = "/people/import/"
FILE = "Name,ID,Site,Region\nAda,1,Hull,North\nBo,2,York,North\nCy,3,Bath,South"


def upload(client, address, text):
    return client.post(address, {"file": SimpleUploadedFile("a.csv", text.encode())}).text


def hidden(page, *names):
    return {name: unescape(re.search(f'name="{name}" value="(.*?)"', page)[1]) for name in names}


def confirm(client, address, page, **answers):
    return client.post(address, hidden(page, "entries", "digest") | answers, follow=True).text


def where():
    return dict(StaffMember.objects.values_list("name", "site__name"))


def test_a_sites_own_import_takes_only_its_rows_of_the_companys_file(signed_in):
    hull = make_site("Hull")
    manager, address = signed_in("manager", hull), reverse("import_roster", args=[hull.pk])
    assert "2 for another site" in confirm(manager, address, upload(manager, address, FILE))
    assert (where(), Site.objects.count(), Region.objects.count()) == ({"Ada": "Hull"}, 1, 0)


@pytest.mark.parametrize(("called", "added"), [("York", ["Bo"]), (" ", ["Ada", "Bo", "Cy"])])
def test_a_site_says_once_what_the_file_calls_it(signed_in, called, added):
    site = make_site("Minster Hotel")
    manager, address = signed_in("manager", site), reverse("import_roster", args=[site.pk])
    page = upload(manager, address, FILE)
    assert "This file is for other sites" in page
    choices = {"header_row": 1, "column:name": 0, "column:site": 2, f"site:{site.pk}": called}
    confirm(manager, address, manager.post(address, hidden(page, "copy") | choices).text)
    assert list(where()) == added
    assert "already holds everyone" in upload(manager, address, FILE)


def test_a_limited_trainer_makes_no_site_and_touches_no_other(client):
    hull, york = make_site("Hull"), make_site("York")
    york.staff.create(name="Ada", number="1")
    york.staff.create(name="Secret Sam")
    user = make_user("trainer", hull)
    user.is_limited = True
    user.save()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    page = upload(client, COMPANY, FILE)
    assert "Secret Sam" not in page
    choices = {"header_row": 1, "column:name": 0, "column:site": 2}
    page = client.post(COMPANY, hidden(page, "copy") | choices).text
    confirm(client, COMPANY, page, **{"transfer": "same", "site-missing": "left"})
    assert [(site.name, site.region, site.staff.current().count()) for site in Site.objects.all()] == [
        ("Hull", None, 1),
        ("York", None, 2),
    ]
    assert StaffListLayout.objects.get().scope == f"user:{user.pk}"


def test_an_answer_never_reaches_someone_who_was_not_shown(signed_in):
    trainer, hull = signed_in("trainer"), make_site("Hull")
    hull.staff.create(name="Di")
    page = upload(trainer, COMPANY, FILE)
    ed = hull.staff.create(name="Ed")
    page = confirm(trainer, COMPANY, page, missing="left")
    assert "has changed since" in page
    assert StaffMember.objects.current().count() == 2
    confirm(trainer, COMPANY, page, missing="left", **{f"missing-0-{ed.pk}": "skip"})
    assert [one.name for one in hull.staff.current()] == ["Ada", "Ed"]


def test_a_preview_with_thousands_of_doubts_can_still_be_sent(signed_in):
    trainer, hull = signed_in("trainer"), make_site("Hull")
    StaffMember.objects.bulk_create(StaffMember(site=hull, name=f"Sample {n}") for n in range(1200))
    page = upload(trainer, COMPANY, FILE)
    fields = dict.fromkeys(re.findall(r'<select name="(.*?)"', page), "")
    assert "1200 marked as left" in confirm(trainer, COMPANY, page, missing="left", **fields)


@pytest.mark.parametrize("wrong", [{"header_row": "99"}, {"column:name": "99"}, {"column:name": "-1"}])
def test_a_choice_that_is_out_of_range_is_asked_again(signed_in, wrong):
    trainer = signed_in("trainer")
    sent = hidden(upload(trainer, COMPANY, FILE), "copy") | {"header_row": 1, "column:name": 0} | wrong
    assert 'class="note bad"' in trainer.post(COMPANY, sent).text


def test_a_list_with_no_sites_is_pointed_to_a_sites_own_import(signed_in):
    make_site("Leeds")
    make_site("York")
    file = SimpleUploadedFile("staff.csv", b"Name,ID\nSample Ana,1\n")
    assert "under that site’s People" in signed_in("owner").post(reverse("import_staff"), {"file": file}).text
