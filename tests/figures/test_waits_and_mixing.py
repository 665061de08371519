"""The figures of chapters 26 and 27."""

import numpy as np
import pytest
from scipy import stats

from dicebook import figures
from dicebook.chains.metropolis import TARGETS


def test_wait_density():
    [below] = figures.wait_density().figure().axes
    [above], wait = below.child_axes, stats.expon(scale=6)
    minutes, density = below.lines[0].get_data()
    assert density == pytest.approx(wait.pdf(minutes))
    assert above.lines[0].get_ydata() == pytest.approx(100 * wait.cdf(minutes))
    for axes in (above, below):
        assert axes.texts[0].get_text().endswith(f"{wait.cdf(9) - wait.cdf(3):.1%}")


def test_call_times():
    [axes] = figures.call_times().figure().axes
    hours = [[mark[0, 0] for mark in row.get_segments()] for row in axes.collections[1::2]]
    assert [label.get_text() for label in axes.texts[:-1]] == [str(len(hour)) for hour in hours]
    gaps = np.diff([60 * hour + minute for hour, row in enumerate(hours) for minute in row])
    assert stats.kstest(gaps, stats.expon(scale=6).cdf).pvalue > 0.01


def test_first_call():
    made = figures.first_call()
    above, below, _diagonal = (line.get_xydata() for line in made.figure().axes[0].lines)
    assert (np.diff(above) > 0).all()
    assert (np.diff(below) < 0).all()
    for waits, mean in zip(np.vstack([above, below]).T, (6, 12), strict=True):
        assert stats.kstest(waits, stats.expon(scale=mean).cdf).pvalue > 0.01
    assert f"{len(above) / 500:.1%}" in made.caption


def test_mixing_curves():
    made = figures.mixing_curves()
    *mixing, stuck = (line.get_ydata() for line in made.figure().axes[0].lines)
    for curve, (name, stride) in zip(
        mixing, [("dice", 1), ("hills", 1), ("hills", 6)], strict=True
    ):
        needed, target = int(np.argmax(curve < 1)) + 1, TARGETS[name]
        crowd = np.linalg.matrix_power(np.array(target.rows(stride), float), needed)[0]
        assert curve[needed - 1] == pytest.approx(50 * abs(crowd - target.chances).sum())
        assert f" {needed:,}" in made.caption
    assert stuck[-1] == pytest.approx(50)
