from games.core.contract import Game
from games.ship_show import bots, house, legal, results, rules, setup, views, waiting
from games.ship_show.events import Event
from games.ship_show.moves import Move
from games.ship_show.products import Catalogue, builtin_catalogue
from games.ship_show.settings import Settings, playing_minutes, table_sizes
from games.ship_show.state import State
from games.ship_show.terms import Phase, Role
from games.ship_show.view_types import Floor, Post


class ShipShow(Game[Settings, Catalogue, State, Move, Event, Floor, Post]):
    key = "ship_show"
    format_version = 1

    settings_type = Settings
    content_type = Catalogue
    state_type = State
    move_type = Move
    event_type = Event
    roles = tuple(role.value for role in Role)

    builtin_content = staticmethod(builtin_catalogue)
    table_sizes = staticmethod(table_sizes)
    playing_minutes = staticmethod(playing_minutes)
    start = staticmethod(setup.start)
    legal_moves = staticmethod(legal.legal_moves)
    waiting_for = staticmethod(waiting.waiting_for)
    held_up_by = staticmethod(waiting.held_up_by)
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
        return f"{state.period}-{state.week}-{state.phase}"

    def role_of(self, state: State, seat: int) -> str:
        return state.team.roles[seat].value

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.REVIEW
