"""Small systems of linear equations in fractions. Importing SymPy would cost a browser seconds."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

Unknown = TypeVar("Unknown", bound=Hashable)


def determined(
    equations: Iterable[tuple[Mapping[Unknown, Fraction], Fraction]],
) -> dict[Unknown, Fraction]:
    """The unknowns that the equations settle. Each is its factors by unknown, and its right side.

    An equation that contradicts the earlier ones is passed over.
    """
    # Gauss–Jordan elimination. The key None holds the right side.
    solved: dict[Unknown, dict[Unknown | None, Fraction]] = {}
    for factors, right in equations:
        row: dict[Unknown | None, Fraction] = {None: right}
        row.update(factors.items())
        for unknown, known in solved.items():
            row = _less(row, row.get(unknown, Fraction(0)), known)
        if (pivot := next((u for u, f in row.items() if f and u is not None), None)) is not None:
            row = {unknown: factor / row[pivot] for unknown, factor in row.items()}
            solved = {u: _less(r, r.get(pivot, Fraction(0)), row) for u, r in solved.items()}
            solved[pivot] = row
    return {
        unknown: row[None]
        for unknown, row in solved.items()
        if not any(factor for other, factor in row.items() if other not in (unknown, None))
    }


def _less(
    row: dict[Unknown, Fraction], times: Fraction, other: Mapping[Unknown, Fraction]
) -> dict[Unknown, Fraction]:
    return row | {u: row.get(u, 0) - times * f for u, f in other.items()} if times else row
