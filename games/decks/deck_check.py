"""What in a deck would spoil a game or the score."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from enum import StrEnum, auto
from itertools import islice
from math import comb

from msgspec.structs import replace

from games.core.data import Frozen
from games.core.text import Text
from games.decks.card_texts import MUST, text_at, texts_of
from games.decks.dealing import CUSTOMERS_FOR, HAND_SIZE
from games.decks.deck import THEME_LENGTH, TOPIC_LENGTH, Card, Customer, Deck, Fit, Response, Skill
from games.decks.habit import GOOD, favourites, habit_score
from games.decks.tells import LONGEST, SHORTEST, tells_in

MOST_CARDS = 200
FEWEST_CUSTOMERS = min(CUSTOMERS_FOR.values())
ENOUGH_CUSTOMERS = max(CUSTOMERS_FOR.values())
FEWEST_RESPONSES = HAND_SIZE * max(CUSTOMERS_FOR)
TIPS = range(1, 10)
ID_LENGTH = 32
ID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{ID_LENGTH - 1}}}")
APPROACH_LENGTH = 40
APPROACH = re.compile(rf"[^,;\s]{{1,{APPROACH_LENGTH}}}")
# A service check asks about each skill on each of two forms, and offers two lesser responses.
CUSTOMERS_PER_SKILL = 2
FEWEST_POOR_RESPONSES = 2
RARE_CHOICE = 0.4
NEARLY_ALWAYS = 0.8
ON_TRACK = 65
FEWEST_REPLIES, MOST_REPLIES = 3, 6
MOST_MUSTS = 5
MOST_THEMES = 20
GOOD_CARDS = max(CUSTOMERS_FOR) - 1
"""One for each hand at the largest table, where the judge holds none."""
THEME_CUSTOMERS = CUSTOMERS_PER_SKILL * len(Skill)


class Room(Frozen, frozen=True):
    """How much of a text fits on a phone."""

    characters: int
    words: int

    @property
    def most(self) -> int:
        """Past this many characters the text is no longer cramped but broken."""
        return 2 * self.characters


ROOM: dict[type[Card], dict[str, Room]] = {
    Customer: {"title": Room(20, 5), "text": Room(180, 30), "note": Room(250, 50), "action": Room(200, 40)},
    Response: {"text": Room(90, 15)},
}
PART_ROOM = {"reply": Room(180, 25), "why": Room(200, 35), "reaction": Room(90, 12), MUST: Room(70, 12)}
"""For the texts of a customer's replies and musts."""
SETTING_ROOM = Room(120, 20)


class Flaw(StrEnum):
    TOO_MANY_CARDS = auto()
    UNUSABLE_ID = auto()
    DUPLICATE_ID = auto()
    NO_TEXT = auto()
    FAR_TOO_LONG = auto()
    UNUSABLE_TIP = auto()
    UNKNOWN_PICTURE = auto()
    UNUSABLE_APPROACH = auto()
    UNKNOWN_APPROACH = auto()
    GRADED_TWICE = auto()
    UNKNOWN_OVERRIDE = auto()
    UNUSABLE_TOPIC = auto()
    UNUSABLE_THEME = auto()
    TOO_MANY_THEMES = auto()
    REPLY_COUNT = auto()
    NO_BEST_REPLY = auto()
    SECOND_BEST_REPLY = auto()
    NO_POOR_REPLY = auto()
    SAME_REPLY = auto()
    TOO_MANY_MUSTS = auto()

    TOO_FEW_CUSTOMERS = auto()
    TOO_FEW_RESPONSES = auto()
    NO_GOOD_RESPONSE = auto()
    NO_REAL_CHOICE = auto()

    SHORT_GAME = auto()
    TOO_LONG = auto()
    SAME_TEXT = auto()
    RARE_CHOICE = auto()
    UNGRADED = auto()
    ALWAYS_WINS = auto()
    HABIT_PAYS = auto()
    THIN_SKILL = auto()
    OUTDATED = auto()
    NO_CARD_GAME = auto()
    FEW_GOOD_CARDS = auto()
    UNKNOWN_TOPIC = auto()
    THIN_THEME = auto()
    OFTEN_LONGEST = auto()
    OFTEN_SHORTEST = auto()
    TELLING_WORD = auto()


class Finding(Frozen, frozen=True):
    flaw: Flaw
    card: Card | None = None
    field: str = ""
    language: str = ""
    facts: dict[str, int | str] = {}
    position: int | None = None
    """Which of the customer's replies or musts it is about."""

    @property
    def text(self) -> Text:
        """For a finding about one of a card's texts."""
        return text_at(self.card, self.field, self.position) if self.card else {}


class Findings(Frozen, frozen=True):
    errors: tuple[Finding, ...] = ()
    """Malformed cards. Such a deck is neither stored nor looked at further."""
    faults: tuple[Finding, ...] = ()
    """The deck can be worked on, but not played."""
    warnings: tuple[Finding, ...] = ()

    @property
    def stoppers(self) -> tuple[Finding, ...]:
        return self.errors + self.faults


def check(deck: Deck, pictures: Collection[str]) -> Findings:
    if errors := tuple(errors_in(deck, pictures)):
        return Findings(errors=errors)
    return Findings(faults=tuple(faults_in(deck)), warnings=tuple(_warnings(deck)))


def errors_in(deck: Deck, pictures: Collection[str]) -> Iterator[Finding]:
    if max(len(deck.customers), len(deck.responses)) > MOST_CARDS:
        yield Finding(Flaw.TOO_MANY_CARDS, facts={"most": MOST_CARDS})
        return
    ids: set[str] = set()
    for card in deck.cards:
        if not ID.fullmatch(card.id):
            yield Finding(Flaw.UNUSABLE_ID, card, "id", facts={"value": card.id, "most": ID_LENGTH})
        elif card.id in ids:
            yield Finding(Flaw.DUPLICATE_ID, card, "id", facts={"value": card.id})
        ids.add(card.id)
        yield from _text_errors(card)
    for response in deck.responses:
        if not APPROACH.fullmatch(response.approach):
            yield Finding(Flaw.UNUSABLE_APPROACH, response, "approach", facts={"most": APPROACH_LENGTH})
    for customer in deck.customers:
        if customer.tip not in TIPS:
            yield Finding(Flaw.UNUSABLE_TIP, customer, "tip", facts={"least": TIPS[0], "most": TIPS[-1]})
        if customer.picture not in pictures:
            yield Finding(Flaw.UNKNOWN_PICTURE, customer, "picture", facts={"value": customer.picture})
        if not 0 < len(customer.topic.strip()) <= TOPIC_LENGTH:
            yield Finding(Flaw.UNUSABLE_TOPIC, customer, "topic", facts={"most": TOPIC_LENGTH})
        yield from _key_errors(deck, customer)
        yield from _reply_errors(customer, ids)
    yield from _theme_errors(deck)
    yield from _far_too_long(deck.setting, SETTING_ROOM, Finding(Flaw.FAR_TOO_LONG, field="setting"))


def _room(card: Card, field: str) -> Room:
    return PART_ROOM.get(field) or ROOM[type(card)][field]


def _text_errors(card: Card) -> Iterator[Finding]:
    optional = ("note", "action", "why", "reaction") if isinstance(card, Customer) and card.replies else ()
    for field, position, text in texts_of(card):
        if field not in optional and not any(text.values()):
            yield Finding(Flaw.NO_TEXT, card, field, position=position)
        yield from _far_too_long(
            text, _room(card, field), Finding(Flaw.FAR_TOO_LONG, card, field, position=position)
        )


def _far_too_long(text: Text, room: Room, finding: Finding) -> Iterator[Finding]:
    for language, words in text.items():
        if len(words) > room.most:
            yield replace(finding, language=language, facts={"count": len(words), "most": room.most})


def _reply_errors(customer: Customer, ids: set[str]) -> Iterator[Finding]:
    """Adds the replies' ids to `ids`, since a deck looks up cards and replies together."""
    if len(customer.musts) > MOST_MUSTS:
        yield Finding(Flaw.TOO_MANY_MUSTS, customer, MUST, facts={"most": MOST_MUSTS}, position=MOST_MUSTS)
    fits = [reply.fit for reply in customer.replies]
    if not fits:
        return
    if not FEWEST_REPLIES <= len(fits) <= MOST_REPLIES:
        facts: dict[str, int | str] = {"count": len(fits), "least": FEWEST_REPLIES, "most": MOST_REPLIES}
        yield Finding(Flaw.REPLY_COUNT, customer, "replies", facts=facts)
    elif Fit.GREAT not in fits:
        yield Finding(Flaw.NO_BEST_REPLY, customer, "fit", position=0)
    elif fits.count(Fit.GREAT) > 1:
        second = fits.index(Fit.GREAT, fits.index(Fit.GREAT) + 1)
        yield Finding(Flaw.SECOND_BEST_REPLY, customer, "fit", position=second)
    elif all(fit.points >= GOOD for fit in fits):
        yield Finding(Flaw.NO_POOR_REPLY, customer, "fit", position=fits.index(Fit.GOOD))
    said: set[tuple[str, str]] = set()
    for position, reply in enumerate(customer.replies):
        words = {(language, text.casefold()) for language, text in reply.text.items()}
        facts = {"value": reply.id, "most": ID_LENGTH}
        if same := words & said:
            yield Finding(Flaw.SAME_REPLY, customer, "reply", min(same)[0], position=position)
        elif not ID.fullmatch(reply.id):
            yield Finding(Flaw.UNUSABLE_ID, customer, "id", facts=facts, position=position)
        elif words and reply.id in ids:
            yield Finding(Flaw.DUPLICATE_ID, customer, "id", facts=facts, position=position)
        ids.add(reply.id)
        said |= words


def _theme_errors(deck: Deck) -> Iterator[Finding]:
    if len(deck.themes) > MOST_THEMES:
        yield Finding(Flaw.TOO_MANY_THEMES, facts={"most": MOST_THEMES})
    for name, topics in deck.themes.items():
        usable = 0 < len(topics) <= MOST_CARDS and all(len(topic) <= TOPIC_LENGTH for topic in topics)
        if not usable or not 0 < len(name.strip()) <= THEME_LENGTH:
            facts: dict[str, int | str] = {"theme": name, "most": THEME_LENGTH, "topic": TOPIC_LENGTH}
            yield Finding(Flaw.UNUSABLE_THEME, field="theme", facts=facts)


def _key_errors(deck: Deck, customer: Customer) -> Iterator[Finding]:
    graded = set()
    for fit, approaches in customer.key.items():
        for approach in approaches:
            if approach not in deck.approaches:
                yield Finding(Flaw.UNKNOWN_APPROACH, customer, fit.value, facts={"value": approach})
            elif approach in graded:
                yield Finding(Flaw.GRADED_TWICE, customer, fit.value, facts={"value": approach})
            graded.add(approach)
    for response in customer.overrides:
        if response not in deck.response:
            yield Finding(Flaw.UNKNOWN_OVERRIDE, customer, "overrides", facts={"value": response})


def faults_in(deck: Deck) -> Iterator[Finding]:
    """Replies are enough for a check, so a deck that has them can do without the card game."""
    if not deck.has_replies:
        yield from card_shortages(deck)
    for customer in deck.customers:
        if customer.replies:
            continue
        # The list of decks asks this of every deck, so neither count goes further than it must.
        poor = (card for card in deck.responses if not customer.is_suited_by(card))
        if not any(customer.is_suited_by(card) for card in deck.responses):
            yield Finding(Flaw.NO_GOOD_RESPONSE, customer, "great")
        elif len(list(islice(poor, FEWEST_POOR_RESPONSES))) < FEWEST_POOR_RESPONSES:
            yield Finding(Flaw.NO_REAL_CHOICE, customer, "good", facts={"least": FEWEST_POOR_RESPONSES})


def card_shortages(deck: Deck) -> Iterator[Finding]:
    """Why the shared cards cannot be dealt."""
    customers, responses = len(deck.card_customers), len(deck.responses)
    if customers < FEWEST_CUSTOMERS:
        yield Finding(Flaw.TOO_FEW_CUSTOMERS, facts={"count": customers, "least": FEWEST_CUSTOMERS})
    if responses < FEWEST_RESPONSES:
        yield Finding(Flaw.TOO_FEW_RESPONSES, facts={"count": responses, "least": FEWEST_RESPONSES})


def _warnings(deck: Deck) -> Iterator[Finding]:
    customers = len(deck.card_customers)
    if deck.has_replies and any(card_shortages(deck)):
        facts: dict[str, int | str] = {"count": customers, "least": FEWEST_CUSTOMERS}
        yield Finding(
            Flaw.NO_CARD_GAME, facts=facts | {"cards": len(deck.responses), "fewest": FEWEST_RESPONSES}
        )
    elif FEWEST_CUSTOMERS <= customers < ENOUGH_CUSTOMERS:
        yield Finding(Flaw.SHORT_GAME, facts={"count": customers, "least": ENOUGH_CUSTOMERS})
    skills = Counter(customer.skill for customer in deck.customers)
    for skill in Skill:
        if skills[skill] < CUSTOMERS_PER_SKILL:
            yield Finding(Flaw.THIN_SKILL, facts={"skill": skill, "least": CUSTOMERS_PER_SKILL})
    if customers and len(deck.responses) >= HAND_SIZE:
        # These two judge hands dealt at random. A deck with replies is keyed for fair hands.
        if not deck.has_replies:
            yield from _habit_warnings(deck)
            yield from _choice_warnings(deck)
        yield from _card_warnings(deck)
    yield from _theme_warnings(deck)
    yield from _tell_warnings(deck)
    yield from _text_warnings(deck)


def _theme_warnings(deck: Deck) -> Iterator[Finding]:
    """An unknown topic is no error, so that a sheet may lose a topic's last customer."""
    customers = Counter(customer.topic for customer in deck.customers)
    for name, topics in deck.themes.items():
        for topic in topics:
            if topic not in customers:
                yield Finding(Flaw.UNKNOWN_TOPIC, field="theme", facts={"theme": name, "value": topic})
        if (count := sum(customers[topic] for topic in set(topics))) < THEME_CUSTOMERS:
            facts: dict[str, int | str] = {"theme": name, "count": count, "least": THEME_CUSTOMERS}
            yield Finding(Flaw.THIN_THEME, field="theme", facts=facts)


def _tell_warnings(deck: Deck) -> Iterator[Finding]:
    for tell in tells_in(deck):
        if tell.gives_away:
            flaw = {LONGEST: Flaw.OFTEN_LONGEST, SHORTEST: Flaw.OFTEN_SHORTEST}.get(
                tell.sign, Flaw.TELLING_WORD
            )
            facts: dict[str, int | str] = {"count": tell.count, "total": tell.total, "most": tell.most}
            yield Finding(flaw, facts=facts | {"value": tell.sign, "language": tell.language})


def _habit_warnings(deck: Deck) -> Iterator[Finding]:
    if (score := habit_score(deck)) and round(score) >= ON_TRACK:
        facts: dict[str, int | str] = {"score": round(score), "most": ON_TRACK}
        yield Finding(Flaw.HABIT_PAYS, favourites(deck)[0], "approach", facts=facts)


def _card_warnings(deck: Deck) -> Iterator[Finding]:
    for customer in deck.card_customers:
        good = sum(customer.is_suited_by(card) for card in deck.responses)
        # With no replies either, having none is a fault.
        if good < GOOD_CARDS and (good or customer.replies):
            yield Finding(Flaw.FEW_GOOD_CARDS, customer, "good", facts={"count": good, "least": GOOD_CARDS})
    if deck.has_replies and any(card_shortages(deck)):
        return  # The cards are never dealt, and with so few customers nearly each would be named.
    for card in deck.responses:
        fits = [customer.fit(card) for customer in deck.card_customers]
        suited = sum(fit.points >= GOOD for fit in fits)
        if suited >= NEARLY_ALWAYS * len(fits):
            yield Finding(Flaw.ALWAYS_WINS, card, "approach", facts={"count": suited, "total": len(fits)})
        elif set(fits) == {Fit.WEAK}:
            yield Finding(Flaw.UNGRADED, card, "approach")


def _choice_warnings(deck: Deck) -> Iterator[Finding]:
    cards = len(deck.responses)
    for customer in deck.customers:
        good = sum(customer.is_suited_by(card) for card in deck.responses)
        real = 1 - (comb(good, HAND_SIZE) + comb(cards - good, HAND_SIZE)) / comb(cards, HAND_SIZE)
        if 0 < real < RARE_CHOICE:
            facts: dict[str, int | str] = {"percent": round(100 * real), "count": good, "total": cards}
            yield Finding(Flaw.RARE_CHOICE, customer, "good", facts=facts)


def _text_warnings(deck: Deck) -> Iterator[Finding]:
    yield from _too_long(deck.setting, SETTING_ROOM, Finding(Flaw.TOO_LONG, field="setting"))
    said = set()
    for card in deck.cards:
        for field, position, text in texts_of(card):
            yield from _too_long(
                text, _room(card, field), Finding(Flaw.TOO_LONG, card, field, position=position)
            )
        for language, words in card.text.items():
            if (language, words.casefold()) in said:
                yield Finding(Flaw.SAME_TEXT, card, "text", language)
            said.add((language, words.casefold()))


def _too_long(text: Text, room: Room, finding: Finding) -> Iterator[Finding]:
    for language, words in text.items():
        if len(words) > room.characters or len(words.split()) > room.words:
            yield replace(
                finding, language=language, facts={"words": room.words, "characters": room.characters}
            )
