from msgspec.structs import replace

from games.core.simulator import play, steps
from games.tipping_point.events import Started
from games.tipping_point.moves import Challenge, Rescue, Serve, Take
from games.tipping_point.results import standings
from games.tipping_point.settings import Settings
from tests.games.tipping_point.tables import DECK, GAME, Table


def test_most_tips_wins_then_most_customers_and_a_further_tie_is_shared():
    tips = {"a": 4, "b": 2, "c": 2, "d": 4, "e": 5, "f": 1}
    deck = replace(DECK, customers=tuple(replace(DECK.customer[card], tip=tip) for card, tip in tips.items()))
    rows = standings(["a", "bc", "d", "e", "f"], deck)
    assert [(row.seat, row.place) for row in rows] == [(3, 1), (1, 2), (0, 3), (2, 3), (4, 5)]


def test_the_recorded_events_give_the_result_that_the_table_saw():
    *_, (_, last) = steps(GAME, Settings(), DECK, 4, seed=3)
    events = play(GAME, Settings(), DECK, 4, seed=3).events
    assert GAME.result(events, DECK).standings == GAME.public_view(last.state, DECK).standings
    assert GAME.result(events, DECK).finished
    assert not GAME.result(events[:-1], DECK).finished


def test_the_estimated_length_counts_each_action_contest_and_response_once():
    table = Table("- a - -", wrap_up="b - - -", owners={"a": 1}, red_zone=("z",)).give(1, tipping_points=1)
    table.play(Serve("b"), Challenge("a")).win(0).play(Take("x"), Rescue("z")).win(0)
    figures = GAME.figures([Started(4, fresh_hands=True), *table.events], DECK)
    assert (figures["challenges"], figures["rescues"]) == (1, 1)
    assert figures["estimated_minutes"] == (4 * 10 + 2 * 30 + 6 * 10) / 60
