from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


class RedisOrLocalCache(RedisCache):
    """Counts wrong guesses across processes. While Redis is down each counts alone, and people still join."""

    local = LocMemCache("while-redis-is-down", {})

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._either("get", key, default, version)

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        self._either("set", key, value, timeout, version)

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return bool(self._either("add", key, value, timeout, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return bool(self._either("delete", key, version))

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self._either("incr", key, delta, version))
        except ValueError:  # Redis came or went since the count was begun.
            return delta

    def _either(self, method: str, *args: Any) -> Any:
        try:
            return getattr(super(), method)(*args)
        except RedisError:
            return getattr(self.local, method)(*args)
