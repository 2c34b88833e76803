"""Counts that start again after a minute, for slowing one address down."""

from django.core.cache import cache


def so_far(key: str) -> int:
    return int(cache.get(key, 0))


def add_one(key: str) -> int:
    """Returns the new count."""
    cache.add(key, 0, timeout=60)
    try:
        return cache.incr(key)
    except ValueError:  # The minute ran out between the two calls.
        return 1
