from games.core.data import Tagged


class Take(Tagged, frozen=True):
    card: str


class Serve(Tagged, frozen=True):
    card: str


class Challenge(Tagged, frozen=True):
    card: str


class Rescue(Tagged, frozen=True):
    card: str


class Pass(Tagged, frozen=True):
    pass


class Respond(Tagged, frozen=True):
    card: str


class Pick(Tagged, frozen=True):
    card: str


Move = Take | Serve | Challenge | Rescue | Pass | Respond | Pick
