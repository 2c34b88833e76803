"""Customers, their own replies, the shared response cards and the answer key."""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, cached_property

import msgspec
from msgspec.structs import force_setattr

from games.core.data import Frozen
from games.core.text import Text
from games.decks.deck_files import read_built_in

DEFAULT_PICTURE = "speech-balloon"
DEFAULT_DECK = "restaurant"
BUILT_IN = ("restaurant", "shop", "hotel", "call-centre")
USUAL_ACTION = {"en": "Read this customer out at the next huddle, and practise the best reply in pairs."}
USUAL_TOPIC, USUAL_TIP = "general", 3
TOPIC_LENGTH = 40
THEME_LENGTH = 60


class Skill(StrEnum):
    LISTEN = "listen"
    CARE = "care"
    FIX = "fix"
    HONEST = "honest"
    SAFETY = "safety"
    FINISH = "finish"


class Topic(StrEnum):
    """The restaurant's topics. Any string can be a deck's topic."""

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


_KNOWN_TOPICS: dict[str, Topic] = {topic.value: topic for topic in Topic}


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
LISTED_FITS = (Fit.GREAT, Fit.GOOD, Fit.HARMFUL, Fit.UNSAFE)
"""A customer lists approaches under each of these, in a field of the same name. The rest are weak."""


class Response(Frozen, frozen=True):
    id: str
    approach: str
    text: Text


class Reply(Frozen, frozen=True):
    """Something that one customer might be told. Its id reaches phones, so it must not hint at its fit."""

    id: str
    fit: Fit
    text: Text
    why: Text = {}
    reaction: Text = {}

    @property
    def response(self) -> Response:
        """Its words alone, to stand wherever a shared card can."""
        return Response(self.id, "", self.text)


class Customer(Frozen, frozen=True):
    id: str
    topic: str
    skill: Skill
    tip: int
    title: Text
    text: Text
    note: Text
    action: Text
    picture: str = DEFAULT_PICTURE
    great: tuple[str, ...] = ()
    good: tuple[str, ...] = ()
    harmful: tuple[str, ...] = ()
    unsafe: tuple[str, ...] = ()
    overrides: dict[str, Fit] = {}
    replies: tuple[Reply, ...] = ()
    musts: tuple[Text, ...] = ()
    """What any good reply does."""

    def __post_init__(self) -> None:
        force_setattr(self, "topic", _KNOWN_TOPICS.get(self.topic, self.topic))

    @property
    def model_answer(self) -> Reply | None:
        return next((reply for reply in self.replies if reply.fit == Fit.GREAT), None)

    @property
    def lesson(self) -> Text:
        """The note, or else the model answer's why. A simple customer has neither."""
        return self.note or (self.model_answer.why if self.model_answer else {})

    @property
    def next_step(self) -> Text:
        """For a manager."""
        return self.action or USUAL_ACTION

    @property
    def grades_cards(self) -> bool:
        """Whether the shared cards have a key for this customer, which Tipping Point needs."""
        return not self.replies or any(self.key.values()) or bool(self.overrides)

    def reply(self, reply_id: str) -> Reply | None:
        return next((reply for reply in self.replies if reply.id == reply_id), None)

    @property
    def key(self) -> dict[Fit, tuple[str, ...]]:
        return {
            Fit.UNSAFE: self.unsafe,
            Fit.HARMFUL: self.harmful,
            Fit.GREAT: self.great,
            Fit.GOOD: self.good,
        }

    def grade(self, approach: str) -> Fit:
        return next((fit for fit, approaches in self.key.items() if approach in approaches), Fit.WEAK)

    def fit(self, response: Response) -> Fit:
        if not response.approach and (own := self.reply(response.id)):
            return own.fit
        return self.overrides.get(response.id) or self.grade(response.approach)

    def is_suited_by(self, response: Response) -> bool:
        return self.fit(response).points >= Fit.GOOD.points


Card = Customer | Response


class Approval(Frozen, frozen=True):
    """A trainer's word that a customer is right. It holds while the customer still has this digest."""

    digest: str
    account: int
    reviewer: str
    signed_on: dt.date | None = None


class Deck(Frozen, frozen=True, dict=True, eq=False):
    name: str
    customers: tuple[Customer, ...]
    responses: tuple[Response, ...]
    id: str = ""
    """What history knows it by, whatever it is renamed. A deck read from a spreadsheet has none yet."""
    setting: Text = {}
    """A sentence for the briefing, such as "You run the counter of a pizzeria"."""
    themes: dict[str, tuple[str, ...]] = {}
    """By name, each set of topics that can fill a workshop."""
    approvals: dict[str, Approval] = {}
    """By customer. Read them through `deck_review`, which knows whether each still holds."""

    def __eq__(self, other: object) -> bool:
        """The id and the approvals are left out, so that a deck equals its own export."""
        return isinstance(other, Deck) and all(
            getattr(self, field) == getattr(other, field)
            for field in self.__struct_fields__
            if field not in ("id", "approvals")
        )

    __ne__ = object.__ne__

    @cached_property
    def customer(self) -> dict[str, Customer]:
        return {customer.id: customer for customer in self.customers}

    @cached_property
    def response(self) -> dict[str, Response]:
        return {response.id: response for response in self.responses}

    @cached_property
    def answer(self) -> dict[str, Response]:
        """Everything that a person may choose: the shared cards, and every customer's own replies."""
        return self.response | {reply.id: reply.response for each in self.customers for reply in each.replies}

    @cached_property
    def card_customers(self) -> tuple[Customer, ...]:
        """Those whom the shared cards can answer."""
        return tuple(customer for customer in self.customers if customer.grades_cards)

    @property
    def has_replies(self) -> bool:
        return any(customer.replies for customer in self.customers)

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(customer.topic for customer in self.customers))

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.customers, *self.responses)

    @cached_property
    def approaches(self) -> dict[str, list[Response]]:
        found: dict[str, list[Response]] = {}
        for response in self.responses:
            found.setdefault(response.approach, []).append(response)
        return found

    @property
    def languages(self) -> list[str]:
        """In the order in which the cards first use them."""
        texts = [card.text for card in self.cards]
        texts += [text for each in self.customers for text in (each.title, each.note, each.action)]
        return list(dict.fromkeys(language for text in texts for language in text))

    def fit(self, customer: str, response: str) -> Fit:
        return self.customer[customer].fit(self.answer[response])

    def best(self, customer: str, responses: Iterable[str]) -> str:
        """The first of the best fits. An unsafe response ranks below a harmful one."""
        return min(responses, key=lambda response: list(Fit).index(self.fit(customer, response)))


@cache
def builtin_deck(deck_id: str = DEFAULT_DECK) -> Deck:
    """Raises KeyError for an id that is not in BUILT_IN."""
    if deck_id not in BUILT_IN:
        raise KeyError(deck_id)
    return msgspec.convert(read_built_in(deck_id), Deck)
