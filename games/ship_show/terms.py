"""The game's small vocabularies."""

from enum import StrEnum


class Role(StrEnum):
    STOCKER = "stocker"
    SHIPPER = "shipper"


class Phase(StrEnum):
    SETUP = "setup"
    STOCKING = "stocking"
    WAITING = "waiting"
    """The Shippers have yet to start the clock of their shift, or of a timed Sale."""
    SHIPPING = "shipping"
    SALE = "sale"
    REVIEW = "review"


class Tool(StrEnum):
    FORKLIFT = "forklift"
    LABEL_MAKER = "label_maker"
    WALKIE_TALKIE = "walkie_talkie"


class Ending(StrEnum):
    """Why a Shipper shift or the Sale ended."""

    QUEUE_EMPTY = "queue_empty"
    TIME = "time"
    RETURNS = "returns"
    CLOCKED_OUT = "clocked_out"


class Outcome(StrEnum):
    """The performance review, best first."""

    TAKEOVER = "takeover"
    PROMOTED = "promoted"
    RECOMMENDED = "recommended"
    COMPANY_CAR = "company_car"
    BENEFITS = "benefits"
    DISCOUNT = "discount"
    T_SHIRTS = "t_shirts"
    PIZZA_PARTY = "pizza_party"
    COUPON = "coupon"
    PAT_ON_THE_BACK = "pat_on_the_back"
    TRY_AGAIN = "try_again"


SALE_WEEK = 4
"""Set-up is week 0, and the Monthly Sale is counted as a fourth."""
