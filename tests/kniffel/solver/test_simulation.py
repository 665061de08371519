import numpy as np
import pytest

from dicebook.kniffel import PRESETS, simulate_greedy, solve
from dicebook.kniffel.solver.induction import solve_table
from dicebook.kniffel.solver.simulation import play_games


def test_a_seed_fixes_the_games_whatever_the_rounding():
    table = solve_table(PRESETS["basic"])
    noisy = table + np.random.default_rng(0).uniform(-1e-12, 1e-12, len(table))
    games = solve().simulate(2000, seed=1)
    assert (games.boxes == play_games(PRESETS["basic"], noisy, 2000, 1).boxes).all()
    assert (games.scores != solve().simulate(2000, seed=2).scores).any()


def test_greedy_play_falls_well_short():
    games = simulate_greedy(5000, seed=1)
    assert 200 < games.scores.mean() < solve().expected_score - 25
    assert (games.scores == games.boxes.sum(axis=1) + games.bonus).all()


def test_games_are_read_only():
    games = simulate_greedy(1, "schmidt")
    assert games.boxes.shape == (1, 13)
    assert not any(array.flags.writeable for array in (games.scores, games.boxes, games.bonus))


@pytest.mark.parametrize("games", [0, 10**6 + 1, 1.5])
def test_limits(games):
    with pytest.raises(ValueError, match=f"not {games}"):
        solve().simulate(games)
    with pytest.raises(ValueError, match=f"not {games}"):
        solve().forecasts(games)


@pytest.mark.parametrize("rules", ["basic", "yahtzee_free_joker"])
def test_forecasts_run_from_the_mean_to_the_score_in_fair_steps(rules):
    solution = solve(rules)
    forecasts = solution.forecasts(500, seed=1)
    assert (forecasts[:, 0] == solution.expected_score).all()
    assert (forecasts[:, -1] == solution.simulate(500, seed=1).scores).all()
    steps = np.diff(forecasts)
    assert (abs(steps.mean(axis=0)) < 4 * steps.std(axis=0) / 500**0.5).all()
