"""The families of chapters 26 and 27."""

from math import exp, prod

import numpy as np
from scipy import integrate, stats


def rest_of_wait(mean, waited, whole):
    before, after = stats.expon.sf([waited, whole], scale=mean)
    return (before - after) / before


def later_arrival(rate, minutes, wanted):
    return stats.gamma.sf(minutes, wanted, scale=60 / rate)


def first_of_three(means, wants_mean):
    def all_waiting(time):
        return prod(exp(-time / mean) for mean in means)

    def first_ends(time):
        return all_waiting(time) / means[0]

    return integrate.quad(all_waiting if wants_mean else first_ends, 0, 600, epsabs=1e-12)[0]


def metropolis_stay(weights):
    """By a spinner with as many sectors as A's weight."""
    here, *others = weights
    return np.mean([sector >= weight for weight in others for sector in range(here)])


def balanced_row(ups, downs):
    moves = np.diag(np.array(ups, float), 1) + np.diag(np.array(downs, float), -1)
    return np.linalg.matrix_power(moves + np.diag(1 - moves.sum(axis=1)), 4096)[0, 2]


SHORTCUTS = {
    ("rest_of_wait", 0): {
        "ignore the news": lambda g: 1 - exp(-g.whole / g.mean),
        "in proportion": lambda g: (g.whole - g.waited) / g.mean,
    },
    ("later_arrival", 0): {
        "one long exponential wait": lambda g: exp(-g.rate * g.minutes / 60 / g.wanted),
        "one count only": lambda g: stats.poisson.pmf(g.wanted - 1, g.rate * g.minutes / 60),
    },
    ("first_of_three", 0): {
        "the least mean": lambda g: min(g.means),
        "in proportion to the mean": lambda g: g.means[0] / sum(g.means),
    },
    ("metropolis_stay", 0): {
        "the long-run share": lambda g: g.weights[0] / sum(g.weights),
        "never downhill": lambda g: sum(w < g.weights[0] for w in g.weights) / 3,
    },
    ("balanced_row", 0): {
        "only the last pair": lambda g: g.ups[1] / (g.ups[1] + g.downs[1]),
        "two steps up": lambda g: prod(g.ups),
    },
}
