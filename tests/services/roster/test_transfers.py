"""Leavers and transfers: who is still due, what goes with a person, and what each site's manager sees."""

import json

import pytest
from django.urls import reverse

from tests.builders import make_site, make_user, make_workshop, played_workshop
from tests.practice import learner_at, practise
from training.forms.huddles import PresentForm
from training.models import Learner, Region, Site, StaffMember, TeamAction
from training.scoring.coverage import coverage
from training.scoring.practice import awaiting_confirmation, practice_lately
from training.services.practice import memory
from training.services.roster import transfers
from training.services.workshops import lifecycle, paper_workshops

pytestmark = pytest.mark.django_db


def at(route, *things):
    return reverse(route, args=[thing.pk for thing in things])


@pytest.fixture
def leeds():
    return make_site("Leeds")


@pytest.fixture
def york():
    return make_site("York")


@pytest.fixture
def ana(leeds):
    return leeds.staff.create(name="Ana Ruiz", number="41")


@pytest.fixture
def attended(leeds, ana):
    workshop = played_workshop(["Ana Ruiz", "Bo", "Cy"], site=leeds)
    lifecycle.change(workshop, date=leeds.today())
    workshop.refresh_from_db()
    lifecycle.end(workshop)
    return workshop


def test_a_leaver_keeps_their_record_and_drops_out_of_every_list(signed_in, leeds, ana, attended):
    manager = signed_in("manager", leeds)
    bo = leeds.staff.create(name="Bo Lund")
    practise(learner_at(leeds, "Ana Ruiz", phone="another"))
    for member in ana, bo:
        manager.post(at("set_left", member), follow=True)
    assert coverage([leeds])[leeds.pk].total == 0
    practice = practice_lately(leeds)
    assert ([one.name for one in practice.practised], practice.not_begun) == (["Ana Ruiz"], [])
    assert not awaiting_confirmation(leeds)
    assert not PresentForm(site=leeds).fields["present"].queryset
    assert "Ana Ruiz" not in manager.get(at("roster", leeds)).text
    for query in {"leavers": ""}, {"q": "ana"}:
        assert "Ana Ruiz" in manager.get(at("roster", leeds), query).text
    assert at("workshop", attended) in manager.get(at("person", ana)).text
    assert "who has left" in manager.post(at("add_person", leeds), {"name": "Ana", "number": "41"}).text
    manager.post(at("set_left", ana), {"back": ""})
    assert [one.name for one in coverage([leeds])[leeds.pk].trained] == ["Ana Ruiz"]


def test_a_newcomer_is_not_taken_for_a_leaver(leeds, ana):
    transfers.set_left(ana, has_left=True)
    assert learner_at(leeds, "Ana").staff is None
    newcomer = leeds.staff.create(name="Ana Silva")
    assert make_workshop(["Ana"], site=leeds).attendees.get().staff == newcomer


def test_history_goes_with_a_transfer_and_each_manager_sees_their_own(signed_in, leeds, york, ana, attended):
    old, new = signed_in("manager", leeds), signed_in("trainer")
    assert old.post(at("move_person", ana), {"to_site": york.pk}).status_code == 404
    new.post(at("move_person", ana), {"to_site": york.pk})
    assert [one.name for one in coverage([york])[york.pk].trained] == ["Ana Ruiz"]
    assert old.get(at("person", ana)).status_code == 404
    page = old.get(at("workshop", attended)).text
    assert "Now at another site" in page
    assert at("person", ana) not in page
    assert (
        "moved to another site"
        in old.get(at("erase_attendee", attended, ana.attendances.get()), follow=True).text
    )
    new = signed_in("manager", york)
    page = new.get(at("person", ana)).text
    assert attended.title in page
    assert at("workshop", attended) not in page
    assert "at <bdi translate=no>Leeds" in new.get(at("certificate_page", ana)).text
    assert json.loads(new.get(at("export_person", ana)).content)["former_sites"] == ["Leeds"]


def test_a_move_onto_someone_elses_number_is_refused(signed_in, york, ana):
    york.staff.create(name="Bo Lund", number="41")
    page = signed_in("trainer").post(at("move_person", ana), {"to_site": york.pk}, follow=True).text
    assert "Bo Lund has the number 41 at York" in page
    assert york.staff.count() == 1


def test_their_own_phone_brings_their_practice_to_the_new_site(leeds, york, ana, attended):
    earlier = practise(learner_at(leeds, "Ana Ruiz"))
    transfers.move(ana, york)
    assert list(memory.rounds_of(learner_at(york, "Ana Ruiz"))) == [earlier]
    assert not memory.rounds_of(learner_at(york, "Ana Ruiz", phone="a stranger's"))


def test_mending_a_paper_workshop_keeps_those_who_have_moved(signed_in, leeds, york, ana):
    workshop = paper_workshops.record(leeds, make_user("trainer"), "Cards", leeds.today(), [ana])
    transfers.move(ana, york)
    trainer = signed_in("trainer")
    assert "Ana Ruiz" in trainer.get(at("paper_attendance", workshop)).text
    trainer.post(at("paper_attendance", workshop), {"title": "New", "date": leeds.today(), "present": ana.pk})
    assert ana.attendances.get().workshop.title == "New"


def test_erasing_reaches_a_former_site(signed_in, leeds, york, ana, attended):
    missed = make_workshop(["Di"], site=leeds)
    action = TeamAction.objects.create(workshop=missed, text="Ask Ana Ruiz", due=leeds.today())
    Learner.objects.create(site=leeds, name="Ana Ruiz", device="unlinked")
    transfers.move(ana, york)
    signed_in("manager", york).post(at("erase_person", ana))
    action.refresh_from_db()
    assert action.text == "Ask …"
    assert not Learner.objects.exclude(name="")
    assert not attended.participants.filter(name="Ana Ruiz")


def test_a_merge_across_sites_names_both_and_keeps_the_history(signed_in, leeds, york, ana, attended):
    again = york.staff.create(name="Ana M Ruiz")
    transfers.set_left(ana, has_left=True)
    assert (
        signed_in("manager", york).post(at("merge_person", again), {"staff_elsewhere": ana.pk}).status_code
        == 404
    )
    trainer = signed_in("trainer")
    assert "Merge Ana Ruiz (41) into Ana M Ruiz?" in trainer.get(at("merge_person", again), {"q": "ana"}).text
    trainer.post(at("merge_person", again), {"staff_elsewhere": ana.pk})
    kept = StaffMember.objects.get()
    assert (kept.number, kept.left_on, kept.every_site()) == ("41", None, [york, leeds])
    assert kept.attendances.get().workshop == attended


def test_a_region_is_asked_for_only_among_several_sites(signed_in, leeds):
    trainer = signed_in("trainer")
    assert "Region" not in trainer.get(at("edit_site", leeds)).text
    fields = {"time_zone": "UTC", "paper": "A4", "refresher_months": 6}
    trainer.post(reverse("new_site"), fields | {"name": "York", "region_name": "North"})
    trainer.post(at("edit_site", leeds), fields | {"name": "Leeds", "region_name": " north"})
    assert Region.objects.get().sites.count() == 2
    trainer.post(at("edit_site", leeds), fields | {"name": "Leeds", "region_name": ""})
    assert Site.objects.get(region=None) == leeds


@pytest.mark.parametrize("choice", ["nobody", "new"])
def test_the_old_site_cannot_take_a_workshop_off_their_record(signed_in, leeds, york, ana, attended, choice):
    address = at("link_attendee", attended, ana.attendances.get())
    transfers.move(ana, york)
    assert "not yours" in signed_in("manager", leeds).post(address, {"staff": choice}, follow=True).text
    assert ana.attendances.count() == 1
    signed_in("owner").post(address, {"staff": "nobody"})
    assert ana.attendances.count() == 0


def test_a_merge_never_takes_someone_back_to_the_site_that_they_left(signed_in, york, ana, attended):
    transfers.set_left(ana, has_left=True)
    owner, retyped = signed_in("owner"), york.staff.create(name=ana.name)
    refused = owner.post(at("merge_person", ana), {"staff_elsewhere": retyped.pk}, follow=True)
    assert "now works at York" in refused.text
    owner.post(at("merge_person", retyped), {"staff_elsewhere": ana.pk})
    merged = StaffMember.objects.get(name=ana.name)
    assert (merged.site, merged.left_on, merged.attendances.get().workshop) == (york, None, attended)
