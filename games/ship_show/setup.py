"""Opens a sales period: the first, or one more."""

from msgspec.structs import replace

from games.core.chance import roll, shuffled
from games.core.contract import Step
from games.ship_show import levels, period
from games.ship_show.events import PeriodBegan
from games.ship_show.products import Catalogue
from games.ship_show.settings import Settings
from games.ship_show.state import Played, State
from games.ship_show.team import new_team
from games.ship_show.terms import Phase


def start(settings: Settings, catalogue: Catalogue, seats: int, seed: int) -> Played:
    return _begin_setup(State(settings, seed, new_team(seats), settings.level), catalogue, now=0)


def play_again(state: State, catalogue: Catalogue, swap_roles: bool, now: float) -> Played:
    fresh = State(
        state.settings,
        state.seed,
        state.team.swapped() if swap_roles else state.team,
        levels.next_level(state.level, len(state.face_down)),
        period=state.period + 1,
        attempts_made=state.attempts_made,
        proposals_made=state.proposals_made,
    )
    return _begin_setup(fresh, catalogue, now)


def _begin_setup(state: State, catalogue: Catalogue, now: float) -> Played:
    rng, seed = roll(state.seed)
    numbers = sorted({product.batch for product in catalogue.products})
    batches = rng.sample(numbers, levels.SETUP_BATCHES + levels.WEEKS)
    face_up, weekly = batches[: levels.SETUP_BATCHES], batches[levels.SETUP_BATCHES :]
    tray = shuffled((product.id for product in catalogue.products if product.batch in face_up), rng)
    state = replace(state, seed=seed, batches=tuple(weekly), tray=tray)
    began = PeriodBegan(state.level, state.team.roles)
    return Step(period.enter(state, Phase.SETUP, now, levels.SETUP_SECONDS), (began,))
