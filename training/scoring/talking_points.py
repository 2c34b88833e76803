"""What a guided debrief talks about: the room's figures and a few moments. None of it holds a name."""

from itertools import chain, zip_longest
from random import Random

import msgspec

from games.core.data import Frozen, Tagged
from games.ship_show.game import ShipShow
from games.ship_show.misses import Miss
from games.ship_show.performance import Service
from games.ship_show.results import Result, costliest_misses
from games.tipping_point.deck import Customer, Fit, Response, Skill
from training.models import Activity, Table, Workshop
from training.scoring import lessons
from training.scoring.record import Record, read_logs
from training.scoring.score import Score


class Dilemma(Tagged, frozen=True):
    """A customer, and the responses that the room votes between. Exactly one is the best."""

    kind: lessons.Moment.Kind
    customer: Customer
    options: tuple[Response, ...]
    played: int
    """The index of the option that someone played, or that a judge picked."""
    key: int

    @property
    def fits(self) -> list[Fit]:
        return [self.customer.fit(option) for option in self.options]

    @classmethod
    def of(cls, moment: lessons.Moment, rng: Random) -> "Dilemma":
        pick, fit = moment.pick, moment.pick.customer.fit
        rivals = [
            card
            for card in (*(pick.deck.response[each] for each in pick.options), *pick.deck.responses)
            if card != pick.response
            and fit(card) != Fit.UNSAFE
            and fit(card).points < fit(pick.better).points
        ]
        # The nearest rival makes the best argument.
        rivals.sort(key=lambda card: -fit(card).points)
        options = [pick.response, pick.better, *rivals[:1]]
        rng.shuffle(options)
        return cls(
            moment.kind,
            pick.customer,
            tuple(options),
            options.index(pick.response),
            options.index(pick.better),
        )


class HandOver(Tagged, frozen=True):
    """A Ship Show miss."""

    table: int
    miss: Miss


class TalkingPoints(Frozen, frozen=True):
    score: Score
    best_skill: Skill | None
    shipping: Service
    moments: tuple[Dilemma | HandOver, ...]
    revealed: tuple[int, ...] = ()
    """The moments whose answer the room has seen, which ends their voting."""

    @property
    def has_figures(self) -> bool:
        return bool(self.score.choices or self.shipping.attempts)

    @classmethod
    def fixed_for(cls, activity: Activity) -> "TalkingPoints":
        return msgspec.convert(activity.material.data, cls)


def choose(workshop: Workshop, most: int, rng: Random) -> TalkingPoints:
    """The moments come from each game in turn."""
    record, teams = Record.of_workshop(workshop), ship_show_teams(workshop)
    results = [result for _, result in teams]
    in_games, others = lessons.moments_and_spares(record)
    spare = [Dilemma.of(moment, rng) for moment in others]
    dilemmas = [Dilemma.of(moment, rng) for moment in in_games]
    hand_overs = [HandOver(teams[team][0], miss) for team, miss in costliest_misses(results)]
    mixed = [each for each in chain.from_iterable(zip_longest(dilemmas, hand_overs)) if each is not None]
    return TalkingPoints(
        score=Score.of(record.choices),
        best_skill=lessons.best_skill(record.choices),
        shipping=Result.overview(results).service,
        moments=(*mixed, *spare)[:most],
    )


def ship_show_teams(workshop: Workshop) -> list[tuple[int, Result]]:
    """Each table's number and result. A table where nobody moved has nothing to say, but in a rehearsal."""
    tables = Table.objects.filter(activity__workshop=workshop, activity__game_key=ShipShow.key)
    return [
        (log.table.number, log.table.game.result(log.events, log.table.content))
        for log in read_logs(tables)
        if workshop.is_rehearsal or any(move.source == move.Source.PLAYER for move in log.table.log.all())
    ]
