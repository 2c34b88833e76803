"""Practice, done through the real services."""

import datetime as dt

from django.utils import timezone

from tests.builders import cookie_of
from training.services.practice import door, rounds


def learner_at(site, name, number="", phone=None, shared=False):
    return door.sign_in(site, name, number, cookie_of(phone or name), cookie_of(name), is_shared=shared)


def days_on(days):
    return timezone.now() + dt.timedelta(days=days)


def card_for(dealt, item, right):
    ranked = sorted(item.options, key=lambda card: dealt.deck.fit(item.customer, card).points)
    return ranked[-1 if right else 0]


def practise(learner, day=0, wrong=lambda item: False, **kind):
    """Answers a whole round, `day` days from now, and returns it."""
    learner.refresh_from_db()
    dealt = rounds.start(learner, now=days_on(day), **kind)
    while not dealt.is_finished:
        item = dealt.items[dealt.answered]
        rounds.answer(dealt.pk, dealt.answered, card_for(dealt, item, not wrong(item)), days_on(day))
        dealt.refresh_from_db()
    return dealt


def all_wrong(item):
    return True


def customers(dealt):
    return [item.customer for item in dealt.items]
