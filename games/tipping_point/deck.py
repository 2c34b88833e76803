"""Customers, responses and the answer key."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, cached_property
from importlib.resources import files

import msgspec

from games.core.data import Frozen
from games.core.text import Text


class Skill(StrEnum):
    LISTEN = "listen"
    CARE = "care"
    FIX = "fix"
    HONEST = "honest"
    SAFETY = "safety"
    FINISH = "finish"


class Topic(StrEnum):
    ALLERGENS = "allergens"
    WRONG_ORDER = "wrong_order"
    WAITING = "waiting"
    QUALITY = "quality"
    PAYMENT = "payment"
    DELIVERY = "delivery"
    ACCESSIBILITY = "accessibility"
    ABUSE = "abuse"
    HAZARDS = "hazards"
    NO_COMPLAINT = "no_complaint"


class Fit(StrEnum):
    """Best first."""

    GREAT = "great"
    GOOD = "good"
    WEAK = "weak"
    HARMFUL = "harmful"
    UNSAFE = "unsafe"

    @property
    def points(self) -> int:
        return _POINTS[self]


_POINTS = {Fit.GREAT: 3, Fit.GOOD: 2, Fit.WEAK: 1, Fit.HARMFUL: 0, Fit.UNSAFE: 0}


class Response(Frozen, frozen=True):
    id: str
    approach: str
    text: Text


class Customer(Frozen, frozen=True):
    id: str
    topic: Topic
    skill: Skill
    tip: int
    title: Text
    text: Text
    note: Text
    action: Text
    picture: str = "speech-balloon"
    great: tuple[str, ...] = ()
    good: tuple[str, ...] = ()
    harmful: tuple[str, ...] = ()
    unsafe: tuple[str, ...] = ()
    overrides: dict[str, Fit] = {}

    def fit(self, response: Response) -> Fit:
        if response.id in self.overrides:
            return self.overrides[response.id]
        key = {Fit.UNSAFE: self.unsafe, Fit.HARMFUL: self.harmful, Fit.GREAT: self.great, Fit.GOOD: self.good}
        return next((fit for fit, approaches in key.items() if response.approach in approaches), Fit.WEAK)


class Deck(Frozen, frozen=True, dict=True):
    name: str
    customers: tuple[Customer, ...]
    responses: tuple[Response, ...]

    @cached_property
    def customer(self) -> dict[str, Customer]:
        return {customer.id: customer for customer in self.customers}

    @cached_property
    def response(self) -> dict[str, Response]:
        return {response.id: response for response in self.responses}

    def fit(self, customer: str, response: str) -> Fit:
        return self.customer[customer].fit(self.response[response])

    def best(self, customer: str, responses: Iterable[str]) -> str:
        """The first of the best fits. An unsafe response ranks below a harmful one."""
        return min(responses, key=lambda response: list(Fit).index(self.fit(customer, response)))


@cache
def builtin_deck() -> Deck:
    return msgspec.toml.decode(files(__package__).joinpath("deck.toml").read_bytes(), type=Deck)
