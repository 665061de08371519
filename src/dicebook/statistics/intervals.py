"""Confidence intervals for a chance, and prediction intervals for a count."""

from fractions import Fraction
from math import ceil, floor, sqrt

from dicebook.statistics import normal
from dicebook.statistics.backwards import MAX_TAIL_TRIALS, least_chance
from dicebook.statistics.binomial import MAX_TRIALS, binomial
from dicebook.statistics.significance import proper_share
from dicebook.support.arguments import chosen_word, real_number, whole_number

MAX_SAMPLE_SIZE = 10**12


def confidence_interval(
    hits: int, trials: int, confidence: Fraction | float = 0.95, method: str = "wilson"
) -> tuple[float, float]:
    """The lowest and the highest chance that fit `hits` in 1 to 10¹² `trials`.

    Two of the three values of `method` take the chances within z standard errors of the share of
    hits, where the normal curve has the area `confidence` between −z and z. "wald" works the
    standard error out from the share, and is cut off at 0 and 1. "wilson" works it out from each
    chance in turn. "clopper-pearson" takes those that a two-sided binomial test does not reject,
    for up to 1,000,000 trials.

    >>> [round(end, 3) for end in confidence_interval(24, 100)]
    [0.167, 0.332]
    >>> [round(end, 3) for end in confidence_interval(24, 100, method="wald")]
    [0.156, 0.324]
    """
    method = chosen_word(method, ("wilson", "wald", "clopper-pearson"), "method")
    is_exact = method == "clopper-pearson"
    trials = whole_number(trials, "trials", 1, MAX_TAIL_TRIALS if is_exact else MAX_SAMPLE_SIZE)
    hits = whole_number(hits, "hits", 0, trials)
    share = proper_share(confidence, "confidence")
    if is_exact:
        tail = Fraction(1 - share) / 2
        low = least_chance(trials, hits, tail) if hits else 0.0
        return low, least_chance(trials, hits + 1, 1 - tail) if hits < trials else 1.0
    middle, margin = (wald if method == "wald" else wilson)(hits, trials, normal.z_around(share))
    # Without hits, or without misses, that end is exact and must not be left to rounding.
    low = max(0.0, middle - margin) if hits else 0.0
    return low, min(1.0, middle + margin) if hits < trials else 1.0


def prediction_interval(
    trials: int,
    chance: Fraction | float,
    confidence: Fraction | float = 0.95,
    method: str = "exact",
) -> tuple[int, int]:
    """The lowest and the highest count to expect in up to 10,000 `trials` with a known `chance`.

    The `method` "exact" leaves at most half of 1 − `confidence` outside at each end. "normal" takes
    the counts within z standard deviations of the mean; if there are none, the ends are crossed.

    >>> prediction_interval(600, 1 / 6), prediction_interval(600, 1 / 6, method="normal")
    ((82, 118), (83, 117))
    """
    trials, p = whole_number(trials, "trials", 1, MAX_TRIALS), real_number(chance, "chance", 1)
    share = proper_share(confidence, "confidence")
    if chosen_word(method, ("exact", "normal"), "method") == "normal":
        margin = normal.z_around(share) * sqrt(trials * p * (1 - p))
        return max(0, ceil(trials * p - margin)), min(trials, floor(trials * p + margin))
    counts, rest = binomial(trials, chance), (1 + Fraction(str(confidence))) / 2
    return -counts.map(lambda count: -count).quantile(rest), counts.quantile(rest)


def wald(hits: int, trials: int, z: float) -> tuple[float, float]:
    share = hits / trials
    return share, z * sqrt(share * (1 - share) / trials)


def wilson(hits: int, trials: int, z: float) -> tuple[float, float]:
    """Midpoint and half distance of the roots p of (hits/trials − p)² = z² p (1 − p) / trials."""
    padded = trials + z * z
    spread = sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2) / padded, z * spread / padded
