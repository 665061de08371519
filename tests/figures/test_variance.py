from statistics import covariance

import numpy as np
import pytest
from scipy.stats import binom

from dicebook import Refusal, figures, kniffel


def test_the_spiral_s_sides_are_the_boxes_and_its_spokes_their_totals():
    [axes] = figures.spread_spiral().figure().axes
    corners = axes.lines[0].get_xydata()
    spreads = np.arange(6, 0, -1) * binom.std(5, 91 / 216)
    assert np.hypot(*np.diff(corners, axis=0).T) == pytest.approx(spreads)
    assert np.hypot(*corners[1:].T) == pytest.approx(np.sqrt(np.cumsum(spreads**2)))


def test_the_squares_are_covariances_and_add_up_to_the_score_s_variance():
    games = kniffel.solve().simulate(100, seed=3)
    [axes] = figures.card_covariances(games).figure().axes
    signed = [s.get_width() ** 2 * (-1 if s.get_edgecolor()[3] else 1) for s in axes.patches]
    areas = np.reshape(signed, (14, 14)) * games.boxes.var(axis=0).max()
    assert areas.sum() == pytest.approx(games.scores.var())
    pair = covariance(games.boxes[:, 5].tolist(), games.bonus.tolist())
    assert areas[5, 13] == pytest.approx(pair * 99 / 100)


def test_a_single_game_has_no_squares():
    [axes] = figures.card_covariances(kniffel.solve().simulate(1, seed=1)).figure().axes
    assert {square.get_width() for square in axes.patches} == {0}


def test_only_games_have_covariances():
    with pytest.raises(Refusal, match="cards must be"):
        figures.card_covariances([1, 2])
