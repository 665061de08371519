"""Like `problem_oracles`, for the families that version 2 has added.

One for a problem in parts yields each part's answer, and is sent the student's own. For a choice
it yields words that only the right sentence has, and is sent the chosen sentence. It yields None
for a written sentence, and ends if the student's answers leave nothing to go on from.
"""

from functools import cache

import numpy as np
from scipy import optimize, stats

RULES = {0: 0, 1: 0.683, 2: 0.954, 3: 0.997}


def verdict(rejects):
    return "significant evidence" if rejects else "too little evidence"


def table_z(left):
    return round(stats.norm.ppf(float(left)), 3)


@cache
def tails(trials, chance, side):
    """The chance of each count, or of one further out."""
    counts, hits = np.arange(trials + 1), stats.binom(trials, float(chance))
    return hits.sf(counts - 1) if side == "more" else hits.cdf(counts)


def urn(drawn, good, total, wanted):
    return stats.hypergeom.pmf(wanted, total, good, drawn)


def urn_tail(drawn, good, total):
    none = yield urn(drawn, good, total, 0)
    one = yield urn(drawn, good, total, 1)
    if none + one < 1:
        yield 1 - none - one
        yield None


def histogram(count, bars, chances):
    values, bars = np.arange(count + 1), np.array(bars, dtype=float)
    [best] = (
        p for p in map(float, chances) if max(abs(stats.binom.pmf(values, count, p) - bars)) < 6e-4
    )
    chosen = yield f"chance {best}."
    mean = yield stats.binom.mean(count, float(chosen.split()[-1].rstrip(".")))
    if 0 < (above := bars[values > mean + 1e-9].sum()) < 0.999:
        yield above


def least_p(count, goal):
    return optimize.brentq(lambda p: stats.binom.sf(0, count, p) - float(goal), 0, 1, xtol=1e-14)


def sigma_rules(mean, spread, low, high, count):
    def from_the_mean(end):
        return np.sign(end - mean) * RULES[abs(end - mean) / spread] / 2

    share = yield from_the_mean(high) - from_the_mean(low)
    if share < 1:
        yield stats.binom.pmf(1, count, share)


def normal_backwards(mean, spread, chance, above):
    return mean + spread * table_z(1 - chance if above else chance)


def unknown_spread(mean, value, chance, above):
    z = yield table_z(1 - chance if above else chance)
    yield abs((value - mean) / z)


def prediction_interval(count, chance, score, seen):
    spread = yield stats.binom.std(count, float(chance))
    counts = np.arange(-count, 3 * count)
    inside = counts[abs(counts - float(count * chance)) <= float(score) * spread + 1e-9]
    if inside[0] > 1:
        low = yield inside[0]
        high = yield inside[-1]
        yield "fits the stated" if low <= seen <= high else "casts doubt"


def rejection_region(trials, chance, level, side):
    [rejected] = np.nonzero(tails(trials, chance, side) <= float(level))
    return rejected.min() if side == "more" else rejected.max()


def whole_test(trials, chance, level, side, seen):
    p = float(chance)
    hypotheses = yield f"H₀: p = {p} against H₁: p {'>' if side == 'more' else '<'}"
    places = {">": "On the right", "<": "On the left", "≠": "On both sides"}
    if (sign := hypotheses.split()[-2]) == "=":
        return
    place = yield places[sign]
    if "both" in place:
        return
    side = "more" if "right" in place else "fewer"
    critical = yield rejection_region(trials, chance, level, side)
    if (critical > trials * p) == (side == "more"):
        yield verdict(seen >= critical if side == "more" else seen <= critical)


def two_sided_test(trials, chance, level, seen):
    low = yield rejection_region(trials, chance, level / 2, "fewer")
    high = yield rejection_region(trials, chance, level / 2, "more")
    ends = {"fewer": low, "more": high}
    yield sum(round(tails(trials, chance, side)[int(end)], 4) for side, end in ends.items())
    yield verdict(seen <= low or seen >= high)


def z_test(trials, chance, level, side, seen):
    mean, variance = stats.binom.stats(trials, float(chance))
    assert side == "both" or (seen > mean) == (side == "more")
    z = yield (seen - mean) / variance**0.5
    critical = yield table_z(1 - level / (2 if side == "both" else 1))
    yield verdict(abs(z) > critical)
    yield None


def mean_interval(size, mean, spread, confidence, upper, claimed):
    factor = round(stats.t.interval(float(confidence), size - 1)[1], 3)
    margin = yield factor * float(spread) / size**0.5
    if margin < mean:
        end = yield mean + margin if upper else mean - margin
        if (end > mean) == upper:
            yield verdict(abs(claimed - mean) > abs(end - mean))


def chi_square_decision(counts, weights, level):
    expected = np.array(weights) * sum(counts) / sum(weights)
    statistic = yield stats.chisquare(counts, expected).statistic
    critical = yield round(stats.chi2.isf(float(level), len(counts) - 1), 2)
    yield verdict(statistic >= critical)
