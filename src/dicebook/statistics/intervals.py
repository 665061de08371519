"""Confidence intervals for a chance."""

from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from dicebook.statistics.significance import proper_share
from dicebook.support.arguments import one_of, whole_number

MAX_SAMPLE_SIZE = 10**12


def confidence_interval(
    hits: int, trials: int, confidence: Fraction | float = 0.95, method: str = "wilson"
) -> tuple[float, float]:
    """The lowest and the highest chance that fit `hits` in 1 to 10¹² `trials`.

    Either `method` takes the chances within z standard errors of the share of hits, where the
    normal curve has the area `confidence` between −z and z. "wald" works the standard error out
    from the share, and is cut off at 0 and 1. "wilson" works it out from each chance in turn.

    >>> [round(end, 3) for end in confidence_interval(24, 100)]
    [0.167, 0.332]
    >>> [round(end, 3) for end in confidence_interval(24, 100, method="wald")]
    [0.156, 0.324]
    """
    trials = whole_number(trials, "trials", 1, MAX_SAMPLE_SIZE)
    hits = whole_number(hits, "hits", 0, trials)
    z = -NormalDist().inv_cdf((1 - proper_share(confidence, "confidence")) / 2)
    middle, margin = one_of(method, {"wald": _wald, "wilson": _wilson}, "method")(hits, trials, z)
    # Without hits, or without misses, that end is exact and must not be left to rounding.
    low = max(0.0, middle - margin) if hits else 0.0
    return low, min(1.0, middle + margin) if hits < trials else 1.0


def _wald(hits: int, trials: int, z: float) -> tuple[float, float]:
    share = hits / trials
    return share, z * sqrt(share * (1 - share) / trials)


def _wilson(hits: int, trials: int, z: float) -> tuple[float, float]:
    """Midpoint and half distance of the roots p of (hits/trials − p)² = z² p (1 − p) / trials."""
    padded = trials + z * z
    spread = sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2) / padded, z * spread / padded
