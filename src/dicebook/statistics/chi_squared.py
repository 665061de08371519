"""Pearson's χ² statistic, and the curve that it follows when the chances are right."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice
from math import erfc, exp, fsum, inf, lgamma, log, sqrt
from numbers import Rational

from dicebook.support.arguments import real_number, whole_number
from dicebook.support.long_fractions import printable
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext

MAX_CLASSES = 1000
MAX_COUNT = 10**12


def chi_square(observed: Iterable[int], chances: Iterable[Fraction | float]) -> Fraction:
    """The sum of (observed − expected)² / expected over 2 to 1,000 classes.

    Each class has one of the `observed` counts, and one of the `chances`, which add up to 1.

    >>> chi_square([60, 40], [0.5, 0.5])
    Fraction(4, 1)
    """
    counts, shares = checked_classes(observed, chances)
    total = sum(counts)
    terms = ((n - total * p) ** 2 / (total * p) for n, p in zip(counts, shares, strict=True))
    return printable(sum(terms, Fraction(0)))


def chi_square_tail(statistic: Fraction | float, degrees: int) -> float:
    """The area under the χ² curve to the right of `statistic`, for so many `degrees` of freedom.

    >>> round(chi_square_tail(11.07, degrees=5), 3)
    0.05
    """
    degrees = whole_number(degrees, "degrees", 1, MAX_CLASSES)
    x = real_number(statistic, "statistic")
    if x == 0:
        return 1.0
    # Integrating by parts lowers the degrees by two, and leaves twice a density each time.
    rest = erfc(sqrt(x / 2)) if degrees % 2 else 0.0
    return min(1.0, rest + 2 * fsum(chi_square_density(x, k) for k in range(degrees, 1, -2)))


def chi_square_density(x: Fraction | float, degrees: int) -> float:
    """The height of the χ² curve at `x`, for 1 to 1,000 `degrees` of freedom.

    >>> chi_square_density(0, degrees=2)
    0.5
    """
    half = whole_number(degrees, "degrees", 1, MAX_CLASSES) / 2
    x = real_number(x, "x")
    if x == 0:
        return {1: inf, 2: 0.5}.get(degrees, 0.0)
    return exp((half - 1) * log(x) - x / 2 - half * log(2) - lgamma(half))


def checked_classes(
    observed: Iterable[int], chances: Iterable[Fraction | float]
) -> tuple[tuple[int, ...], tuple[Fraction, ...]]:
    """Counts that are not all 0, each with a chance above 0."""
    counts = tuple(whole_number(n, _("A count"), 0, MAX_COUNT) for n in _listed(observed, "counts"))
    shares = checked_chances(chances)
    if len(counts) != len(shares):
        raise Refusal(
            ngettext(
                "Expected {count} count, not {value}.",
                "Expected {count} counts, not {value}.",
                len(shares),
                value=quoted(counts),
            )
        )
    if not any(counts):
        raise Refusal(
            _("There is nothing to compare: the counts are {value}.", value=quoted(counts))
        )
    if not all(shares):
        raise Refusal(_("χ² needs every chance to be above 0, not {value}.", value=quoted(chances)))
    return counts, shares


def checked_chances(chances: Iterable[Fraction | float]) -> tuple[Fraction, ...]:
    """Chances that add up to exactly 1. Floats may miss that by their rounding."""
    shares = [_exact(chance) for chance in _listed(chances, "chances")]
    total = sum(shares, Fraction(0))
    if abs(total - 1) > 1e-9:
        raise Refusal(
            _("The chances must add up to 1, not {total}.", total=numbers.significant(total))
        )
    return tuple(share / total for share in shares)


def _exact(chance: object) -> Fraction:
    rounded = real_number(chance, _("A chance"), 1)
    if isinstance(chance, Rational):
        return Fraction(int(chance.numerator), int(chance.denominator))
    return Fraction(repr(rounded))


def _listed(values: object, name: str) -> list[object]:
    # Iterating over a Counter would give its faces, not their counts.
    if isinstance(values, Iterable) and not hasattr(values, "keys"):
        listed = list(islice(values, MAX_CLASSES + 1))
        if 2 <= len(listed) <= MAX_CLASSES:
            return listed
    raise Refusal(
        _(
            "{name} must be a list of 2 to {limit} numbers, not {value}.",
            name=name,
            limit=MAX_CLASSES,
            value=quoted(values),
        )
    )
