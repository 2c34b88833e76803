"""A bot sees its seat's view and the catalogue's kinds and traits, and nothing else."""

from random import Random

from games.ship_show import agreement
from games.ship_show.bots import shipper, stocker
from games.ship_show.moves import Move
from games.ship_show.products import Catalogue
from games.ship_show.state import State
from games.ship_show.terms import Phase
from games.ship_show.view_types import Floor, Post

PLACING_SECONDS = 2.0
THINKING_SECONDS = 4.0
NOD_SECONDS = 0.7
ALL_NODS_SECONDS = 2.5
"""However many bots there are, they agree within this time."""
CROWD = 40
"""This many nods take a server so long that a bot must not also stop to think."""


def bot_move(floor: Floor, post: Post, catalogue: Catalogue, rng: Random) -> Move:
    if floor.phase is Phase.SETUP:
        return stocker.set_up(floor, post, catalogue, rng)
    if post.stockroom:
        return stocker.move(floor, post, post.stockroom, catalogue, rng)
    return shipper.move(floor, post, catalogue, rng)


def bot_pause(state: State) -> float:
    if state.proposals or (state.is_arranging and (state.ready or not state.tray)):
        return min(NOD_SECONDS, ALL_NODS_SECONDS / agreement.needed(state))
    if state.is_arranging:
        return PLACING_SECONDS
    return THINKING_SECONDS if agreement.needed(state) < CROWD else NOD_SECONDS
