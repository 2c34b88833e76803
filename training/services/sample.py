"""A sample workshop: simulated staff play through the same services as real ones, on a simulated clock."""

import datetime as dt
import secrets
from random import Random
from typing import Any

import msgspec
from django.utils import timezone

from games.core.contract import Refusal
from games.ship_show.moves import Ship
from games.tipping_point.moves import Pick, Respond
from training.models import Site, Table, Workshop
from training.services import agendas, joining, play, sample_answers, workshops

SITE = "Sample Pizzeria"
TITLE = "Sample workshop: the Friday rush"
STAFF = 12
AGENDA_MINUTES = 90
SKILL = (0.2, 0.9)
"""The least and the most that a simulated person picks the best card on purpose. Otherwise they guess."""
HUNCHES = 0.4
"""How often someone with no skill at all would ignore the clues, and ship a tile at random."""
SLOWNESS = (1.0, 3.5)
"""How many times longer than a bot a simulated person takes over a move."""
HEAD_START = dt.timedelta(hours=3)
"""So that the workshop has ended by now."""


def play_workshop(seed: int = 1) -> Workshop:
    """Plays and ends a new sample workshop, in place of any earlier one."""
    rng, now = Random(seed), timezone.now() - HEAD_START
    Workshop.objects.filter(is_sample=True).delete()
    site, _ = Site.objects.get_or_create(name=SITE)
    workshop = workshops.create_workshop(site=site, title=TITLE, date=timezone.localdate(now), trainer=None)
    workshops.change(workshop, is_sample=True)
    skills = {
        joining.join(workshop, f"Sample {number}", secrets.token_urlsafe()).pk: rng.uniform(*SKILL)
        for number in range(1, STAFF + 1)
    }
    agendas.apply(workshop, AGENDA_MINUTES)
    for activity in workshop.activities.all():
        workshops.begin(activity, seed, now)
        if activity.is_game:
            workshops.start(activity, now)
            now = max(_play_out(table, skills, rng, now) for table in activity.tables.all())
        else:
            sample_answers.take_part(activity, skills, rng)
            now += dt.timedelta(minutes=activity.minutes)
    workshops.end(workshop, now)
    workshop.refresh_from_db()
    return workshop


def _play_out(table: Table, skills: dict[int, float], rng: Random, now: dt.datetime) -> dt.datetime:
    """Returns the time at which the table finished."""
    game, people = table.game, list(table.seats.values_list("participant_id", flat=True))
    while not table.finished_at:
        state = table.load_state()
        now += dt.timedelta(seconds=game.bot_pause(state) * rng.uniform(*SLOWNESS))
        if table.due_at and table.due_at <= now:
            play.play_due(table.pk, now)
        else:
            seat = rng.choice(game.waiting_for(state))
            move = msgspec.to_builtins(_move(table, state, seat, skills[people[seat]], rng))
            outcome = play.play(table.pk, people[seat], str(table.revision), game.prompt(state), move, now)
            if isinstance(outcome, Refusal):
                raise RuntimeError(f"The sample's move {move} was refused: {outcome.code}")
        table.refresh_from_db()
    return now


def _move(table: Table, state: Any, seat: int, skill: float, rng: Random) -> Any:
    """What a bot would do, except that a person's skill decides how often they guess."""
    game, content = table.game, table.content
    public = game.public_view(state, content)
    move = game.bot_move(public, game.private_view(state, content, seat), content, rng)
    if isinstance(move, Ship) and rng.random() < HUNCHES * (1 - skill):
        return Ship(
            move.ticket, rng.choice([cell for cell, tile in public.tiles.items() if not tile.face_up])
        )
    if not isinstance(move, Respond | Pick):
        return move
    moves = list(game.legal_moves(state, seat))
    if rng.random() > skill:
        return rng.choice(moves)
    return max(moves, key=lambda move: content.fit(public.contest.customer.id, move.card).points)
