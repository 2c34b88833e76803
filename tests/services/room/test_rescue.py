"""A table is never stuck, and the console says where to go."""

import pytest
from django.utils import timezone
from markupsafe import escape
from msgspec.structs import replace

from games.decks.deck import Fit
from games.registry import GAMES
from games.tipping_point.state import Judging, Responding
from tests.builders import greedy_move, make_user, make_workshop, play_until, send, sensible_move, start_game
from tests.live.screens import console_html, every_screen, phone_html, projector_html
from training.models import Table
from training.models.tables import to_json
from training.services.common.errors import Refused
from training.services.play import presence, table_moves
from training.services.room import rescue, reseating
from training.services.workshops import lifecycle

pytestmark = pytest.mark.django_db
both_games = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def trainer():
    return make_user("trainer")


def fresh(table):
    return Table.objects.get(pk=table.pk)


def drop(table, seat):
    person, now = table.seats.get(number=seat).participant, timezone.now()
    person.workshop.phones.update(seen_at=now)
    person.workshop.phones.filter(pk=person.pk).update(seen_at=now - 2 * presence.AWAY_AFTER)
    presence.drop_the_silent(now)
    return person


def play_for(table, seat, trainer):
    rescue.play_for(table, seat, table.game.prompt(table.load_state()), table.revision, trainer)


def judging(state):
    return isinstance(state.stage, Judging)


MOMENTS = {
    "the judge": ("tipping_point", judging),
    "the last responder": (
        "tipping_point",
        lambda state: isinstance(state.stage, Responding) and len(state.stage.plays) == 2,
    ),
    "the only Stocker": ("ship_show", lambda state: state.phase == "stocking"),
}


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("mend", ["play for them", "a bot"])
@pytest.mark.parametrize("leaver", MOMENTS)
def test_a_table_gets_past_someone_who_leaves(leaver, mend, paused, trainer):
    game, moment = MOMENTS[leaver]
    workshop = make_workshop(4, game=game, **{"clock": "off"} if game == "ship_show" else {})
    table = play_until(start_game(workshop)[0], moment)
    [seat] = table.game.waiting_for(table.load_state())
    if paused:
        rescue.pause(table.activity, table, trainer)
    person = drop(table, seat)
    assert f"<bdi translate=no>{person.label}</bdi>’s phone has dropped" in console_html(workshop)

    if mend == "a bot":
        reseating.give_to_bot(person, trainer)
        assert (fresh(table).due_at is None) == paused
    elif paused:
        frozen = fresh(table)
        play_for(frozen, seat, trainer)
        with pytest.raises(Refused):
            play_for(fresh(table), seat, trainer)
        assert fresh(table).state_json == frozen.state_json
        assert "will be done when you resume" in console_html(workshop)
    rescue.resume(table.activity, table, trainer)
    assert table.log.filter(seat=seat, source="trainer").count() == (paused and mend != "a bot")
    for _ in range(11):  # A Stocker has ten tiles to place, and then says so.
        if moment((table := fresh(table)).load_state()):
            table_moves.play_due(table.pk, table.due_at) if mend == "a bot" else play_for(
                table, seat, trainer
            )

    assert not moment(fresh(table).load_state())
    assert table.log.filter(seat=seat).last().source == ("bot" if mend == "a bot" else "trainer")


@pytest.mark.parametrize("paused", [False, True])
def test_a_shipper_who_must_agree_holds_nobody_up_by_leaving(paused, trainer):
    [table] = start_game(make_workshop(4, game="ship_show"))
    table = play_until(table, lambda state: state.proposals and len(state.proposals[0].backers) == 2)
    [seat] = table.game.waiting_for(table.load_state())
    if paused:
        rescue.pause(table.activity, None, trainer)
    drop(table, seat)
    assert bool(fresh(table).load_state().proposals) == paused
    rescue.resume(table.activity, None, trainer)
    assert bool(fresh(table).load_state().proposals) == paused, "Their phone may only have locked"
    drop(table, seat)
    assert fresh(table).load_state().proposals == ()


def test_phones_that_lock_in_a_pause_and_wake_again_carry_nothing(trainer):
    [table] = start_game(make_workshop(4, game="ship_show"))
    table = play_until(table, lambda state: state.phase == "shipping" and state.proposals)
    before = table.load_state()
    rescue.pause(table.activity, None, trainer)
    sleepers = [drop(table, seat).pk for seat in table.game.waiting_for(before)]
    assert len(sleepers) == 2
    assert replace(fresh(table).load_state(), team=before.team) == before
    presence.seen(sleepers)
    rescue.resume(table.activity, None, trainer)
    assert fresh(table).load_state() == before


@pytest.mark.parametrize(("replaced", "phase"), [(True, "stocking"), (False, "waiting")])
def test_a_change_of_role_in_a_pause_ends_no_shift_until_it_is_over(replaced, phase, trainer):
    [table] = start_game(make_workshop(5, game="ship_show"))
    table = play_until(table, lambda state: state.phase == "stocking")
    assert send(table, 3, {"type": "Ready"}) is None
    rescue.pause(table.activity, None, trainer)
    lifecycle.assign_role(table, 4, "shipper")
    state = fresh(table).load_state()
    assert (state.phase, len(state.tray), state.team.roles[4]) == ("stocking", 10, "shipper")
    if replaced:
        lifecycle.assign_role(table, 0, "stocker")
    rescue.resume(table.activity, None, trainer)
    assert fresh(table).load_state().phase == phase


def test_a_finished_team_cannot_play_again_through_a_pause_or_last_orders(trainer):
    first, second = start_game(make_workshop(4, game="ship_show", team_size=2))
    first, again = play_until(first), {"type": "PlayAgain", "swap_roles": False}
    rescue.pause(first.activity, None, trainer)
    assert send(first, 0, again).code == "paused"
    rescue.resume(first.activity, second, trainer)
    assert "Resume all" in console_html(first.activity.workshop)
    rescue.resume(first.activity, None, trainer)
    lifecycle.call_last_orders(first.activity)
    assert send(first, 0, again).code == "not_allowed"


@pytest.mark.parametrize("paused", [False, True])
def test_a_neutral_player_takes_over_from_the_judge_and_their_card_leaves(paused, trainer):
    workshop = make_workshop(4)
    table = play_until(
        start_game(workshop)[0], lambda state: judging(state) and state.stage.contest.owner is not None
    )
    state = table.load_state()
    judge, staked = state.stage.contest.judge, {state.turn.seat, state.stage.contest.owner}
    [neutral] = {0, 1, 2, 3} - staked - {judge}
    drop(table, judge)
    if paused:
        rescue.pause(table.activity, None, trainer)
    assert f"Let <bdi translate=no>{table.seats.get(number=neutral).label}</bdi> judge" in console_html(
        workshop
    )
    with pytest.raises(Refused):
        rescue.deputise(table, judge, state.turn.seat, trainer)

    rescue.deputise(table, judge, neutral, trainer)
    assert (fresh(table).load_state() == state) == paused
    rescue.resume(table.activity, None, trainer)
    table = fresh(table)
    assert {each.seat for each in table.load_state().stage.plays} == staked
    assert send(table, neutral, sensible_move(table, neutral)) is None
    assert [len(player.hand) for player in fresh(table).load_state().players] == [3] * 4


def test_a_table_of_three_has_no_second_judge():
    table = play_until(start_game(make_workshop(3))[0], judging)
    state = table.load_state()
    assert table.game.deputies(state, state.stage.contest.judge) == ()


@both_games
def test_a_double_click_plays_once(game, trainer):
    workshop = make_workshop(4, game=game)
    [table] = start_game(workshop)
    seat = table.game.waiting_for(table.load_state())[0]
    play_for(table, seat, trainer)
    with pytest.raises(Refused):
        play_for(table, seat, trainer)
    assert table.log.filter(seat=seat).count() == workshop.interventions.count() == 1


@both_games
def test_a_pause_is_plain_on_every_screen_that_it_concerns(game, trainer):
    workshop = make_workshop(9, game=game)
    first, second, *_ = start_game(workshop)
    rescue.pause(first.activity, first, trainer)
    assert "has paused" in phone_html(first.seats.first().participant)
    assert "has paused" not in phone_html(second.seats.first().participant)
    assert "eyes on the trainer" not in projector_html(workshop)
    rescue.pause(first.activity, None, trainer)
    assert "eyes on the trainer" in projector_html(workshop)
    rescue.resume(first.activity, None, trainer)
    assert not first.activity.tables.exclude(paused_at=None).exists()


def test_a_game_that_has_not_started_cannot_be_resumed(trainer):
    activity = make_workshop(4).activities.get()
    lifecycle.begin(activity)
    with pytest.raises(Refused):
        rescue.resume(activity, None, trainer)


@pytest.mark.parametrize(
    ("game", "settings"),
    [("ship_show", {}), ("tipping_point", {"minutes": 20}), ("tipping_point", {"clock": True})],
)
def test_added_time_puts_the_deadline_back_a_minute(game, settings, trainer):
    [table] = start_game(make_workshop(4, game=game, **settings))
    rescue.add_time(table.activity, None, trainer)
    assert (fresh(table).due_at - table.due_at).total_seconds() == pytest.approx(60)


def test_time_is_neither_offered_nor_added_with_no_clock(trainer):
    workshop = make_workshop(4)
    [table] = start_game(workshop)
    assert "Add a minute" not in console_html(workshop)
    with pytest.raises(Refused, match="No clock"):
        rescue.add_time(table.activity, None, trainer)


@both_games
def test_a_stall_is_timed_from_the_last_move_and_not_while_paused(game, trainer):
    workshop = make_workshop(4, game=game)
    [table] = start_game(workshop)
    seat = table.game.waiting_for(table.load_state())[0]
    send(table, seat, sensible_move(table, seat))
    moved = int(table.log.last().made_at.timestamp())
    assert fresh(table).waiting_since > table.waiting_since
    assert f'data-since="{moved}" data-urgent-after="90"' in console_html(workshop)
    rescue.pause(table.activity, table, trainer)
    assert "No move for" not in console_html(workshop)


def test_a_table_that_never_challenges_is_pointed_out_until_it_does():
    workshop = make_workshop(4)
    table = play_until(start_game(workshop)[0], lambda state: state.turn.number == 8, greedy_move)
    assert "Nobody has challenged" not in console_html(workshop)
    table = play_until(table, lambda state: state.turn.number == 9, greedy_move)
    assert "Nobody has challenged" in console_html(workshop)
    play_until(table, lambda state: state.wins)
    assert "Nobody has challenged" not in console_html(workshop)


def test_an_unsafe_win_reaches_the_console_alone_until_the_trainer_has_talked(trainer):
    workshop = make_workshop(4, focus_topics=("allergens", "hazards"))
    table = play_until(start_game(workshop)[0], judging)
    deck, state = table.content, table.load_state()
    customer = next(
        deck.customer[piece.customer]
        for column in state.track
        for piece in column
        if piece and deck.customer[piece.customer].unsafe
    )
    card = next(each.id for each in deck.responses if customer.fit(each) is Fit.UNSAFE)
    owner = next(
        piece.owner for column in state.track for piece in column if piece and piece.customer == customer.id
    )
    contest = replace(state.stage.contest, customer=customer.id, owner=owner)
    rigged = Judging(contest, (replace(state.stage.plays[0], card=card), *state.stage.plays[1:]))
    Table.objects.filter(pk=table.pk).update(state_json=to_json(replace(state, stage=rigged)))
    assert send(table, contest.judge, {"type": "Pick", "card": card}) is None

    projector, console, *phones = every_screen(workshop)
    for secret in "An unsafe response won", escape(customer.note["en"]):
        assert secret in console
        assert not any(secret in html for html in (projector, *phones))
    rescue.settle(fresh(table), "unsafe_win-0", trainer)
    assert "An unsafe response won" not in console_html(workshop)

    # An own deck's customer needs no note. The trainer then gets the model answer's reason.
    simple = replace(deck, customers=tuple(replace(each, note={}) for each in deck.customers))
    [raised] = table.game.concerns(fresh(table).load_state(), simple)
    assert raised.facts["note"] == customer.model_answer.why
