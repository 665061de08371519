"""The Metropolis rule for a walker on the totals of two dice, and the targets that it is set."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import fsum
from types import MappingProxyType
from typing import NamedTuple, SupportsFloat

from dicebook.chains.transitions import Row
from dicebook.wording.sentences import N_

TOTALS = range(2, 13)


class Target(NamedTuple):
    """A weight for each of the `TOTALS`. Its `name` is yet to be translated."""

    name: str
    weights: tuple[int, ...]

    @property
    def chances(self) -> list[float]:
        return [weight / sum(self.weights) for weight in self.weights]

    def acceptance(self, here: int, there: int) -> Fraction:
        """The chance that a proposal is accepted. States go by their places."""
        if there not in range(len(self.weights)):
            return Fraction(0)
        if self.weights[there] >= self.weights[here]:
            return Fraction(1)
        return Fraction(self.weights[there], self.weights[here])

    def rows(self, stride: int) -> list[Row]:
        """The walker's transition matrix, if all its `jumps` are proposed equally often."""
        rows = []
        for here in range(len(self.weights)):
            row = [Fraction(0)] * len(self.weights)
            for jump in jumps(stride):
                if accepted := self.acceptance(here, here + jump):
                    row[here + jump] = accepted / (2 * stride)
            row[here] = 1 - sum(row, Fraction(0))
            rows.append(tuple(row))
        return rows

    def misplaced(self, shares: Sequence[SupportsFloat]) -> float:
        """The least part of these `shares` that would have to move to match the target."""
        return fsum(max(float(s) - p, 0) for s, p in zip(shares, self.chances, strict=True))


def jumps(stride: int) -> list[int]:
    """Up to `stride` places to either side."""
    return [jump for jump in range(-stride, stride + 1) if jump]


TARGETS: Mapping[str, Target] = MappingProxyType(
    {
        "dice": Target(N_("Two dice"), (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)),
        "hills": Target(N_("Two hills"), (30, 60, 30, 5, 1, 1, 1, 10, 60, 120, 60)),
        "islands": Target(N_("No sevens"), (1, 2, 3, 4, 5, 0, 5, 4, 3, 2, 1)),
    }
)
