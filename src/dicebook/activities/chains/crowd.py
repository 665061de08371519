"""A crowd of dots that follows a chain's distribution, with nothing random about it."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, fsum
from operator import mul

SIZE = 100

Shares = Sequence[float]


def follow(start: Shares, rows: Sequence[Sequence[float | Fraction]], steps: int) -> list[Shares]:
    """The distribution at the start and after each step."""
    columns, trail = [list(map(float, column)) for column in zip(*rows, strict=True)], [start]
    for _step in range(steps):
        # `fsum` rounds alike in every version of Python.
        trail.append([fsum(map(mul, trail[-1], column)) for column in columns])
    return trail


def apportion(shares: Shares) -> list[int]:
    """The dots in each state."""
    [counts] = move([SIZE], [shares], shares)
    return counts


def move(counts: Sequence[int], rows: Sequence[Shares], goal: Shares) -> list[list[int]]:
    """The dots that take each arrow.

    Each arrow gets its share, rounded down. A dot that is left over takes the arrow to the state
    that is shortest of its `goal`, so rounding errors do not pile up over the steps.
    """
    flows = [[floor(count * p) for p in row] for count, row in zip(counts, rows, strict=True)]
    short = [SIZE * share - sum(flow[j] for flow in flows) for j, share in enumerate(goal)]
    options = [[j for j, chance in enumerate(row) if chance] for row in rows]
    # Those with the least choice go first.
    for i in sorted(range(len(rows)), key=lambda i: len(options[i])):
        for _dot in range(counts[i] - sum(flows[i])):
            target = max(options[i], key=short.__getitem__)
            flows[i][target] += 1
            short[target] -= 1
    return flows
