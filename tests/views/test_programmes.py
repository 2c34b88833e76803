import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.decks.deck import BUILT_IN, builtin_deck
from tests.builders import cookie_of, make_limited_trainer, make_site, make_workshop
from tests.programmes import form, hold, in_days, make_company, plan
from training.models import OwnDeck, Programme, Site, User, Workshop
from training.services.decks import library
from training.services.programmes import plans
from training.services.room import joining
from training.services.workshops import agendas, lifecycle, planning

pytestmark = pytest.mark.django_db


@pytest.fixture
def sites():
    return make_company()


@pytest.fixture
def owner(signed_in, sites):
    return signed_in("owner")


def where(programme):
    return sorted(programme.workshops.values_list("site__name", flat=True))


def edit(browser, programme, **fields):
    return browser.post(
        reverse("edit_programme", args=[programme.pk]), form(agenda="copy") | fields, follow=True
    )


def pick(browser, workshop, day):
    return browser.post(reverse("pick_day", args=[workshop.pk]), {"day": day}, follow=True).text


def test_one_form_plans_every_site_a_region_or_those_ticked(owner, sites):
    quay, _dock, arcade = sites
    assert where(plan(owner)) == ["Arcade", "Dock", "Quay"]
    assert where(plan(owner, scope="region", region=quay.region_id)) == ["Dock", "Quay"]
    assert where(plan(owner, scope="ticked", sites=[arcade.pk], region=quay.region_id)) == ["Arcade"]


def test_each_workshop_is_what_the_single_form_would_have_made(owner, sites):
    theme = next(iter(builtin_deck().themes))
    chosen = {"deck": f"restaurant/{theme}", "language": "es", "agenda": "90"}
    planned = plan(owner, **chosen).workshops.get(site=sites[0])
    owner.post(reverse("new_workshop"), form(site=sites[0].pk, date=in_days(30), **chosen))

    def facts(each):
        steps = list(each.activities.values_list("position", *plans.STEP_FIELDS))
        return each.title, each.date, each.language, each.builtin_deck, each.theme, each.theme_topics, steps

    assert facts(planned) == facts(Workshop.objects.get(programme=None))
    assert planned.theme == theme


def test_with_no_deck_chosen_each_site_plays_its_usual_one(owner, sites):
    other = list(BUILT_IN)[-1]
    Site.objects.filter(name="Dock").update(default_deck=other)
    decks = dict(plan(owner).workshops.values_list("site__name", "builtin_deck"))
    assert decks == {"Quay": "restaurant", "Dock": other, "Arcade": "restaurant"}


def test_planning_asks_no_more_of_the_database_for_more_sites(owner):
    def queries(title):
        with CaptureQueriesContext(connection) as made:
            plan(owner, title=title)
        return len(made)

    few = queries("Few")
    for number in range(10):
        make_site(f"Sample {number}")
    assert queries("Many") == few


@pytest.mark.parametrize("agenda", ["45", "90"])
def test_a_form_sent_twice_plans_once(owner, agenda):
    assert plan(owner, agenda=agenda) == plan(owner, agenda=agenda)
    assert Workshop.objects.count() == 3


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"due": "2020-01-01"}, "That day has passed"),
        ({"scope": "region"}, "Pick a region"),
        ({"scope": "ticked"}, "Tick at least one site"),
        ({"scope": "ticked", "sites": [999]}, "Select a valid choice"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(owner, fields, says):
    page = owner.post(reverse("new_programme"), form(**fields)).text
    assert says in page
    assert "Sample spring" in page
    assert not Workshop.objects.exists()


def test_a_manager_picks_the_day_from_today(owner, signed_in, sites):
    workshop, manager = plan(owner).workshops.get(site=sites[0]), signed_in("manager", sites[0])
    assert "Pick a day for" in manager.get("/", follow=True).text
    assert "That day has passed" in pick(manager, workshop, in_days(-1))
    assert "Enter a valid date" in pick(manager, workshop, "soon")
    assert "After the date" in pick(manager, workshop, in_days(31))
    assert "Next workshop:" in pick(manager, workshop, in_days(3))
    hold(workshop)
    assert "This workshop has ended" in pick(manager, workshop, in_days(4))
    assert "in no programme" in pick(manager, make_workshop(0, site=sites[0]), in_days(4))


def test_a_manager_of_one_site_is_told_the_programme_but_not_led_to_the_companys_pages(
    owner, signed_in, sites
):
    programme = plan(owner)
    address = reverse("workshop", args=[programme.workshops.get(site=sites[0]).pk])
    link, manager = f'href="{reverse("programme", args=[programme.pk])}"', signed_in("manager", sites[0])
    assert "Programme:" in manager.get(address).text
    assert link not in manager.get(address).text
    assert link in owner.get(address).text
    User.objects.get(role="manager").sites.add(sites[1])
    assert link in manager.get(address).text


def test_whoever_begins_it_leads_it_and_its_day_is_then_set(owner, sites):
    workshop = plan(owner).workshops.get(site=sites[0])
    joining.join(workshop, "Ana", cookie_of("Ana"))
    owner.post(
        reverse("console_action", args=[workshop.pk, "begin"]), {"activity": workshop.activities.first().pk}
    )
    assert "has begun" in pick(owner, workshop, in_days(4))
    workshop.refresh_from_db()
    assert (workshop.trainer, workshop.date, workshop.needs_day) == (User.objects.get(), in_days(0), False)


def test_an_edit_reaches_only_what_nobody_has_joined_and_keeps_picked_days(owner, sites):
    programme = plan(owner)
    held, booked, waiting = (programme.workshops.get(site=site) for site in sites)
    hold(held)
    pick(owner, booked, in_days(3))
    other = list(BUILT_IN)[-1]
    edit(owner, programme, title="Sample summer", due=in_days(60), agenda="15", deck=other)

    def facts(each):
        each.refresh_from_db()
        return each.title, each.date, each.builtin_deck, agendas.total_minutes(each.activities.all())

    assert facts(held) == ("Sample spring", in_days(0), "restaurant", 45)
    assert facts(booked) == ("Sample summer", in_days(3), other, 15)
    assert facts(waiting) == ("Sample summer", in_days(60), other, 15)


def test_an_edit_of_the_title_undoes_nothing_else(owner, sites):
    programme = plan(owner)
    shortened = programme.workshops.get(site=sites[0])
    planning.remove_step(shortened.activities.first())
    planning.delete_workshop(programme.workshops.get(site=sites[1]))
    edit(owner, programme, title="Sample summer")
    assert shortened.activities.count() == len(programme.agenda) - 1
    assert where(programme) == ["Arcade", "Quay"]


def test_editing_one_workshops_title_does_not_pick_its_day(owner, sites):
    workshop = plan(owner).workshops.get(site=sites[0])
    address, fields = reverse("edit_workshop", args=[workshop.pk]), form(site=sites[0].pk, title="Ours")
    owner.post(address, fields | {"date": in_days(30)})
    assert Workshop.objects.get(title="Ours").needs_day
    owner.post(address, fields | {"date": in_days(2)})
    assert not Workshop.objects.get(title="Ours").needs_day


def test_unticking_a_site_removes_its_workshop_unless_people_came(owner, sites):
    quay, dock, arcade = sites
    programme = plan(owner, scope="ticked", sites=[quay.pk, dock.pk])
    hold(programme.workshops.get(site=quay))
    assert "Added: 1. Removed: 1." in edit(owner, programme, scope="ticked", sites=[arcade.pk]).text
    assert where(programme) == ["Arcade", "Quay"]


def test_a_later_site_is_offered_and_so_is_one_where_nobody_came(owner, sites):
    programme, northern = plan(owner), plan(owner, scope="region", region=sites[0].region_id)
    make_site("Pier")
    lifecycle.end(programme.workshops.get(site=sites[1]))
    assert (
        "held at <bdi translate=no>Dock</bdi> and <bdi translate=no>Pier</bdi>"
        in owner.get(reverse("programme", args=[programme.pk])).text
    )
    assert "Plan it there too" not in owner.get(reverse("programme", args=[northern.pk])).text
    for _ in range(2):
        owner.post(reverse("add_to_programme", args=[programme.pk]))
    assert where(programme) == ["Arcade", "Dock", "Dock", "Pier", "Quay"]


def test_a_later_site_never_gets_another_deck_unnoticed(owner, sites):
    own = library.store(OwnDeck(name="Sample own"), builtin_deck())
    programme = plan(owner, deck=own.pk)
    for workshop in programme.workshops.all():
        lifecycle.end(workshop)
    library.delete(own)
    assert (
        "deck has been deleted"
        in owner.post(reverse("add_to_programme", args=[programme.pk]), follow=True).text
    )
    assert programme.workshops.count() == 3


def test_deleting_keeps_what_people_joined(owner, sites):
    programme = plan(owner)
    hold(programme.workshops.get(site=sites[0]))
    joining.join(programme.workshops.get(site=sites[1]), "Ana", cookie_of("Ana"))
    page = owner.post(reverse("delete_programme", args=[programme.pk]), follow=True).text
    assert "2 workshops stay on record" in page
    assert sorted(Workshop.objects.values_list("site__name", flat=True)) == ["Dock", "Quay"]


def test_past_its_date_a_site_is_late_and_can_still_pick_a_day(owner, sites):
    programme = plan(owner)
    hold(programme.workshops.get(site=sites[0]))
    Programme.objects.update(due=in_days(-2))
    assert "Saved." in edit(owner, programme, due=in_days(-2), title="Sample summer").text
    assert "2 late" in owner.get(reverse("programme", args=[programme.pk])).text
    assert "The day is set" in pick(owner, programme.workshops.get(site=sites[1]), in_days(1))


def test_a_second_sitting_counts_if_it_is_ticked(owner, sites):
    programme = plan(owner)
    address = reverse("copy_workshop", args=[programme.workshops.get(site=sites[0]).pk])
    assert "Count it towards" in owner.get(address).text
    for tick in {}, {"same_programme": "on"}:
        owner.post(address, form(site=sites[0].pk, date=in_days(1), agenda="copy", **tick))
    assert where(programme) == ["Arcade", "Dock", "Quay", "Quay"]


def test_a_limited_trainer_sees_their_part_and_changes_only_what_is_all_theirs(owner, sites):
    everywhere, trainer = plan(owner), Client()
    trainer.force_login(
        make_limited_trainer(regions=[sites[0].region]), "django.contrib.auth.backends.ModelBackend"
    )
    assert "Arcade" not in trainer.get(reverse("programme", args=[everywhere.pk])).text
    assert "0 of 2 sites" in trainer.get(reverse("programmes")).text
    assert edit(trainer, everywhere).status_code == 403
    assert trainer.post(reverse("delete_programme", args=[everywhere.pk])).status_code == 403
    theirs = plan(trainer)
    assert where(theirs) == ["Dock", "Quay"]
    assert "Plan it there too" not in owner.get(reverse("programme", args=[theirs.pk])).text


def test_home_has_a_line_for_the_programme_and_pages_through_booked_days(owner):
    for number in range(17):
        make_site(f"Sample {number}")
    programme = plan(owner)
    assert "/console/" not in owner.get("/").text
    for days, workshop in enumerate(programme.workshops.all()[:15]):
        pick(owner, workshop, in_days(days))
    first, second = owner.get("/").text, owner.get("/?planned=2").text
    assert "5 with no day yet" in first
    assert (first.count("/console/"), second.count("/console/")) == (1 + 12, 1 + 2)


def test_one_shop_sees_nothing_of_it(signed_in):
    site, owner = make_site(), signed_in("owner")
    for address in "/", "/sites/", f"/sites/{site.pk}/", "/workshops/new/":
        assert "programme" not in owner.get(address).text.lower()


def test_an_empty_site_can_be_deleted_though_a_programme_was_planned_there(owner, sites):
    office, staffed = make_site("Head office"), make_site("Staffed")
    staffed.staff.create(name="Sample Ana")
    programme = plan(owner)
    for site in office, staffed:
        page = owner.get(reverse("edit_site", args=[site.pk])).text
        assert ("Delete this site" in page) == (site == office)
        owner.post(reverse("delete_site", args=[site.pk]))
    assert where(programme) == ["Arcade", "Dock", "Quay", "Staffed"]
    assert not Site.objects.filter(name="Head office").exists()
