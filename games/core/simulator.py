"""Bots play whole games through the contract alone, so this works for any game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any

from games.core.chance import SEED_BITS, roll
from games.core.contract import AnyGame, Refusal, Step
from games.core.house import TimeUp

MOVES_PER_SEAT = 2_000
"""A game that is still going after this many moves for each seat is going round in circles."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    finished: bool
    moves: int
    seconds: float
    events: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """`moves` and `figures` describe the finished games only."""

    games: int
    finished: int
    moves: float | None
    figures: dict[str, float | dict[str, int]]


def steps(
    game: AnyGame, settings: Any, content: Any, seats: int, seed: int
) -> Iterator[tuple[float, Step[Any, Any]]]:
    """The set-up and then each move, with its game time, until the game ends or nothing can happen."""
    rng, game_seed = roll(seed)
    now = 0.0
    step: Step[Any, Any] | Refusal = game.start(settings, content, seats, game_seed)
    while isinstance(step, Step):
        yield now, step
        state = step.state
        if game.is_over(state):
            return
        waiting, due = game.waiting_for(state), game.deadline(state)
        bot_ready = now + game.bot_pause(state)
        if due is not None and (due <= bot_ready or not waiting):
            now = max(now, due)
            step = game.apply_house(state, content, TimeUp(), now)
        elif waiting:
            now, seat = bot_ready, rng.choice(waiting)
            public, private = game.public_view(state, content), game.private_view(state, content, seat)
            step = game.apply(state, content, seat, game.bot_move(public, private, content, rng), now)
        else:
            return


def play(game: AnyGame, settings: Any, content: Any, seats: int, seed: int) -> Playthrough:
    played = list(islice(steps(game, settings, content, seats, seed), MOVES_PER_SEAT * seats + 1))
    seconds, last = played[-1]
    events = tuple(event for _, step in played for event in step.events)
    return Playthrough(game.is_over(last.state), len(played) - 1, seconds, events)


def simulate(game: AnyGame, settings: Any, content: Any, seats: int, games: int, seed: int) -> Summary:
    seeds = Random(seed)
    moves, figures = [], []
    for _ in range(games):
        played = play(game, settings, content, seats, seeds.getrandbits(SEED_BITS))
        if played.finished:
            moves.append(played.moves)
            figures.append(game.figures(played.events, content))
    return Summary(games, len(moves), _mean(moves) if moves else None, _pooled(figures))


def _pooled(games: Iterable[dict[str, float | str]]) -> dict[str, float | dict[str, int]]:
    numbers: defaultdict[str, list[float]] = defaultdict(list)
    words: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for figures in games:
        for name, value in figures.items():
            if isinstance(value, str):
                words[name][value] += 1
            else:
                numbers[name].append(value)
    return {
        **{name: _mean(values) for name, values in numbers.items()},
        **{name: dict(count.most_common()) for name, count in words.items()},
    }


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 2)
