"""Invented sites, staff, tallied workshops and practice, inserted in bulk. There are no move logs."""

import datetime as dt
from collections.abc import Callable, Iterator
from random import Random

import msgspec
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.decks.deck import Skill, Topic, builtin_deck
from games.decks.options import fresh_options
from training import models
from training.live.viewers import PHONE_COOKIE
from training.models.practice import Item
from training.models.workshops import new_join_code
from training.scoring.history import Lesson
from training.services.practice.door import OWN_PHONE
from training.services.room.devices import device_digest
from training.services.workshops import agendas

CUSTOMERS_MET = 24
DAYS_APART = 18
PRACTICE_DAYS = (6, 4, 2)
"""How long before each week's end everyone practises."""


def add_site(
    name: str, staff: int, workshops: int, attendees: int, trainer: models.User, *, with_deck: bool = True
) -> models.Site:
    """With a manager, a deck and one planned workshop. The first person on its roster never misses one."""
    site, rng = models.Site.objects.create(name=name), Random(name)
    site.managers.create(username=name, name=f"Manager of {name}", role=models.User.Role.MANAGER)
    if with_deck:
        models.OwnDeck(name=f"Deck of {name}").store(builtin_deck())
    regular, *others = models.StaffMember.objects.bulk_create(
        models.StaffMember(site=site, name=f"Sample {number:03}") for number in range(staff)
    )
    planned, *held = models.Workshop.objects.bulk_create(
        models.Workshop(
            site=site,
            title=f"Sample workshop {number}",
            date=site.today() - dt.timedelta(days=DAYS_APART * number - 2),
            ended_at=timezone.now() - dt.timedelta(days=DAYS_APART * number - 2) if number else None,
            trainer=trainer,
            code=_free_code(),
            is_sample=True,
        )
        for number in range(workshops)
    )
    agendas.apply(planned, 45)
    for workshop in reversed(held):
        _hold(workshop, [regular, *rng.sample(others, attendees - 1)], rng)
    return site


def office_pages(site: models.Site) -> dict[str, str]:
    """Each page's address, by a name for it."""
    held = site.workshops.exclude(ended_at=None)[0]
    arguments = {
        **dict.fromkeys(["home", "sites", "decks", "accounts", "new_workshop"], ()),
        **dict.fromkeys(["site", "site_trends", "roster", "site_records", "site_privacy"], (site.pk,)),
        "person": (site.staff.all()[0].pk,),
        "workshop": (held.pk,),
    }
    pages = {route: reverse(route, args=args) for route, args in arguments.items()}
    return pages | {"planned_workshop": reverse("workshop", args=[site.workshops.get(ended_at=None).pk])}


def add_practice(
    site: models.Site, weeks: int, *, every: int = 1, days: tuple[int, ...] = PRACTICE_DAYS
) -> None:
    """One person in `every` has a confirmed phone, has caught up and practises. Each week has a huddle."""
    deck, rng, now = builtin_deck(), Random(site.name), timezone.now()
    common = {"site": site, "frozen_content": models.FrozenContent.freeze_deck(deck), "deck_id": deck.id}
    common |= {"is_sample": True}
    options = {one.id: fresh_options(deck, one, (), rng) for one in deck.customers}
    staff = list(site.staff.all())
    learners = [_learner(member) for member in staff[::every]]

    def answered(customer: str, at: dt.datetime) -> Item:
        best = deck.best(customer, options[customer])
        card = best if rng.random() < 0.55 else rng.choice(options[customer])
        is_test = rng.random() < 0.15
        return Item(customer, options[customer], is_test, is_test, card, at, is_right=card == best)

    def finished(learner: models.Learner, at: dt.datetime, is_catch_up: bool) -> models.PracticeRound:
        items = [answered(customer, at) for customer in rng.sample(list(options), 3)]
        return models.PracticeRound(
            learner=learner,
            day=at.date(),
            items_json=msgspec.json.encode(items).decode(),
            is_catch_up=is_catch_up,
            is_finished=True,
            answered=len(items),
            right=sum(item.is_right for item in items),
            memory_tests=sum(item.tests_memory for item in items),
            remembered=sum(item.tests_memory and item.is_right for item in items),
            **common,
        )

    times = [now - dt.timedelta(day, weeks=week) for week in reversed(range(weeks)) for day in days]
    for at in times:
        models.PracticeRound.objects.bulk_create(finished(one, at, at == times[0]) for one in learners)
    for at in times[:: len(days)]:
        present = rng.sample(staff, min(len(staff), 8))
        huddle = models.Huddle.objects.create(
            day=at.date(), ended_at=at, people=len(present), items_json="[]", **common
        )
        huddle.present.set(present)
        models.TeamAction.objects.create(huddle=huddle, text="Greet everyone", due=at.date(), done_at=at)


def practice_pages(site: models.Site, office: Client) -> Iterator[tuple[str, Callable[[], None]]]:
    """A whole round by the first person on the roster, then the office's pages. Call each in its turn."""
    member, phone = site.staff.all()[0], Client()
    learner, home = _learner(member), reverse("practice", args=[site.practice_code])
    phone.cookies[PHONE_COOKIE] = _cookie(member)

    def visit(browser: Client, address: str, form: dict[str, str] | None = None) -> Callable[[], None]:
        def request() -> None:
            response = browser.get(address) if form is None else browser.post(address, form)
            if response.status_code != (200 if form is None else 302):
                raise RuntimeError(f"{address} answered {response.status_code}")

        return request

    yield "home", visit(phone, home)
    yield "start", visit(phone, f"{home}start/", {})
    dealt = learner.rounds.get(is_finished=False)
    for position, item in enumerate(dealt.items):
        page = f"{home}rounds/{dealt.pk}/{position}/"
        yield "question", visit(phone, page)
        yield "answer", visit(phone, page, {"card": item.options[0]})
        yield "reaction", visit(phone, page)
    yield "end", visit(phone, f"{home}rounds/{dealt.pk}/")
    dealt.delete()  # So that every run finds the same.
    for route in ("site", "site_practice", "roster", "site_report_page"):
        yield route, visit(office, reverse(route, args=[site.pk]))
    yield "person", visit(office, reverse("person", args=[member.pk]))


def _cookie(member: models.StaffMember) -> str:
    return f"sample-phone-{member.pk:030}"


def _learner(member: models.StaffMember) -> models.Learner:
    facts = {"name": member.name, "is_confirmed": True, "remembered_until": timezone.now() + OWN_PHONE}
    device = device_digest(_cookie(member))
    return member.learners.get_or_create(site_id=member.site_id, device=device, defaults=facts)[0]


def _free_code() -> str:
    while models.Workshop.objects.filter(code=(code := new_join_code())).exists():
        continue
    return code


def _hold(workshop: models.Workshop, staff: list[models.StaffMember], rng: Random) -> None:
    deck = builtin_deck()
    people = models.Participant.objects.bulk_create(
        models.Participant(workshop=workshop, name=member.name, staff=member) for member in staff
    )
    met = rng.sample(deck.customers, CUSTOMERS_MET)
    pairs = [[[rng.randint(1, 5), 6], [rng.randint(2, 6), 6]] for _ in people]
    tally = models.WorkshopTally.objects.create(
        workshop=workshop, people=len(people), pairs=pairs, **_points(18 * len(people), rng)
    )
    models.SkillTally.objects.bulk_create(
        models.SkillTally(
            tally=tally, participant=person, skill=skill, customers=[rng.choice(met).id], **_points(3, rng)
        )
        for person in people
        for skill in Skill
    )
    models.CustomerTally.objects.bulk_create(
        models.CustomerTally(
            tally=tally,
            key=customer.id,
            deck_name=deck.name,
            skill=customer.skill,
            topic=customer.topic,
            people=len(people),
            misses=2,
            unsafe=customer.topic == Topic.ALLERGENS,
            lesson=msgspec.to_builtins(
                Lesson(customer, deck.response[deck.best(customer.id, deck.response)])
            ),
            **_points(7, rng),
        )
        for customer in met
    )
    tally.shipping.create(level=rng.randint(1, 3), stocked=30, attempts=28, orders=rng.randint(15, 28))
    done_at = workshop.ended_at if (workshop.site.today() - workshop.date).days > 3 * DAYS_APART else None
    workshop.safety_topics.create(topic=met[0].topic, times=2, action=met[0].action, done_at=done_at)
    models.TeamAction.objects.create(
        workshop=workshop,
        text="Read each order back before it goes to the kitchen",
        owner_name=staff[0].name,
        due=workshop.date + dt.timedelta(weeks=3),
        done_at=done_at,
    )
    workshop.reports.create(kind=models.Report.Kind.DEBRIEF, status=models.Report.Status.DONE)


def _points(choices: int, rng: Random) -> dict[str, float]:
    credit = round(2 * choices * rng.uniform(0.5, 0.9)) / 2
    return {"credit": credit, "choices": choices, "blind_credit": 0.35 * choices}
