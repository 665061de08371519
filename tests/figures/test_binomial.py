import numpy as np
import pytest
from scipy import stats

from dicebook import figures

KNIFFEL = 347897 / 7558272


def test_turns_needed():
    [axes] = figures.turns_needed().figure().axes
    for hits, curve, mark in zip((1, 2, 3), axes.lines, axes.collections, strict=False):
        turns, chances = curve.get_data()
        assert chances == pytest.approx(100 * stats.binom.sf(hits - 1, turns, KNIFFEL))
        assert mark.get_segments()[0][0][0] == hits + stats.nbinom.ppf(0.9, hits, KNIFFEL)
    assert len(axes.collections) == 3


def test_poisson_limit():
    [axes] = figures.poisson_limit().figure().axes
    hits = np.arange(7)
    for trials, bars in zip((4, 10, 100), axes.containers, strict=True):
        assert bars.get_label() == f"{trials} trials"
        assert bars.datavalues == pytest.approx(100 * stats.binom.pmf(hits, trials, 2 / trials))
    levels = [segment[0][1] for segment in axes.collections[0].get_segments()]
    assert levels == pytest.approx(100 * stats.poisson.pmf(hits, 2))
