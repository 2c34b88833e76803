"""Moves that queue behind one another share a commit, and still stand or fall alone."""

import asyncio
import threading

import msgspec
import pytest
from django.db import OperationalError, connection, connections

from tests.builders import make_workshop, start_game
from training.live import messages, move_queue
from training.live.screens import Phone
from training.live.thread import in_database
from training.models import LoggedMove
from training.services.play import table_moves

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def moves(settings):
    """The first move at each of three tables."""
    settings.SERVER_MODE = False
    workshop = make_workshop(9, table_size=3)
    made = []
    for table in start_game(workshop):
        state = table.load_state()
        [seat] = table.game.waiting_for(state)
        person = table.seats.get(number=seat).participant
        move = msgspec.to_builtins(table.game.legal_moves(state, seat)[0])
        answer = messages.Answer(id="a", prompt=table.game.prompt(state), move=move, table=table.pk)
        made.append((Phone(workshop.pk, person.pk, person.device), answer))
    return made


@pytest.fixture
def commits(monkeypatch):
    made, kind = [], type(connections["default"])
    commit = kind.commit
    monkeypatch.setattr(kind, "commit", lambda self: made.append(commit(self)))
    return made


def arriving_together(moves):
    async def submit():
        is_free = threading.Event()
        busy = asyncio.create_task(in_database(is_free.wait))
        sent = [asyncio.create_task(move_queue.submit(*move)) for move in moves]
        await asyncio.sleep(0)
        is_free.set()
        await busy
        outcomes = await asyncio.gather(*sent, return_exceptions=True)
        await in_database(lambda: connection.close())
        return outcomes

    return asyncio.run(submit())


def tables_moved():
    return sorted(LoggedMove.objects.filter(source="player").values_list("table__number", flat=True))


def test_waiting_moves_share_one_commit_and_each_gets_its_own_answer(moves, commits):
    phone, answer = moves[0]
    stale = phone, msgspec.structs.replace(answer, id="b")
    outcomes = arriving_together([*moves, moves[0], stale])
    assert [outcome and outcome.code for outcome in outcomes] == [None, None, None, None, "too_late"]
    assert (tables_moved(), len(commits)) == ([1, 2, 3], 1)


def test_a_long_queue_takes_several_commits(moves, commits, monkeypatch):
    monkeypatch.setattr(move_queue, "MOST_IN_A_COMMIT", 2)
    assert arriving_together(moves) == [None] * 3
    assert (tables_moved(), len(commits)) == ([1, 2, 3], 2)


def test_a_server_commits_each_move_alone(moves, commits, settings):
    settings.SERVER_MODE = True
    assert arriving_together(moves) == [None] * 3
    assert len(commits) == 3


def test_a_move_that_breaks_takes_no_other_with_it(moves, monkeypatch):
    play, broken = table_moves.play, moves[1][1].table
    monkeypatch.setattr(
        table_moves, "play", lambda table, *rest: 1 / 0 if table == broken else play(table, *rest)
    )
    first, second, third = arriving_together(moves)
    assert (first, type(second), third) == (None, ZeroDivisionError, None)
    assert tables_moved() == [1, 3]


def test_no_move_is_acknowledged_when_the_commit_fails(moves, monkeypatch):
    def full_disk(_):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(type(connections["default"]), "commit", full_disk)
        assert [type(outcome) for outcome in arriving_together(moves)] == [OperationalError] * 3
    assert tables_moved() == []
