"""A team that a test can walk through a sales period, by real moves alone."""

from random import Random

from games.core.contract import Refusal
from games.core.house import Attendance, TimeUp
from games.ship_show.game import ShipShow
from games.ship_show.moves import Buy, ClockOut, Put, Ready, Ship, StartClock
from games.ship_show.products import builtin_catalogue
from games.ship_show.settings import Settings
from games.ship_show.terms import Phase
from games.ship_show.warehouse import free_cells

GAME = ShipShow()
CATALOGUE = builtin_catalogue()


class Crew:
    def __init__(self, seats=2, seed=0, **settings):
        step = GAME.start(Settings(**settings), CATALOGUE, seats, seed)
        self.state, self.events, self.now = step.state, list(step.events), 0.0

    @property
    def floor(self):
        return GAME.public_view(self.state, CATALOGUE)

    @property
    def waiting(self):
        return GAME.waiting_for(self.state)

    def post(self, seat):
        return GAME.private_view(self.state, CATALOGUE, seat)

    def last(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]

    def cell(self, product):
        return self.state.tile_of(product).cell

    def refusal(self, seat, move):
        return GAME.apply(self.state, CATALOGUE, seat, move, self.now).code

    def house_refusal(self, move):
        return GAME.apply_house(self.state, CATALOGUE, move, self.now).code

    def move(self, seat, move):
        return self._keep(GAME.apply(self.state, CATALOGUE, seat, move, self.now))

    def house(self, move):
        return self._keep(GAME.apply_house(self.state, CATALOGUE, move, self.now))

    def attend(self, away=(), bots=()):
        return self.house(Attendance(away, bots))

    def time_up(self):
        self.now = GAME.deadline(self.state)
        return self.house(TimeUp())

    def agree(self, plan):
        for seat in sorted(self.state.team.shippers)[: self.floor.needed]:
            self.move(seat, plan)
        return self

    def stock(self):
        """Fills the grid from A1, through set-up if need be, and stops before the clock starts."""
        while self.state.is_arranging:
            seat = self.waiting[0]
            tray, cell = self.state.tray, free_cells(self.state.tile_at)[0]
            self.move(seat, Put(tray[0], cell) if tray else Ready())
        return self

    def begin(self):
        return self.stock().agree(StartClock())

    def ship(self, orders):
        for _ in range(orders):
            self.agree(Ship(self.state.queue[0], self.cell(self.state.queue[0])))
        return self

    def miss(self):
        return self.agree(Ship(self.state.queue[0], self.cell(self.state.queue[1])))

    def week(self, orders):
        self.begin().ship(orders)
        return self.agree(ClockOut()) if self.state.phase is Phase.SHIPPING else self

    def equipped(self, tool):
        """In week two's shift, with one use of a tool."""
        return self.week(10).agree(Buy(tool)).begin()

    def let_bots_play(self):
        """Until no bot is waited for. Returns their moves."""
        moves = []
        while bots := [seat for seat in self.waiting if seat in self.state.team.bots]:
            moves.append(GAME.bot_move(self.floor, self.post(bots[0]), CATALOGUE, Random(len(moves))))
            self.move(bots[0], moves[-1])
        return moves

    def _keep(self, step):
        assert not isinstance(step, Refusal), step
        self.state = step.state
        self.events += step.events
        return self
