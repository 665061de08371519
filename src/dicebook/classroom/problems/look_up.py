"""The entries of printed tables that a question quotes.

Each is rounded as it is printed, and exact from there on. So a student can reach the key's answer,
and no machine's last digits decide anything.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from dicebook.classroom.problems.calculation import as_percent, written
from dicebook.statistics.beta import turning_point
from dicebook.statistics.binomial import binomial
from dicebook.statistics.chi_squared import chi_square_tail
from dicebook.statistics.means import t_around
from dicebook.statistics.normal import z_above
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of

CHI_SQUARE_ROWS = range(1, 7)
TAILS = tuple(Fraction(thousandths, 1000) for thousandths in (200, 100, 50, 25, 10, 5))
"""The areas to the right of the quoted values of z."""


def rounded(value: Fraction | float, places: int) -> Fraction:
    return Fraction(int(value * 10**places + Fraction(1, 2)), 10**places)


@cache
def cumulative(trials: int, chance: Fraction) -> tuple[Fraction, ...]:
    """The chance of at most 0, 1, 2 and more hits."""
    hits = binomial(trials, chance)
    return tuple(rounded(hits.at_most(count), 4) for count in hits)


def binomial_table(trials: int, chance: Fraction, counts: Iterable[int]) -> str:
    column = cumulative(trials, chance)
    entries = (
        _("P(X ≤ {count}) ≈ {chance}", count=count, chance=numbers.decimal(column[count], 4))
        for count in counts
    )
    return _(
        "Binomial table for p = {chance}: {entries}.",
        chance=written(chance),
        entries=_in_a_row(entries),
    )


def critical_z(tail: Fraction) -> Fraction:
    return rounded(z_above(float(tail)), 3)


def normal_table() -> str:
    entries = (
        _("Φ({z}) ≈ {area}", z=written(critical_z(tail)), area=written(1 - tail)) for tail in TAILS
    )
    return _("From the table: {entries}.", entries=_in_a_row(entries))


@cache
def critical_t(confidence: Fraction, degrees: int) -> Fraction:
    return rounded(t_around(confidence, degrees), 3)


def t_table(confidence: Fraction, rows: Iterable[int]) -> str:
    return _(
        "Student's t for {confidence} confidence, by degrees of freedom (df): {entries}.",
        confidence=as_percent(confidence),
        entries=_in_a_row(_by_degrees(critical_t(confidence, row), 3, row) for row in rows),
    )


@cache
def critical_chi_square(level: Fraction, degrees: int) -> Fraction:
    return rounded(turning_point(lambda x: chi_square_tail(x, degrees) <= level, 0, 100), 2)


def chi_square_table(level: Fraction) -> str:
    entries = (_by_degrees(critical_chi_square(level, row), 2, row) for row in CHI_SQUARE_ROWS)
    return _(
        "Critical values of χ² at this level, by degrees of freedom (df): {entries}.",
        entries=_in_a_row(entries),
    )


def _by_degrees(value: Fraction, places: int, degrees: int) -> str:
    return _("{value} (df = {degrees})", value=numbers.decimal(value, places), degrees=degrees)


def _in_a_row(entries: Iterable[str]) -> str:
    """A narrow page breaks the line between entries only."""
    return all_of(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)
