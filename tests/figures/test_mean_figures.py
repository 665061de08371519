"""The figures and the simulated scores of chapter 23."""

import re

import numpy as np
import pytest
from notebooks import cells
from scipy import stats

from dicebook import figures, kniffel


def test_the_t_curves_and_their_bars():
    [axes] = figures.t_curves().figure().axes
    for place, law in enumerate((stats.t(2), stats.t(9), stats.norm())):
        curve, bar = axes.lines[2 * place : 2 * place + 2]
        assert curve.get_ydata() == pytest.approx(law.pdf(curve.get_xdata()))
        assert bar.get_xdata() == pytest.approx(law.interval(0.95))


def test_the_winners_are_the_best_tenth_and_fall_back_part_of_the_way():
    made = figures.second_evening()
    winners, others, _diagonal = (line.get_xydata() for line in made.figure().axes[0].lines)
    assert (len(winners), len(others)) == (20, 180)
    assert winners[:, 0].min() > others[:, 0].max()
    assert np.mean(winners[:, 1] < winners[:, 0]) > 0.5
    first, second = winners.mean(axis=0)
    assert first > second > others[:, 1].mean()
    assert re.findall(r"\d+", made.alt) == [f"{first:.0f}", f"{second:.0f}"]


@pytest.mark.slow
def test_one_strategy_played_both_anna_s_games_and_ben_s():
    opening = next(c.source for c in cells("book/data/23-who-plays-best") if "anna =" in c.source)
    names = {}
    exec(opening, names)
    scores = kniffel.solve().simulate(20_000, seed=23).scores
    assert names["anna"] + names["ben"] in scores.reshape(-1, 20).tolist()
    # The chapter's claim that Student's interval nearly keeps its promise for such scores.
    t = stats.ttest_1samp(scores.reshape(-1, 10), kniffel.solve().expected_score, axis=1)
    assert np.mean(t.pvalue > 0.05) == pytest.approx(0.95, abs=0.015)
