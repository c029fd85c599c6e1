"""Values that several threads read."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Signal = threading.Event


class lazy(Generic[Value]):
    """`cached_property` without its lock, which on Python 3.11 makes every instance wait for any other."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, _: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


class SharedValue(Generic[Value]):
    """An immutable value that any thread may replace."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self._lock = threading.Lock()

    def update(self, change: Callable[[Value], Value]) -> None:
        """Applies a change. It may be slow, so it runs unlocked, and again if another came in between."""
        while True:
            before = self.value
            after = change(before)
            with self._lock:
                if self.value is before:
                    self.value = after
                    return
