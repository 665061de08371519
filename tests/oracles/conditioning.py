"""The families about bags and forecasts."""

from itertools import product
from math import comb, factorial, perm

import numpy as np
from scipy import stats


def urn_models(drawn, total, ordered, repeats):
    """Take the kinds of thing one at a time, and count the ways to have used so many places."""
    ways = [1] + [0] * drawn
    for _kind in range(total):
        ways = [
            sum(
                ways[used - copies] * (comb(used, copies) if ordered else 1)
                for copies in range(1 + (used if repeats else min(used, 1)))
            )
            for used in range(drawn + 1)
        ]
    return ways[drawn]


def last_hit(hits, tries, chance):
    return stats.nbinom.pmf(tries - hits, hits, float(chance))


def unknown_bag(total, few, many):
    draws = product((few, many), range(total), range(total))
    return np.mean([second < red for red, first, second in draws if first < red])


def total_variance(chance, means, spreads):
    """Each case is a coin that moves its mean by a standard deviation."""
    values = [m + side * s for m, s in zip(means, spreads, strict=True) for side in (-1, 1)]
    return np.cov(values, aweights=np.repeat([float(chance), float(1 - chance)], 2), ddof=0)


def mean_of_function(chance, slow, fast, distance):
    return 60 * distance / stats.hmean([slow, fast], weights=[float(chance), float(1 - chance)])


def regression_line(means, spreads, rho, seen):
    """Fit a line to four students who have just these means, spreads and correlation."""
    first, noise = np.array(list(product((-1, 1), repeat=2))).T
    second = float(rho) * first + (1 - float(rho) ** 2) ** 0.5 * noise
    line = np.polyfit(means[0] + spreads[0] * first, means[1] + spreads[1] * second, 1)
    return np.polyval(line, seen)


SHORTCUTS = {
    ("urn_models", 0): {
        "multiply the two numbers": lambda g: g.drawn * g.total,
        "the power upside down": lambda g: g.drawn**g.total,
        "divide the power by the orders": lambda g: g.total**g.drawn / factorial(g.drawn),
        "one factor too many": lambda g: perm(g.total, g.drawn + 1),
    },
    ("last_hit", 0): {
        "end anywhere": lambda g: stats.binom.pmf(g.hits, g.tries, float(g.chance)),
        "the first hit": lambda g: stats.geom.pmf(g.tries, float(g.chance)),
    },
    ("unknown_bag", 0): {
        "independent": lambda g: (g.few + g.many) / (2 * g.total),
        "the chance of the fuller bag": lambda g: g.many / (g.few + g.many),
    },
    ("total_variance", 0): {
        "add the variances": lambda g: sum(s**2 for s in g.spreads),
        "ignore the chances": lambda g: np.var(g.means) + np.mean(np.square(g.spreads)),
    },
    ("mean_of_function", 0): {
        "the mean speed": lambda g: 60 * g.distance / (g.chance * g.slow + (1 - g.chance) * g.fast),
        "ignore the chances": lambda g: 30 * g.distance * (1 / g.slow + 1 / g.fast),
    },
    ("regression_line", 0): {
        "the same mark": lambda g: g.seen,
        "the same lead": lambda g: g.means[1] + g.seen - g.means[0],
    },
}
