import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from dicebook import Distribution, Refusal
from dicebook.kniffel import PRESETS, Box, Position, entries, solve, solve_target
from dicebook.kniffel.solver import arrays, scores
from dicebook.support.cache import FOLDER_VARIABLE
from dicebook.throws import weights


def rolled(keeps):
    throws = Counter()
    for keep, chance in keeps.items():
        for new, ways in weights(5 - len(keep)).items():
            throws[tuple(sorted(keep + new))] += chance * ways / 6 ** len(new)
    return throws


@cache
def following_the_advice(solution, position):
    if not position.open:
        return {0: 1.0}
    keeps, made, points = {(): 1.0}, Counter(), Counter()
    for rolls_left in (2, 1, 0):
        throws, keeps = rolled(keeps), Counter()
        for throw, chance in throws.items():
            choice = solution.advise(position, throw, rolls_left)[0]
            if choice.box:
                made[entries(position, throw, solution.rules)[choice.box]] += chance
            else:
                keeps[choice.keep] += chance
    for entry, chance in made.items():
        for later, its_chance in following_the_advice(solution, position.after(entry)).items():
            points[position.gain(entry) + later] += chance * its_chance
    return points


def test_against_following_the_advice_throw_by_throw(monkeypatch):
    monkeypatch.setattr(scores, "_CELLS_AT_ONCE", 3)
    solution, position = solve("yahtzee"), Position(set(Box) - {"sixes", "full_house"}, 57, True)
    expected = following_the_advice(solution, position)
    assert dict(solution.distribution(position)) == pytest.approx(expected, rel=1e-9)


def test_chance_alone_is_five_separate_dice():
    die = Distribution.of_counts({1: 1, 2: 1, 3: 1, 4: 3, 5: 6, 6: 6})
    found = solve().distribution(Position(set(Box) - {"chance"}))
    assert dict(found) == pytest.approx(dict(die.sum_of(5).rounded()))


@pytest.mark.parametrize("rules", PRESETS)
def test_the_mean_is_the_value(rules):
    position = Position(set(Box) - {"twos", "sixes", "kniffel", "full_house", "chance"}, 40)
    solution = solve(rules)
    assert solution.distribution(position).mean == pytest.approx(solution.value(position))


def test_playing_for_the_mean_never_beats_playing_for_the_target():
    position = Position(set(Box) - {"kniffel", "large_straight", "chance"}, 63)
    points, goal = solve().distribution(position), solve_target(position)
    assert round(points.at_least(77), 3) == 0.027
    assert all(points.at_least(need) <= goal.chance(need) + 1e-12 for need in range(122))


@pytest.mark.slow
def test_a_whole_game_with_the_free_joker():
    solution = solve("yahtzee_free_joker")
    points = solution.distribution(Position())
    assert points.mean == pytest.approx(solution.expected_score, abs=1e-9)
    spread = solution.statistics().standard_deviation
    assert points.standard_deviation == pytest.approx(spread, abs=1e-9)
    # A published percentile is the first score to reach its share, or the first beyond it.
    for percent, published in {5: 180, 25: 218, 50: 248, 75: 273, 99: 474}.items():
        assert published - points.quantile(percent / 100) in (0, 1)
    assert max(points) == 1575


READ_BACK = """
import sys
from dicebook.kniffel import Position, solve

print(dict(solve().distribution(Position())), solve().statistics(), "numpy" in sys.modules)
"""


@pytest.mark.slow
def test_a_whole_game_is_computed_once_and_read_back_without_numpy(monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    computed, read = (
        subprocess.check_output([sys.executable, "-c", READ_BACK], text=True) for _run in range(2)
    )
    assert computed.endswith(" True\n")
    assert read == computed.replace(" True\n", " False\n")
    assert "standard_deviation=39.82" in read


def test_a_full_card_brings_nothing():
    assert dict(solve().distribution(Position(Box))) == {0: 1}


def test_refusals(monkeypatch):
    with pytest.raises(Refusal, match="position"):
        solve().distribution(["ones"])
    monkeypatch.setattr(arrays, "MAX_CHANCES", 100)
    with pytest.raises(Refusal, match="fewer open boxes"):
        solve().distribution(Position(["chance"]))
