"""A crowd of dots that follows a chain's distribution, with nothing random about it."""

from collections.abc import Sequence
from math import floor, fsum

SIZE = 100

Shares = Sequence[float]


def stepped(shares: Shares, rows: Sequence[Shares]) -> list[float]:
    """The distribution one step later. `fsum` rounds alike in every version of Python."""
    return [fsum(s * row[j] for s, row in zip(shares, rows, strict=True)) for j in range(len(rows))]


def as_seats(shares: Shares) -> list[int]:
    """The dots in each state."""
    [counts] = moved([SIZE], [shares], shares)
    return counts


def moved(counts: Sequence[int], rows: Sequence[Shares], goal: Shares) -> list[list[int]]:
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
