from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, inf, prod

import mpmath
import numpy as np
import pytest
from playing import play, text, view

from dicebook import activities, classroom
from dicebook.classroom import WOLF, compare_counts, compare_faces, compare_patterns
from dicebook.statistics import few_throws

FAIR = [Fraction(1, 6)] * 6
EVERY_OUTCOME = list(product(range(1, 7), repeat=5))


@pytest.mark.parametrize(("colour", "statistic"), [("white", 270.96), ("red", 94.19)])
def test_wolfs_dice(colour, statistic):
    comparison = compare_counts(WOLF[colour])
    assert comparison.expected == (Fraction(20_000, 6),) * 6
    assert round(float(comparison.statistic), 2) == statistic
    assert comparison.degrees == 5
    assert 0 < comparison.p_value < 1e-17


def test_the_statistic_is_exact():
    assert classroom.chi_square([7, 3], [0.4, 0.6]) == Fraction(9, 4) + Fraction(9, 6)
    assert classroom.chi_square(np.array([2, 0, 1, 1, 1, 1]), [1 / 6] * 6) == 2


@pytest.mark.parametrize("degrees", [1, 2, 3, 5, 6, 99, 1000])
@pytest.mark.parametrize("x", [1e-9, 0.5, 11.07, 270.96, 1100])
def test_the_curve_against_mpmath(x, degrees):
    half = mpmath.mpf(degrees) / 2
    tail = mpmath.gammainc(half, x / 2, regularized=True)
    density = x ** (half - 1) * mpmath.exp(-x / 2) / 2**half / mpmath.gamma(half)
    assert classroom.chi_square_tail(x, degrees) == pytest.approx(float(tail), rel=1e-9, abs=0)
    assert classroom.chi_square_density(x, degrees) == pytest.approx(float(density), 1e-9, 0)


def test_the_curve_at_zero():
    assert [classroom.chi_square_density(0, degrees) for degrees in (1, 2, 3)] == [inf, 0.5, 0]
    assert classroom.chi_square_tail(0, 1) == 1


def test_faces_are_counted_over_all_dice():
    throws = ["33355", [1, 3], (6,)]
    assert compare_faces(throws).observed == (1, 0, 4, 0, 2, 1)
    assert compare_faces(np.array([[1, 2], [2, 2], [5, 6]])).observed == (1, 3, 0, 0, 1, 1)


def test_every_outcome_once_fits_perfectly():
    comparison = compare_patterns(EVERY_OUTCOME)
    assert comparison.observed == comparison.expected == (720, 3600, 1800, 1200, 300, 150, 6)
    assert comparison.p_value == compare_faces(EVERY_OUTCOME).p_value == 1


@pytest.mark.parametrize(
    ("throws", "classes"),
    [(12, 3), (23, 3), (24, 4), (85, 4), (86, 5), (249, 5), (250, 6), (6479, 6), (6480, 7)],
)
def test_rare_patterns_are_pooled_no_further_than_needed(throws, classes):
    comparison = compare_patterns(["66666"] * throws)
    assert len(comparison.labels) == classes
    assert min(comparison.expected[1:]) >= 5
    assert comparison.observed[-1] == throws


def test_too_few_repeats_are_not_hidden_by_the_pool():
    invented = ["12346"] * 9 + ["11234"] * 19 + ["11224"] * 8 + ["11124"] * 4
    comparison = compare_patterns(invented)
    assert (comparison.labels[0], comparison.observed) == ("All different", (9, 19, 8, 4))
    assert comparison.p_value < 0.05


def every_tally(throws, chances):
    """Each tally with its χ² and its exact chance."""
    for outcome in combinations_with_replacement(range(len(chances)), throws):
        counts = [outcome.count(kind) for kind in range(len(chances))]
        each = prod(p**n / factorial(n) for n, p in zip(counts, chances, strict=True))
        yield counts, classroom.chi_square(counts, chances), factorial(throws) * each


@pytest.mark.parametrize(
    ("throws", "chances"),
    [
        (1, FAIR),
        (4, FAIR),
        (7, FAIR),
        (12, compare_patterns(["12346"] * 12).chances),
        (9, [Fraction(1, 10), Fraction(2, 10), Fraction(3, 10), Fraction(4, 10)]),
        (40, [Fraction(1, 1296), Fraction(1295, 1296)]),
    ],
)
def test_with_a_small_class_every_p_value_is_exact(throws, chances):
    tallies = list(every_tally(throws, chances))
    for statistic, counts in {statistic: counts for counts, statistic, _p in tallies}.items():
        exact = sum(p for _counts, other, p in tallies if other >= statistic)
        found = classroom.Comparison(counts, counts, chances).p_value
        assert found == pytest.approx(float(exact), rel=1e-9, abs=0)
        assert (found == 1) == (exact == 1)


def test_the_curve_takes_over_when_every_class_expects_five():
    assert compare_counts([29, 0, 0, 0, 0, 0]).p_value == pytest.approx(6.0**-28, 1e-9, 0)
    assert compare_counts([2, 4, 5, 5, 6, 8]).p_value == classroom.chi_square_tail(4, 5)


def test_what_is_too_much_to_count_is_simulated(monkeypatch):
    monkeypatch.setattr(few_throws, "_MAX_TERMS", 0)
    assert compare_counts([4, 0, 0, 0, 0, 0]).p_value == pytest.approx(1 / 216, rel=0.05)
    assert compare_counts([29, 0, 0, 0, 0, 0]).p_value == 1 / 1_000_001


@pytest.mark.parametrize(
    ("counts", "p_value", "verdict"),
    [("400000", "0.46%", "suspicious"), ("311000", "21.3%", "too few")],
)
def test_the_activity_shows_the_exact_p_value_and_no_curve(counts, p_value, verdict):
    test = play(activities.FairnessTest(), "counts", dict(zip("123456", counts, strict=True)))
    assert text(test, "dd").endswith(p_value)
    assert verdict in text(test)
    assert not view(test).select(".db-solid")


@pytest.mark.parametrize("throws", [2, 4, 7])
def test_the_power_of_few_throws_follows_their_exact_p_values(throws):
    accused = (p for n, _x, p in every_tally(throws, FAIR) if compare_counts(n).p_value <= 0.05)
    estimate = classroom.detection_chance(FAIR, throws, trials=40_000, seed=1)
    assert estimate.value == pytest.approx(float(sum(accused)), abs=0.003)


def test_the_pool_is_named():
    assert compare_patterns(classroom.sample_throws()).labels[-1] == "Four alike or five alike"


def test_the_simulated_p_value_counts_ties():
    observed = compare_counts([3, 1, 1, 0, 0, 0])
    squares = [sum(n * n for n in Counter(outcome).values()) for outcome in EVERY_OUTCOME]
    exact = sum(total >= 11 for total in squares) / len(squares)
    estimate = classroom.simulate_p_value(observed, 25_000, seed=1)
    assert abs(estimate.value - exact) < 4 * estimate.standard_error
    assert classroom.simulate_p_value(compare_counts([5] * 6), seed=1).value == 1


def test_simulated_statistics_are_seeded_and_follow_the_curve():
    comparison = compare_counts(WOLF["red"])
    statistics = classroom.simulate_statistics(comparison, 25_000, seed=2)
    assert np.array_equal(statistics, classroom.simulate_statistics(comparison, 25_000, seed=2))
    assert statistics.shape == (25_000,)
    assert (statistics.mean(), statistics.var()) == pytest.approx((5, 10), rel=0.05)


@pytest.mark.parametrize("level", [0.01, 0.05])
def test_a_fair_die_is_accused_at_the_level(level):
    estimate = classroom.detection_chance(FAIR, 6000, level, seed=3)
    assert abs(estimate.value - level) < 4 * estimate.standard_error


def test_power_matches_the_noncentral_curve():
    chances = [count / 20_000 for count in WOLF["white"]]
    shift = 1000 * 270.96 / 20_000 / 2
    # The noncentral curve is a Poisson mixture of central ones; 11.0705 is the 5% point.
    power = sum(
        mpmath.exp(-shift)
        * shift**j
        / mpmath.factorial(j)
        * mpmath.gammainc(2.5 + j, 11.0705 / 2, regularized=True)
        for j in range(60)
    )
    assert abs(classroom.detection_chance(chances, 1000, seed=4).value - power) < 0.02
    assert classroom.detection_chance([1, 0, 0, 0, 0, 0], 30, seed=4).value == 1


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (compare_counts, ([1, 2, 3],), "Expected 6 counts"),
        (compare_counts, ([0] * 6,), "nothing to compare"),
        (compare_counts, ([1, 2, 3, 4, 5, -1],), "not -1"),
        (compare_counts, ({1: 3, 7: 2},), "7"),
        (compare_counts, (6,), "must be a list"),
        (compare_faces, ([],), "no throws"),
        (compare_faces, ("33355",), "list of throws"),
        (compare_faces, ([(1, 2), (True, 2)],), "not True"),
        (compare_patterns, (["33355"] * 10,), "at least 11 throws, not 10"),
        (compare_patterns, (["3335"] * 50,), "Expected 5 dice"),
        (classroom.Comparison, (("a",), (1, 2), (0.5, 0.5)), "2 labels"),
        (classroom.chi_square, ([1, 2], [0.5, 0.6]), "not 1.1"),
        (classroom.chi_square, ([1, 2], [0, 1]), "above 0"),
        (classroom.chi_square_tail, (float("nan"), 5), "not nan"),
        (classroom.chi_square_density, (1, 0), "degrees"),
        (classroom.simulate_p_value, (compare_counts([1] * 6), 10**7), "trials"),
        (classroom.simulate_p_value, ([1] * 6,), "Comparison"),
        (classroom.detection_chance, ([0.5, 0.5], 10), "6 chances"),
        (classroom.detection_chance, (FAIR, 0), "throws"),
        (classroom.detection_chance, (FAIR, 10, 0), "level"),
    ],
)
def test_refusals(function, arguments, words):
    with pytest.raises(ValueError, match=words):
        function(*arguments)
