"""Remembering a function's results, where `functools.lru_cache` would be most of the work."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `function(key)`. Once it holds `most` results, it forgets them all."""

    def __init__(self, function: Callable[[Key], Value], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._function(key)
        return value
