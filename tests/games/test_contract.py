"""What the play service and the simulator rely on, for every registered game."""

from random import Random

import msgspec
import pytest

from games.core.contract import Refusal, Step
from games.core.house import LastOrders, TimeUp
from games.core.simulator import play, steps
from games.registry import GAMES


def tables():
    for key, game in GAMES.items():
        sizes = game.table_sizes(game.settings_type())
        for seats in sorted({sizes.least, sizes.ideal, min(sizes.most, sizes.ideal + 2)}):
            yield pytest.param(game, seats, id=f"{key}-{seats}")


pytestmark = pytest.mark.parametrize(("game", "seats"), list(tables()))


def bot_game(game, seats):
    return list(steps(game, game.settings_type(), game.builtin_content(), seats, seed=seats))


def survives_json(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind) == value


def test_a_seed_decides_the_whole_game(game, seats):
    first, again, other = (
        play(game, game.settings_type(), game.builtin_content(), seats, seed) for seed in (1, 1, 2)
    )
    assert first == again
    assert first.events != other.events


def test_bots_finish_and_then_nobody_is_waited_for(game, seats):
    now, last = bot_game(game, seats)[-1]
    assert game.is_over(last.state)
    assert game.waiting_for(last.state) == ()
    assert game.deadline(last.state) is None
    assert isinstance(game.apply_house(last.state, game.builtin_content(), TimeUp(), now + 9999), Refusal)


def test_last_orders_leaves_a_finished_game_with_no_move(game, seats):
    now, last = bot_game(game, seats)[-1]
    called = game.apply_house(last.state, game.builtin_content(), LastOrders(), now)
    state = called.state if isinstance(called, Step) else last.state
    assert game.is_over(state)
    assert not any(game.legal_moves(state, seat) for seat in range(seats))


def test_everything_that_is_stored_survives_json(game, seats):
    assert survives_json(game.settings_type(), game.settings_type)
    assert survives_json(game.builtin_content(), game.content_type)
    for _, step in bot_game(game, seats):
        assert survives_json(step.state, game.state_type)
        assert all(survives_json(event, game.event_type) for event in step.events)
        for seat in game.waiting_for(step.state):
            assert all(survives_json(move, game.move_type) for move in game.legal_moves(step.state, seat))


def test_a_move_is_accepted_exactly_when_it_is_listed_and_leaves_the_old_state_alone(game, seats):
    content, rng = game.builtin_content(), Random(0)
    for now, step in bot_game(game, seats)[:-1]:
        state, before = step.state, msgspec.json.encode(step.state)
        legal = {seat: game.legal_moves(state, seat) for seat in range(seats)}
        assert all(legal[seat] for seat in game.waiting_for(state))
        for move in (rng.choice(moves) for moves in legal.values() if moves):
            for seat in range(seats):
                assert isinstance(game.apply(state, content, seat, move, now), Step) == (move in legal[seat])
        assert msgspec.json.encode(state) == before


def test_time_cannot_be_called_before_the_deadline(game, seats):
    for now, step in bot_game(game, seats):
        due = game.deadline(step.state)
        if due is None or now < due:
            assert isinstance(game.apply_house(step.state, game.builtin_content(), TimeUp(), now), Refusal)


def test_an_unfinished_game_has_a_result_of_its_own(game, seats):
    content = game.builtin_content()
    played = [step.events for _, step in bot_game(game, seats)]
    whole = [event for events in played for event in events]
    assert game.result(played[0], content) != game.result(whole, content)
    assert game.figures(whole, content)
