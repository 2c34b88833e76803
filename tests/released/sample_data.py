"""A small installation with something of every kind that is stored: one shop, and a company around it."""

import datetime as dt
from itertools import count
from random import Random

from django.utils import timezone
from msgspec.structs import replace

from games.decks import deck_review
from games.decks.deck import builtin_deck
from games.registry import GAMES
from tests.builders import make_site, make_user, make_workshop, play_until, sensible_move, start_game
from tests.released import sample_company
from training.models import Activity, OwnDeck, Report
from training.services.decks import library
from training.services.demo import sample, sample_answers
from training.services.documents import report_making, report_queue
from training.services.play import recovery
from training.services.room import controls
from training.services.roster import roster_files
from training.services.workshops import agendas, lifecycle, paper_workshops

Kind = Activity.Kind

ROSTER = """\
Name,Staff number,Role
Sample Ana,001,Counter
Sample Émile,002,Kitchen
Sample 李明,003,Driver
Sample Dee,,
"""
MOVES_IN = {"tipping_point": 15, "ship_show": 70, "say_it": 8}


def make():
    """Returns the workshop that has ended."""
    site = make_site()
    owner = make_user("owner")
    make_user("manager", site)
    roster_files.save(site, roster_files.read_people(ROSTER.encode()))
    ended = _ended_workshop(site, owner)
    paper_workshops.record(site, owner, "Sample workshop on paper", site.today(), site.staff.all()[:2])
    for game, moves in MOVES_IN.items():
        _in_mid_game(game, moves, owner)
    sample_company.make(owner)
    report_making.make(report_queue.request(ended, Report.Kind.POSTER, "http://127.0.0.1:8000").pk)
    recovery.beat()
    return ended


def _own_deck(reviewer):
    """With a customer who has only replies, and one who has none. One is signed off, and one approved."""
    deck = builtin_deck()
    *customers, simple, plain = deck.customers
    simple = replace(simple, great=(), good=(), harmful=(), unsafe=(), overrides={}, note={}, action={})
    plain = replace(plain, replies=(), musts=())
    own = library.store(OwnDeck(name="Sample deck"), replace(deck, customers=(*customers, simple, plain)))
    for customer in own.cards.customers[:-2]:
        library.approve(own, customer.id, deck_review.digest(own.cards, customer), reviewer)
    library.sign_off(own, reviewer)
    library.approve(own, simple.id, deck_review.digest(own.cards, simple), reviewer)
    return OwnDeck.objects.get(pk=own.pk)


def _ended_workshop(site, trainer):
    now = timezone.now() - dt.timedelta(hours=3)
    workshop = sample.open_workshop(site, "Sample workshop that has ended", now)
    lifecycle.change(workshop, deck=_own_deck(trainer), trainer=trainer)
    workshop.refresh_from_db()
    steps = [
        agendas.stage_step(Kind.OPENING_CHECK),
        *agendas.taught_game("tipping_point", GAMES["tipping_point"].new_settings(minutes=6)),
        *agendas.taught_game("ship_show", GAMES["ship_show"].new_settings()),
        *agendas.taught_game("say_it", GAMES["say_it"].new_settings(rounds=3)),
        agendas.stage_step(Kind.CLOSING_CHECK),
        agendas.stage_step(Kind.DEBRIEF),
    ]
    agendas.append(workshop, steps)
    lifecycle.end(workshop, sample.run(workshop, dict.fromkeys(site.staff.all(), 0.1), Random(1), now))
    [table] = workshop.activities.get(kind=Kind.GAME, game_key="say_it").tables.all()
    events = [event for move in table.log.all() for event in move.events(table.game)]
    controls.hide_words(workshop, next(w for event in events for w in table.game.own_words(event)), trainer)
    return workshop


def _in_mid_game(game, moves, trainer):
    def choose(table, seat):
        typed = sample_answers.say_it_move(table, seat, 0.5, rng) if game == "say_it" else None
        return typed or sensible_move(table, seat)

    workshop, made, rng = make_workshop(["Sample Ana", "Sample Guest"], game), count(), Random(1)
    [table] = start_game(workshop)
    assert not play_until(table, lambda state: next(made) == moves, choose).finished_at
    controls.set_message(workshop, "Sample message", trainer)
