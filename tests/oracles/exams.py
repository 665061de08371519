"""The families that are set as school exams set them."""

from functools import cache
from math import ceil, comb, floor, sqrt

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


def replaced(g, wanted):
    share = g.good / g.total
    return comb(g.drawn, wanted) * share**wanted * (1 - share) ** (g.drawn - wanted)


def nearest_entry(g, side, level):
    return abs(tails(g.trials, g.chance, side) - float(level)).argmin()


def first_too_likely(g, side, level):
    [counts] = (tails(g.trials, g.chance, side) > float(level)).nonzero()
    return counts.max() if side == "more" else counts.min()


def spread_of(count, chance):
    return sqrt(count * chance * (1 - chance))


def two_sided_z(g):
    left = 1 - g.chance if g.above else g.chance
    return table_z(left / 2 if left < 0.5 else (1 + left) / 2)


def t_margin(g, degrees):
    return stats.t.interval(float(g.confidence), degrees)[1] * g.spread / sqrt(g.size)


ONE_SIDED = {
    "the entry nearest to the level": lambda g: nearest_entry(g, g.side, g.level),
    "the first entry past the level": lambda g: first_too_likely(g, g.side, g.level),
    "half the level": lambda g: (
        first_too_likely(g, g.side, g.level / 2) + (g.side == "more") * 2 - 1
    ),
}
SHORTCUTS = {
    ("urn", 0): {
        "put back": lambda g: replaced(g, g.wanted),
        "forget the others": lambda g: comb(g.good, g.wanted) / comb(g.total, g.drawn),
        "the urn's share": lambda g: g.good / g.total,
    },
    ("urn_tail", 0): {"put back": lambda g: replaced(g, 0)},
    ("urn_tail", 1): {"put back": lambda g: replaced(g, 1)},
    ("urn_tail", 2): {"exactly two": lambda g: stats.hypergeom.pmf(2, g.total, g.good, g.drawn)},
    ("histogram", 1): {
        "the longest bar": lambda g: g.bars.index(max(g.bars)),
        "the middle": lambda g: g.count / 2,
    },
    ("histogram", 2): {"one half": lambda _g: 0.5},
    ("least_p", 0): {
        "chances add": lambda g: g.goal / g.count,
        "the root of the goal": lambda g: 1 - g.goal ** (1 / g.count),
        "one in n": lambda g: 1 / g.count,
    },
    ("sigma_rules", 0): {"one rule": lambda _g: 0.683, "two": lambda _g: 0.954},
    ("normal_backwards", 0): {
        "the mean": lambda g: g.mean,
        "the wrong side": lambda g: (
            g.mean + table_z(g.chance if g.above else 1 - g.chance) * g.spread
        ),
        "halve the rest": lambda g: g.mean + two_sided_z(g) * g.spread,
    },
    ("unknown_spread", 0): {"halve the rest": two_sided_z, "the area": lambda g: g.chance},
    ("unknown_spread", 1): {"the distance": lambda g: abs(g.value - g.mean)},
    ("prediction_interval", 0): {"the root of the mean": lambda g: sqrt(g.count * g.chance)},
    ("prediction_interval", 1): {
        "round outwards": lambda g: floor(
            g.count * g.chance - g.score * spread_of(g.count, g.chance)
        ),
        "one sigma": lambda g: ceil(g.count * g.chance - spread_of(g.count, g.chance)),
    },
    ("rejection_region", 0): ONE_SIDED,
    ("whole_test", 2): ONE_SIDED,
    ("two_sided_test", 0): {
        "the whole level": lambda g: first_too_likely(g, "fewer", g.level) - 1,
        "the entry nearest to the level": lambda g: nearest_entry(g, "fewer", g.level / 2),
    },
    ("two_sided_test", 1): {
        "the whole level": lambda g: first_too_likely(g, "more", g.level) + 1,
        "the entry nearest to the level": lambda g: nearest_entry(g, "more", g.level / 2),
    },
    ("two_sided_test", 2): {"the level": lambda g: g.level},
    ("z_test", 0): {
        "by the variance": lambda g: (
            (g.seen - g.trials * g.chance) / spread_of(g.trials, g.chance) ** 2
        )
    },
    ("z_test", 1): {
        "the wrong number of tails": lambda g: table_z(1 - g.level / (1 if g.side == "both" else 2))
    },
    ("mean_interval", 0): {
        "z for t": lambda g: t_margin(g, 10**9),
        "n degrees of freedom": lambda g: t_margin(g, g.size),
    },
    ("chi_square_decision", 1): {
        "a degree a class": lambda g: stats.chi2.isf(float(g.level), len(g.counts))
    },
}
