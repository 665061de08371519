import re
from itertools import product
from math import comb

import pytest
from playing import play, text, view
from scipy import stats

from dicebook.activities import GaltonBoard
from dicebook.activities.chance.pegs import MOUTH, Pegs


def heights(board, kind):
    columns = view(board).select(f".db-bin-{kind}")
    return [float(re.search(r"scaleY\((.*)\)", column["style"])[1]) for column in columns]


def balls(board):
    return [
        int(n.replace(",", "")) for n in re.findall(r"\((.+?)\)", view(board).svg["aria-label"])
    ]


def figures_in(path):
    return [float(number) for number in re.findall(r"-?[\d.]+", path["d"])]


@pytest.mark.parametrize(("trials", "percent"), list(product((1, 5, 16), (1, 42, 99))))
def test_the_outlines_and_the_reading_are_binomial(trials, percent):
    board, exact = GaltonBoard(trials, percent), stats.binom(trials, percent / 100)
    chances = exact.pmf(range(trials + 1))
    assert heights(board, "chance") == pytest.approx(chances / max(chances), abs=0.001)
    shown = text(play(board, "goal", "1"), "dd").split("%")[0].removeprefix(">")
    assert float(shown) == pytest.approx(100 * exact.sf(0), abs=0.05)


def test_the_streams_that_enter_a_bin_are_as_wide_as_its_chance():
    numbers = figures_in(view(GaltonBoard(4, 30)).select_one(".db-streams"))
    widths = [0.0] * 5
    for start in range(0, len(numbers), 6):
        _x, _y, width, right, y, left = numbers[start : start + 6]
        if y == MOUTH:
            widths[min(range(5), key=lambda k: abs(Pegs(4).x(4, k) - (left + right) / 2))] += width
    shares = [width / sum(widths) for width in widths]
    assert shares == pytest.approx(stats.binom.pmf(range(5), 4, 0.3), abs=0.005)


def test_many_balls_fill_the_outlines():
    board = play(GaltonBoard(seed=1), "drop", 10_000)
    counts = balls(board)
    assert stats.chisquare(counts, 10_000 * stats.binom.pmf(range(6), 5, 0.42)).pvalue > 0.01
    assert heights(board, "fill") == pytest.approx(heights(board, "chance"), abs=0.05)
    assert text(board, "dd").endswith(f" {sum(counts[3:]) / 100:.1f}%")
    assert f"{sum(k * n for k, n in enumerate(counts)) / 10_000:.2f} hits" in text(board)


@pytest.mark.parametrize("seed", range(8))
def test_a_ball_falls_into_the_bin_that_counts_it_and_its_paths_are_shown(seed):
    board = play(GaltonBoard(seed=seed), "drop", 1)
    hits, root = balls(board).index(1), view(board)
    end = [Pegs(5).x(5, hits), MOUTH]
    assert figures_in(root.select_one(".db-ball"))[-3:-1] == end
    assert figures_in(root.select_one(".db-ways"))[-2:] == end
    assert re.findall(r"\d+", text(board)) == [str(hits), str(comb(5, hits))]


@pytest.mark.parametrize(
    ("action", "value", "kept"), [("trials", 2, 0), ("percent", 9, 0), ("goal", 5, 100)]
)
def test_only_a_new_board_empties_the_bins(action, value, kept):
    assert sum(balls(play(play(GaltonBoard(), "drop", 100), action, value))) == kept


def test_fewer_trials_lower_the_hits_needed():
    assert "chance of 2 or more" in text(play(GaltonBoard(), "trials", 2), "dt")


@pytest.mark.parametrize(
    ("action", "value"),
    [("trials", 17), ("percent", 0), ("percent", "0.4"), ("goal", 6), ("drop", 0)],
)
def test_bad_input_changes_nothing(action, value):
    board = play(GaltonBoard(seed=1), "drop", 1)
    before = view(board).svg
    assert play(board, action, value).problem
    assert view(board).svg == before


def test_the_largest_board_is_light_enough_for_a_phone():
    assert len(play(GaltonBoard(16, 50, seed=1), "drop", 100).html()) < 40_000
