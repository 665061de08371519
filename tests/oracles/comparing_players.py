"""The families of chapter 23."""

import numpy as np
from scipy import stats

from oracles.exams import verdict


def paired_t_test(leads, level):
    spread = yield np.std(leads, ddof=1)
    t = yield stats.ttest_1samp(leads, 0).statistic * np.std(leads, ddof=1) / spread
    yield verdict(2 * stats.t.sf(t, len(leads) - 1) < level)


def welch_statistic(sizes, means, spreads):
    first, second = zip(means, spreads, sizes, strict=True)
    return stats.ttest_ind_from_stats(*first, *second, equal_var=False).statistic


def independence_test(counts, level):
    found = stats.chi2_contingency(np.reshape(counts, (2, 2)), correction=False)
    yield found.expected_freq[0, 0]
    statistic = yield found.statistic
    if statistic < sum(counts):
        yield verdict(stats.chi2.sf(statistic, found.dof) < level)


SHORTCUTS = {
    ("paired_t_test", 0): {"divide by n": lambda g: np.std(g.leads)},
    ("paired_t_test", 1): {"no root of n": lambda g: np.mean(g.leads) / np.std(g.leads, ddof=1)},
    ("welch_statistic", 0): {
        "errors add": lambda g: -np.diff(g.means)[0] / sum(g.spreads / np.sqrt(g.sizes))
    },
    ("independence_test", 0): {"half the column": lambda g: (g.counts[0] + g.counts[2]) / 2},
}
