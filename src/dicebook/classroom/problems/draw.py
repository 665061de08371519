"""Random choices that are the same on every machine, and in every release."""

import json
from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from random import Random
from typing import TypeVar

from dicebook.wording.sentences import Value, translate

T = TypeVar("T")


class Draw:
    """The choices that follow from some `words`."""

    def __init__(self, *words: str | int) -> None:
        seed = int.from_bytes(sha256(json.dumps(words).encode()).digest())
        # Of all that `Random` does, Python promises to keep only this the same.
        self._random = Random(seed).random

    def one(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        """Different items, in random order."""
        left = list(items)
        return [left.pop(self.whole(0, len(left) - 1)) for _item in range(count)]

    def whole(self, low: int, high: int, step: int = 1) -> int:
        return self.one(range(low, high + 1, step))

    def coin(self) -> bool:
        return self.one((False, True))

    def percent(self, low: int, high: int, step: int = 5) -> Fraction:
        return Fraction(self.whole(low, high, step), 100)

    def seed(self) -> int:
        return int(self._random() * 2**48)

    def sentence(self, *messages: str, **values: Value) -> str:
        """One of several wordings that `N_` has marked, filled in."""
        return translate(self.one(messages), **values)
