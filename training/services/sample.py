"""A sample workshop: simulated staff play through the same services as real ones."""

import secrets
from random import Random
from typing import Any

import msgspec
from django.utils import timezone

from games.core.contract import Refusal
from games.tipping_point.game import TippingPoint
from games.tipping_point.moves import Pick, Respond
from games.tipping_point.settings import Settings
from training.models import Site, Table, Workshop
from training.services import joining, play, workshops

SITE = "Sample Pizzeria"
TITLE = "Sample workshop: the Friday rush"
STAFF = 23
SKILL = (0.2, 0.9)
"""The least and the most that a simulated person picks the best card on purpose. Otherwise they guess."""


def play_workshop(seed: int = 1) -> Workshop:
    """Plays and ends a new sample workshop, in place of any earlier one."""
    rng = Random(seed)
    Workshop.objects.filter(is_sample=True).delete()
    site, _ = Site.objects.get_or_create(name=SITE)
    workshop = workshops.create_workshop(site=site, title=TITLE, date=timezone.localdate(), trainer=None)
    workshops.change(workshop, is_sample=True)
    activity = workshops.add_game(workshop, TippingPoint.key, Settings())
    skills = {
        joining.join(workshop, f"Sample {number}", secrets.token_urlsafe()).pk: rng.uniform(*SKILL)
        for number in range(1, STAFF + 1)
    }
    workshops.seat_room(activity, seed)
    workshops.start(activity)
    for table in activity.tables.all():
        _play_out(table, skills, rng)
    workshops.end(workshop)
    workshop.refresh_from_db()
    return workshop


def _play_out(table: Table, skills: dict[int, float], rng: Random) -> None:
    people = list(table.seats.values_list("participant_id", flat=True))
    while not table.finished_at:
        state = table.load_state()
        seat = table.game.waiting_for(state)[0]
        move = msgspec.to_builtins(_move(table, state, seat, skills[people[seat]], rng))
        outcome = play.play(table.pk, people[seat], str(table.revision), table.game.prompt(state), move)
        if isinstance(outcome, Refusal):
            raise RuntimeError(f"The sample's move {move} was refused: {outcome.code}")
        table.refresh_from_db()


def _move(table: Table, state: Any, seat: int, skill: float, rng: Random) -> Any:
    game, deck = table.game, table.content
    board = game.public_view(state, deck)
    moves = list(game.legal_moves(state, seat))
    if not isinstance(moves[0], Respond | Pick):
        return game.bot_move(board, game.private_view(state, deck, seat), deck, rng)
    if rng.random() > skill:
        return rng.choice(moves)
    return max(moves, key=lambda move: deck.fit(board.contest.customer.id, move.card).points)
