from games.core.contract import Game
from games.tipping_point import bots, concerns, house, legal, results, rules, setup, views, waiting
from games.tipping_point.deck import Deck, builtin_deck
from games.tipping_point.events import Event
from games.tipping_point.moves import Move
from games.tipping_point.settings import Settings, playing_minutes, table_sizes
from games.tipping_point.state import Over, State
from games.tipping_point.view_types import Board, Hand


class TippingPoint(Game[Settings, Deck, State, Move, Event, Board, Hand]):
    key = "tipping_point"
    format_version = 1

    settings_type = Settings
    content_type = Deck
    state_type = State
    move_type = Move
    event_type = Event

    builtin_content = staticmethod(builtin_deck)
    table_sizes = staticmethod(table_sizes)
    playing_minutes = staticmethod(playing_minutes)
    start = staticmethod(setup.start)
    legal_moves = staticmethod(legal.legal_moves)
    waiting_for = staticmethod(waiting.waiting_for)
    deputies = staticmethod(waiting.deputies)
    concerns = staticmethod(concerns.concerns)
    apply = staticmethod(rules.apply)
    apply_house = staticmethod(house.apply_house)
    deadline = staticmethod(house.deadline)
    public_view = staticmethod(views.public_view)
    private_view = staticmethod(views.private_view)
    bot_move = staticmethod(bots.bot_move)
    bot_pause = staticmethod(bots.bot_pause)
    result = staticmethod(results.result)
    figures = staticmethod(results.figures)

    def prompt(self, state: State) -> str:
        return str(state.prompt)

    def is_over(self, state: State) -> bool:
        return isinstance(state.stage, Over)
