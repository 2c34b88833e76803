"""A bot sees its seat's view and the catalogue's kinds and traits, and nothing else."""

from random import Random

from games.ship_show.bots import shipper, stocker
from games.ship_show.moves import Move
from games.ship_show.products import Catalogue
from games.ship_show.view_types import Floor, Post
from games.ship_show.words import Phase


def bot_move(floor: Floor, post: Post, catalogue: Catalogue, rng: Random) -> Move:
    if floor.phase is Phase.SETUP:
        return stocker.set_up(floor, post, catalogue, rng)
    if post.stockroom:
        return stocker.move(floor, post, post.stockroom, catalogue, rng)
    return shipper.move(floor, post, catalogue, rng)
