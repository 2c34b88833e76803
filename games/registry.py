from games.core.contract import AnyGame
from games.tipping_point.game import TippingPoint

GAMES: dict[str, AnyGame] = {game.key: game for game in [TippingPoint()]}
