"""After a move a phone is sent only the game, and ends up showing what a fresh drawing would."""

import pytest

from tests.builders import make_workshop, play_until, start_game
from training.live.room import Room
from training.live.screens import Phone, Projector
from training.live.updates import PLAY, Updates
from training.models import Participant
from training.services.play import table_moves

pytestmark = pytest.mark.django_db


def phone_of(person):
    return Phone(person.workshop_id, person.pk, person.device)


def moved_on(room, table):
    table.refresh_from_db()
    room.tables[table.pk] = room.tables[table.pk].after(table, table.load_state())


@pytest.mark.parametrize("game", ["tipping_point", "ship_show", "say_it"])
def test_no_move_changes_anything_outside_the_part_that_is_sent(game):
    workshop = make_workshop(4, game)
    [table] = start_game(workshop)
    room, phone = Room(workshop.pk), phone_of(workshop.attendees.first())
    updates = Updates(phone)
    before, _, rest = str(updates.next(room)["content"]).partition(PLAY)
    after, parts = rest[rest.index('<footer class="phone-foot">') :], []

    def check(state):
        moved_on(room, table)
        if update := updates.next(room):
            assert update["target"] == "#play"
            parts.append(update["content"])
        if parts:
            assert f"{before}{parts[-1]} {after}".split() == phone.draw(room).split()
        return table.game.is_over(state)

    play_until(table, check)
    assert len(parts) > 5


def test_a_pause_comes_with_the_game_and_anything_else_brings_the_whole_screen():
    workshop = make_workshop(3)
    [table] = start_game(workshop)
    room, person = Room(workshop.pk), workshop.attendees.first()
    updates = Updates(phone_of(person))
    updates.next(room)
    table_moves.pause(table.pk)
    moved_on(room, table)
    assert "data-paused" in updates.next(room)["content"]
    assert updates.next(room) is None

    Participant.objects.filter(pk=person.pk).update(name="Renamed")
    update = updates.next(Room(workshop.pk))
    assert "target" not in update
    assert 'value="Renamed"' in update["content"]


def test_a_projector_is_sent_its_whole_screen_and_only_when_it_differs():
    workshop = make_workshop(3)
    start_game(workshop)
    room, updates = Room(workshop.pk), Updates(Projector(workshop.pk, "http://127.0.0.1"))
    assert updates.next(room).keys() == {"content"}
    assert updates.next(room) is None
