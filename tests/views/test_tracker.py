import datetime as dt
import re

import pytest
from django.urls import reverse

from tests.builders import make_site, make_user, make_workshop
from tests.checks import check_workshop, run
from training.models import CustomerTally, TeamAction
from training.services.tracker import follow_up, periods
from training.services.workshops import lifecycle, tallies

pytestmark = pytest.mark.django_db


def badly_played(people=3):
    workshop = check_workshop(people, "closing_check")
    run(workshop, "closing_check", best=0)
    lifecycle.end(workshop)
    return workshop


def test_a_manager_lands_on_their_one_site_and_lists_several_alphabetically(signed_in):
    quay, arcade, _other = map(make_site, ["Quay", "arcade", "Other"])
    assert signed_in("manager", quay).get("/").url == reverse("site", args=[quay.pk])
    page = signed_in("manager", quay, arcade).get(reverse("sites")).text
    assert re.findall(r'class="site"[^>]+><bdi translate=no>(\w+)', page) == ["arcade", "Quay"]
    assert reverse("edit_site", args=[quay.pk]) not in page


def test_an_area_manager_is_sent_to_safety_first_and_then_to_the_action_due_soonest(signed_in):
    sites = [make_site(name) for name in ("Arcade", "Bridge", "Dock", "Quay", "Other")]
    for site, day in zip(sites[1:], (20, 10, 30, 1), strict=True):
        workshop = make_workshop(0, site=site)
        TeamAction.objects.create(workshop=workshop, text=f"Sweep {site}", due=dt.date(2020, 1, day))
    sites[3].workshops.get().safety_topics.create(topic="hazards", times=1, action={"en": "Mop the spill"})
    manager = signed_in("manager", *sites[:4])

    def first(page):
        where, what = re.search(
            r'Start at <bdi translate=no>(\w+).*?"task"><bdi translate=no>([\w ]+)', page, re.DOTALL
        ).groups()
        return where, what

    page = manager.get("/").text
    assert first(page) == ("Quay", "Mop the spill")
    assert re.findall(r"<h3><a [^>]+><bdi translate=no>(\w+)", page) == ["Quay", "Dock", "Bridge", "Arcade"]
    assert (page.count("No workshop yet"), "Other" in page) == (1, False)
    address = re.search(r'id="first".*?action="([^"]+)"', page, re.DOTALL)[1]
    page = manager.post(address, {"done": "", "back": "home"}, follow=True).text
    assert first(page) == ("Dock", "Sweep Dock")


def test_next_shift_is_paged_and_only_its_first_page_says_where_to_start(signed_in):
    sites = [make_site(f"Shop{number:02}") for number in range(14)]
    for day, site in enumerate(sites, 1):
        TeamAction.objects.create(workshop=make_workshop(0, site=site), text="Mop", due=dt.date(2020, 1, day))
    manager = signed_in("manager", *sites)
    first, second = (manager.get("/", {"sites": number}).text for number in (1, 2))
    assert re.findall(r"<h3><a [^>]+><bdi translate=no>(\w+)", first + second) == [
        site.name for site in sites
    ]
    assert all(words in first for words in ("Start at", "?sites=2"))
    assert ("Start at" in second, second.count("Mark as done")) == (False, 2)


def test_a_focus_gives_no_date_for_a_workshop_that_has_no_day(signed_in):
    site, trainer = badly_played().site, signed_in("trainer")
    make_workshop(0, site=site)
    coming = site.workshops.filter(ended_at=None)
    for needs_day, ending in (False, ", on "), (True, "."):
        coming.update(title="Spring", date=site.today(), needs_day=needs_day)
        page = trainer.get(reverse("site", args=[site.pk])).text
        assert f"come first in <bdi translate=no>Spring</bdi>{ending}" in page


def test_today_shows_each_open_thing_once_with_the_first_at_the_top(signed_in):
    workshop = make_workshop(0)
    TeamAction.objects.create(workshop=workshop, text="Sweep up", due=workshop.date)
    for topic, times in ("abuse", 1), ("hazards", 2):
        workshop.safety_topics.create(topic=topic, times=times, action={"en": f"Discuss {topic}"})
    manager = signed_in("manager", workshop.site)
    expected = ["Discuss hazards", "Discuss abuse", "Sweep up"]
    while expected:
        page = manager.get("/", follow=True).text
        assert re.search(r'"task"><bdi translate=no>([\w ]+)', page)[1] == expected[0]
        addresses = re.findall(r'action="([^"]+)">(?:(?!</form>).)*Mark as done', page, re.DOTALL)
        assert len(addresses) == len(expected)
        manager.post(addresses[0], {"done": "", "back": "site"})
        expected.pop(0)
    assert "On the next shift" not in manager.get("/", follow=True).text


def test_the_facts_of_a_workshop_are_spaced(signed_in):
    workshop = make_workshop(2)
    lifecycle.change(workshop, trainer=make_user("trainer"))
    page = signed_in("manager", workshop.site).get(reverse("workshop", args=[workshop.pk])).text
    assert "9 Mar 2026 · 2 people · with <bdi translate=no>Sample trainer</bdi>" in page


def test_an_action_is_ticked_off_and_reopened_by_its_own_manager_alone(signed_in):
    workshop, other = make_workshop(), make_site("Other")
    action = TeamAction.objects.create(workshop=workshop, text="<b>x</b>", owner="A", due=dt.date(2020, 1, 1))
    manager, stranger = signed_in("manager", workshop.site), signed_in("manager", other)
    address = reverse("mark_action", args=[workshop.site_id, action.pk])
    for attempt in (address, reverse("mark_action", args=[other.pk, action.pk])):
        assert stranger.post(attempt, {"done": ""}).status_code == 404

    page = manager.post(address, {"done": ""}, follow=True).text
    assert ("Reopen" in page, "Overdue" in page, "<b>x" in page) == (True, False, False)
    page = manager.post(address, follow=True).text
    assert ("Reopen" in page, "Overdue" in page) == (False, True)


def test_a_safety_topic_stays_done_through_a_new_tally_and_spares_a_later_workshop(signed_in):
    workshop = badly_played()
    seen, manager = workshop.safety_topics.first(), signed_in("manager", workshop.site)
    later = make_workshop().safety_topics.create(topic=seen.topic, times=1, action=seen.action)
    address, rows = (
        reverse("mark_safety", args=[workshop.site_id, seen.pk]),
        follow_up.safety_topics(workshop.site),
    )

    manager.post(address, {"done": ""})
    tallies.record(workshop)
    assert list(rows.filter(topic=seen.topic, done_at=None)) == [later]
    manager.post(address)
    assert not rows.exclude(done_at=None).exists()


def test_a_trainer_accepts_the_focus_and_a_second_click_plans_nothing_more(signed_in):
    site, trainer = badly_played().site, signed_in("trainer")
    today, address = reverse("site", args=[site.pk]), reverse("accept_focus", args=[site.pk])
    topics = re.findall(r'name="topic" value="(\w+)"', trainer.get(today).text)
    assert len(topics) == 2
    assert signed_in("manager", site).post(address, {"topic": topics}).status_code == 403
    assert trainer.post(address, {"topic": "nonsense"}).status_code == 400

    for _ in range(2):
        trainer.post(address, {"topic": topics})

    game = site.workshops.get(ended_at=None).activities.get(kind="game")
    assert sorted(game.game_settings.focus_topics) == topics
    assert "This is the focus of" in trainer.get(today).text


def test_a_focus_goes_to_the_nearest_planned_workshop_and_keeps_its_settings(signed_in):
    site = make_site()
    plans = {days: make_workshop(0, table_size=5) for days in (9, 2, -1)}
    for days, workshop in plans.items():
        lifecycle.change(workshop, date=site.today() + dt.timedelta(days=days))
    signed_in("trainer").post(reverse("accept_focus", args=[site.pk]), {"topic": "abuse"})
    settings = [workshop.activities.get().game_settings for workshop in plans.values()]
    assert [(each.focus_topics, each.table_size) for each in settings] == [((), 5), (("abuse",), 5), ((), 5)]


@pytest.mark.parametrize(("people", "verdict"), [(2, "Early indication"), (3, "Practise next")])
def test_trends_give_a_band_only_to_a_team(signed_in, people, verdict):
    site = badly_played(people).site
    page = signed_in("manager", site).get(reverse("site_trends", args=[site.pk]), {"months": "x"}).text
    assert re.findall("Early indication|Practise next", page) == [verdict]
    assert "Player" not in page
    assert "style=" not in page


@pytest.mark.parametrize(("days_before", "is_shown"), [(0, True), (1, False)])
def test_three_months_start_on_the_same_day_in_trends_and_reports(signed_in, days_before, is_shown):
    site = badly_played().site
    site.workshops.update(date=periods.recent(site, 3).start - dt.timedelta(days_before))
    page = signed_in("trainer").get(reverse("site_trends", args=[site.pk]), {"months": 3}).text
    assert ("The hardest customers" in page) == is_shown


def test_an_unsafe_pick_beside_full_points_is_explained(signed_in):
    site = badly_played().site
    CustomerTally.objects.update(credit=3, choices=3, misses=0, unsafe=1)
    for route in "site", "site_trends":
        assert (
            "no good response was on offer" in signed_in("trainer").get(reverse(route, args=[site.pk])).text
        )
