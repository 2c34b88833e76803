"""Randomness that an immutable state can carry: one integer."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")

SEED_BITS = 63


def roll(seed: int) -> tuple[Random, int]:
    """A generator to use now, and the seed to keep in the next state."""
    rng = Random(seed)
    return rng, rng.getrandbits(SEED_BITS)


def shuffled(items: Iterable[T], rng: Random) -> tuple[T, ...]:
    pile = list(items)
    rng.shuffle(pile)
    return tuple(pile)
