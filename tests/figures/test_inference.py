"""The figures about tests and intervals, against SciPy."""

import pytest
from scipy import stats

from dicebook import figures


def test_the_solid_bars_are_the_two_errors():
    [axes] = figures.two_errors().figure().axes
    _passed, alarms, _caught, overlooked = axes.containers
    assert alarms[0].get_center()[0] == pytest.approx(24)
    assert sum(alarms.datavalues) == pytest.approx(100 * stats.binom.sf(23, 100, 1 / 6), abs=1e-4)
    due = 100 * stats.binom.cdf(23, 100, 1 / 4)
    assert -sum(overlooked.datavalues) == pytest.approx(due, abs=1e-4)


def test_the_curves_add_up_the_counts_that_are_near_enough():
    wald, wilson, _promise = figures.interval_coverage().figure().axes[0].lines
    z = stats.norm.ppf(0.975)
    for curve, in_error in ((wald, lambda share, _p: share), (wilson, lambda _share, p: p)):
        for percent, coverage in curve.get_xydata()[::7]:
            p = percent / 100
            guesses = [in_error(k / 100, p) for k in range(101)]
            near = [
                k for k, q in enumerate(guesses) if (k / 100 - p) ** 2 <= z**2 * q * (1 - q) / 100
            ]
            assert coverage == pytest.approx(100 * stats.binom.pmf(near, 100, p).sum())


def test_the_shaded_bars_are_the_exact_tail_and_the_hatching_starts_inside_the_first():
    [axes] = figures.lost_half_bar().figure().axes
    shaded = [bar.get_height() for bar in axes.patches if bar.get_facecolor() != (1, 1, 1, 1)]
    assert shaded == pytest.approx(100 * stats.binom.pmf(range(24, 31), 100, 1 / 6))
    counts, heights = axes.lines[0].get_data()
    assert heights == pytest.approx(100 * stats.norm.pdf(counts, 100 / 6, (500 / 36) ** 0.5))
    assert axes.collections[0].get_paths()[0].vertices[:, 0].min() == 24


def test_the_two_lines_across_the_band_are_the_two_intervals():
    upright, level, _guide = figures.interval_band().figure().axes[0].lines
    assert upright.get_ydata() == pytest.approx(stats.norm.interval(0.95, 25, (300 / 16) ** 0.5))
    wilson = stats.binomtest(30, 100).proportion_ci(method="wilson")
    assert level.get_xdata() == pytest.approx([100 * end for end in wilson])
