"""The game's numbers, and what each level changes. A level keeps the changes of those before it."""

from games.ship_show.settings import TOP_LEVEL, Clock
from games.ship_show.terms import Outcome

WEEKS = 3
SETUP_BATCHES = 2
QUEUE_LIMIT = 10
SETUP_SECONDS = 180
SHIFT_SECONDS = 150
FORKLIFT_SECONDS = 15
CLOCK_STRETCH = {Clock.NORMAL: 1.0, Clock.RELAXED: 1.5, Clock.DOUBLE: 2.0}

BY_MONEY = (Outcome.PROMOTED, Outcome.RECOMMENDED, Outcome.COMPANY_CAR, Outcome.BENEFITS, Outcome.DISCOUNT)
BY_FACE_DOWN = {1: Outcome.PIZZA_PARTY, 2: Outcome.COUPON, 3: Outcome.PAT_ON_THE_BACK}


def allowance(level: int, week: int) -> int:
    """How many returns a shift survives."""
    return 0 if level >= 2 else {1: 3, 2: 2, 3: 1}.get(week, 0)


def stockers_set_up(level: int) -> bool:
    return level < 3


def prices(level: int) -> tuple[int, ...]:
    return (4, 6) if level >= 4 else (2, 4, 6)


def batch_size(level: int) -> int:
    return 8 if level >= 5 else 10


def money_bands(level: int) -> tuple[int, ...]:
    return (24, 20, 16, 12, 8) if level >= 5 else (30, 25, 20, 15, 10)


def sale_is_timed(level: int) -> bool:
    return level >= 6


def outcome(level: int, face_down: int, money: int) -> Outcome:
    if face_down:
        return BY_FACE_DOWN.get(face_down, Outcome.TRY_AGAIN)
    bands = zip(BY_MONEY, money_bands(level), strict=True)
    earned = next((reward for reward, least in bands if money >= least), Outcome.T_SHIRTS)
    return Outcome.TAKEOVER if earned is Outcome.PROMOTED and level == TOP_LEVEL else earned


def next_level(level: int, face_down: int) -> int:
    return level if face_down else min(level + 1, TOP_LEVEL)
