import msgspec
import pytest

from games.core.contract import Refusal, Step
from games.core.house import AddTime, Attendance, LastOrders, TimeUp
from games.core.simulator import play
from games.decks.deck import Fit, builtin_deck
from games.decks.own_words import best_liked, least_ticked
from games.say_it.game import SayIt
from games.say_it.moves import Choose, Next, Say, Tick, Vote
from games.say_it.settings import Settings
from tests.old_deck import old_deck

GAME, DECK = SayIt(), builtin_deck()


class Table:
    def __init__(self, seats=3, seed=1, **settings):
        step = GAME.start(Settings(**settings), DECK, seats, seed)
        self.state, self.events, self.now = step.state, list(step.events), 0

    def take(self, outcome):
        if isinstance(outcome, Step):
            self.state = outcome.state
            self.events += outcome.events
            return None
        return outcome.code

    def move(self, seat, move):
        return self.take(GAME.apply(self.state, DECK, seat, move, self.now))

    def house(self, move):
        return self.take(GAME.apply_house(self.state, DECK, move, self.now))

    def run_out(self):
        self.now = max(self.now, GAME.deadline(self.state))
        assert self.house(TimeUp()) is None

    def say(self, *words):
        for seat, each in enumerate(words):
            assert self.move(seat, Say(each) if isinstance(each, str) else each) is None

    def vote(self, *words):
        for seat, each in enumerate(words):
            if each:
                assert self.move(seat, Vote(self.place_of(each))) is None

    def place_of(self, words):
        return next(place for place, text in self.board.ballot.items() if words in text.values())

    def hide(self, words):
        self.state = GAME.rewrite_typed(self.state, lambda typed: "" if typed == words else typed)

    @property
    def board(self):
        return GAME.public_view(self.state, DECK)

    @property
    def customer(self):
        return DECK.customer[self.state.customer]

    @property
    def model(self):
        return self.customer.model_answer.text["en"]

    @property
    def result(self):
        return GAME.result(self.events, DECK)


def test_a_round_from_typing_to_the_next_customer():
    table = Table()
    first = table.customer
    table.say("One", "Two", "Three")
    assert len(table.board.ballot) == 4
    assert table.move(0, Vote(table.place_of("One"))) == "not_allowed"
    table.vote(table.model, "One", "One")
    top, model, *_ = table.board.lines
    assert (top.authors, top.votes, top.wins, top.beats_model) == ((0,), 2, True, True)
    assert (model.is_model, model.votes, model.wins) == (True, 1, False)
    assert table.board.musts == first.musts
    assert table.move(0, Tick((9,))) == "not_allowed"
    table.say(Tick((0, 1, 1)), Tick((0,)), Next())
    assert (table.board.round, table.board.phase) == (2, "writing")
    assert table.customer != first
    assert [(each.ticked, each.asked) for each in table.result.musts[:2]] == [(2, 2), (1, 2)]
    assert [(each.words, each.votes) for each in table.result.quotes] == [("One", 2)]


@pytest.mark.parametrize(
    ("words", "refusal"), [(" \n\x00", "reply_empty"), ("é" * 161, "reply_too_long"), ("e\u0301" * 160, None)]
)
def test_the_length_of_a_reply(words, refusal):
    assert Table().move(0, Say(words)) == refusal


def test_the_ballot_says_nothing_of_who_wrote_what():
    def ballot(*words, seed=1):
        table = Table(seed=seed)
        table.say(*words)
        return table

    one, other = ballot("One", "Two", "Three").board, ballot("Three", "One", "Two").board
    assert msgspec.structs.replace(one, ballot={}) == msgspec.structs.replace(other, ballot={})
    tables = [ballot("One", "Two", "Three", seed=seed) for seed in range(40)]
    assert (
        {each.place_of(each.model) for each in tables}
        == {each.place_of("One") for each in tables}
        == {0, 1, 2, 3}
    )


def test_nothing_typed_is_seen_by_others_while_the_table_writes():
    table = Table()
    table.say("A secret")
    assert b"secret" not in msgspec.json.encode([table.board, GAME.private_view(table.state, DECK, 1)])


def test_the_same_words_are_one_line_whose_authors_share_its_votes():
    table = Table(4)
    table.say("Let me check.", "let me CHECK", "🙂", "🙃")
    assert len(table.board.ballot) == 4
    assert table.move(1, Vote(table.place_of("Let me check."))) == "not_allowed"
    table.vote("🙂", "🙂", "Let me check.", "Let me check.")
    assert [line.authors for line in table.board.lines if line.wins] in ([(0, 1), (2,)], [(2,), (0, 1)])
    assert [row.place for row in table.board.standings] == [1, 1, 1, 4]


def test_the_model_answer_appears_once_however_it_is_reached():
    table = Table()
    model = table.customer.model_answer
    table.say(Choose(model.id), model.text["es"].upper(), model.text["en"])
    (line,) = table.board.lines
    assert (line.is_model, line.authors) == (True, (0, 1, 2))
    assert table.result.typed == 0


def test_an_empty_round_shows_the_model_answer_and_waits_there():
    table = Table()
    table.run_out()
    assert [(line.is_model, line.authors) for line in table.board.lines] == [(True, ())]
    assert GAME.deadline(table.state) is None
    assert table.move(0, Tick()) == "not_allowed"


def test_someone_who_ran_out_of_time_can_still_vote():
    table = Table()
    table.say("One")
    table.run_out()
    table.vote(table.model, "One", "One")
    assert table.board.phase == "reveal"


@pytest.mark.parametrize("clock", [True, False])
def test_a_table_does_not_wait_long_for_someone_who_has_gone(clock):
    table = Table(clock=clock)
    table.house(Attendance(away=(2,), bots=()))
    table.say("One", "Two")
    assert table.board.clock_ends == 20
    table.house(Attendance(away=(), bots=()))
    assert table.board.clock_ends == (75 if clock else None)
    table.house(Attendance(away=(2,), bots=()))
    table.run_out()
    table.vote("Two", "One")
    table.run_out()
    table.say(Next(), Next())
    table.run_out()
    assert table.board.round == 2


def test_the_reveal_waits_for_most_people_and_never_for_a_bot():
    table = Table(4)
    table.house(Attendance(away=(), bots=(3,)))
    table.run_out()
    table.say(Next())
    assert (GAME.waiting_for(table.state), table.board.clock_ends) == ((1, 2), None)
    table.move(1, Next())
    table.house(AddTime(60))
    assert table.board.clock_ends == table.now + 80


def test_a_vote_for_a_hidden_line_is_cast_again():
    table = Table()
    table.say("Rude", "Two", "Three")
    table.vote(None, "Rude")
    table.hide("Rude")
    table.vote("Two", "Three", "Two")
    assert [(row.seat, row.votes) for row in table.board.standings] == [(1, 2), (2, 1), (0, 0)]


def test_hiding_the_last_thing_to_vote_for_moves_the_table_on():
    table = Table(clock=False)
    model = Choose(table.customer.model_answer.id)
    table.say("Rude", model, model)
    table.vote(table.model)
    table.hide("Rude")
    table.run_out()
    assert table.board.phase == "reveal"


def test_an_unsafe_reply_that_wins_is_raised_with_the_trainer():
    tables = (Table(seed=seed) for seed in range(99))
    table = next(each for each in tables if Fit.UNSAFE in [reply.fit for reply in each.customer.replies])
    unsafe = next(reply for reply in table.customer.replies if reply.fit is Fit.UNSAFE)
    table.say(Choose(unsafe.id), "Two", "Three")
    table.vote("Two", unsafe.text["en"], unsafe.text["en"])
    assert [each.facts["note"] for each in GAME.concerns(table.state, DECK)] == [unsafe.why]


def test_an_unsafe_reply_that_ties_is_raised_wherever_it_stands_on_the_ballot():
    places = set()
    for table in (Table(seed=seed) for seed in range(60)):
        if unsafe := next((reply for reply in table.customer.replies if reply.fit is Fit.UNSAFE), None):
            table.say(Choose(unsafe.id), "Two", "Three")
            places.add(table.place_of(unsafe.text["en"]))
            table.vote("Two", "Three", unsafe.text["en"])
            assert [each.code for each in GAME.concerns(table.state, DECK)] == ["unsafe_win"]
    assert len(places) > 2


def table_with_first_customer(*, is_about_safety):
    tables = (Table(seed=seed) for seed in range(99))
    return next(each for each in tables if each.board.is_about_safety == is_about_safety)


def test_last_orders_makes_this_round_the_last():
    table = table_with_first_customer(is_about_safety=False)
    assert table.house(LastOrders()) is None
    assert isinstance(GAME.apply_house(table.state, DECK, LastOrders(), 0), Refusal)
    table.say("One", "Two", "Three")
    table.vote(table.model, "One", "One")
    table.say(Next(), Next(), Next())
    assert GAME.is_over(table.state)
    assert [(each.code, each.seats) for each in table.board.awards] == [
        ("beat_the_book", (0,)),
        ("good_ear", (0,)),
    ]


def test_outvoting_the_model_answer_on_a_safety_matter_wins_no_award():
    table = table_with_first_customer(is_about_safety=True)
    table.house(LastOrders())
    table.say("One", "Two", "Three")
    table.vote(table.model, "One", "One")
    table.say(Next(), Next(), Next())
    assert [each.code for each in table.board.awards] == ["good_ear"]
    assert (table.board.standings[0].seat, table.board.standings[0].votes) == (0, 2)


def test_a_bots_vote_puts_nothing_in_the_debrief():
    table = Table()
    table.house(Attendance(away=(), bots=(2,)))
    table.say("One", "Two", Choose(table.customer.replies[1].id))
    table.vote("Two", table.model, "One")
    assert [each.words for each in table.result.quotes] == ["Two"]


def test_the_debrief_takes_one_line_for_each_customer_first_and_adds_tables_ticks_up():
    results = []
    for seed, words in [(1, "One"), (1, "ONE!"), (2, "Other")]:
        table = Table(4, seed)
        table.say(words, f"Second {seed}", "Three", "Four")
        table.vote(f"Second {seed}", words, words, words)
        table.say(Tick((0,)), Tick((0, 2) if len(table.customer.musts) > 2 else (0,)))
        results.append(table.result)
    quotes = best_liked([quote for each in results for quote in each.quotes], 3)
    assert [each.words for each in quotes] == ["One", "Other", "Second 1"]
    worst = least_ticked([count for each in results for count in each.musts], 3)
    assert [(each.ticked, each.asked) for each in worst] == [(0, 4), (0, 2)]


def test_focus_topics_come_first():
    customers = Table(focus_topics=("allergens",), rounds=5).state.customers
    assert [DECK.customer[each].topic for each in customers] == ["allergens"] * 5


def test_a_deck_with_no_replies_lends_its_shared_cards():
    assert play(GAME, Settings(), old_deck(), 8, seed=1).finished
