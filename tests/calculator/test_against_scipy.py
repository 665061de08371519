"""The distributions, tests and intervals that the calculator asks for."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, product
from math import sqrt

import pytest
from pytest import approx  # noqa: PT013
from scipy import special, stats

from dicebook import Refusal, classroom
from dicebook.statistics import normal
from dicebook.statistics.beta import beta_area

SIXTH = Fraction(1, 6)


def close(value, error=1e-9):
    """Also for a far tail, which pytest would let pass as 0."""
    return approx(value, rel=error, abs=1e-300)


@pytest.mark.parametrize("size", [0.5, 3, 40, 5000, 400_000])
def test_the_beta_area(size):
    rng = random.Random(1)
    for _ in range(100):
        a, b = (0.5 + size * rng.random() for _ in "ab")
        x = stats.beta.ppf(rng.choice([1e-30, 1e-3, 0.3, 0.5, 0.999]), a, b)
        assert beta_area(x, a, b) == close(special.betainc(a, b, x), 1e-8)


@pytest.mark.parametrize(("n", "p"), [(2001, SIXTH), (10_000, SIXTH), (10_000, 0.9999)])
def test_a_long_binomial(n, p):
    ours, theirs = classroom.binomial(n, p), stats.binom(n, float(p))
    for k in (int(theirs.ppf(share)) for share in (1e-40, 0.01, 0.5, 0.99)):
        assert ours.at_most(k) == close(theirs.cdf(k))
        assert ours.at_least(k) == close(theirs.sf(k - 1))
    assert ours.quantile(0.3) == theirs.ppf(0.3)


def test_every_small_urn():
    for total in range(1, 8):
        for good, drawn in product(range(total + 1), repeat=2):
            draws = list(combinations(range(total), drawn))
            counts = Counter(sum(ball < good for ball in draw) for draw in draws)
            expected = {k: Fraction(ways, len(draws)) for k, ways in counts.items()}
            assert dict(classroom.hypergeometric(drawn, good, total)) == expected


@pytest.mark.parametrize(
    ("drawn", "good", "total", "k"), [(6, 6, 49, 2), (5, 4, 52, 0), (2000, 30_000, 10**5, 560)]
)
def test_large_urns(drawn, good, total, k):
    ours = classroom.hypergeometric(drawn, good, total).at_most(k)
    assert ours == close(stats.hypergeom.cdf(k, total, good, drawn), 1e-8)


@pytest.mark.parametrize("mean", [1e-9, 0.61, 3, 700.5, 10_000])
def test_poisson(mean):
    ours, theirs = classroom.poisson(mean), stats.poisson(mean)
    for k in (int(max(0, mean + z * sqrt(mean) + z)) for z in (-8, -1, 0, 2, 12)):
        assert ours.at_most(k) == close(theirs.cdf(k), 1e-8)
        assert ours.at_least(k) == close(theirs.sf(k - 1), 1e-8)


@pytest.mark.parametrize("p", [Fraction(1, 2), SIXTH, Fraction(1, 13_983_816)])
def test_geometric(p):
    ours, theirs = classroom.Geometric(p), stats.geom(float(p))
    for k in (0, 1, 2, 50, 900, 10**7):
        assert float(ours[k]) == close(theirs.pmf(k), 1e-8)
        assert float(ours.at_most(k)) == close(theirs.cdf(k))
        assert float(ours.at_least(k)) == close(theirs.sf(k - 1))
    for share in (0.001, 0.5, 0.75, 0.875, 0.99):
        assert ours.quantile(share) == theirs.ppf(share)
    assert (ours.mean, ours.standard_deviation) == close((theirs.mean(), theirs.std()))


@pytest.mark.parametrize("p", [Fraction(1, 2), SIXTH, Fraction(9, 10)])
@pytest.mark.parametrize("target", ["1/1000", "1/4", "1/2", "3/4", "7/8", "999999/1000000"])
def test_backwards_against_trying_every_n(p, target):
    """Some of these are exact ties."""
    target = Fraction(target)
    for hits in (1, 2, 5):
        least = next(n for n in count(1) if classroom.binomial(n, p).at_least(hits) >= target)
        assert classroom.least_trials(hits, p, target) == least
        over = next(n for n in count(1) if classroom.binomial(n, p).at_most(hits - 1) < target)
        assert classroom.most_trials(hits - 1, p, target) == over - 1
        chance = classroom.least_chance(20, hits, target)
        assert stats.binom.sf(hits - 1, 20, chance) == close(float(target))


@pytest.mark.parametrize(("hits", "n"), [(0, 9), (9, 9), (1, 2), (24, 100), (3, 10**6)])
@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.9999])
def test_clopper_pearson(hits, n, confidence):
    tail = (1 - confidence) / 2
    low = stats.beta.ppf(tail, hits, n - hits + 1) if hits else 0
    high = stats.beta.isf(tail, hits + 1, n - hits) if hits < n else 1
    ours = classroom.confidence_interval(hits, n, confidence, "Clopper–Pearson")
    assert ours == close((low, high), 1e-7)


@pytest.mark.parametrize(("n", "p"), [(600, 1 / 6), (20, 0.5), (7, 0.01), (10_000, 0.3)])
def test_prediction_intervals(n, p):
    assert classroom.prediction_interval(n, p, 0.9) == stats.binom.interval(0.9, n, p)
    low, high = stats.norm.interval(0.9, n * p, sqrt(n * p * (1 - p)))
    inside = [k for k in range(n + 1) if low <= k <= high]
    assert classroom.prediction_interval(n, p, 0.9, "normal") == (inside[0], inside[-1])


@pytest.mark.parametrize(("n", "p"), [(50, 1 / 6), (20, 0.5), (11, 1 / 3)])
def test_the_other_two_sided_p_value(n, p):
    test = classroom.BinomialTest(n, p, "both")
    for hits in range(n + 1):
        assert test.p_value(hits, "unlikely") == close(stats.binomtest(hits, n, p).pvalue)


def test_the_conventions_disagree_on_14_sixes_in_50():
    test = classroom.BinomialTest(50, SIXTH, "both")
    assert test.p_value(14, "unlikely") < 0.05 < test.p_value(14)


@pytest.mark.parametrize("side", ["more", "fewer", "both"])
@pytest.mark.parametrize("half", [0, 0.5])
def test_by_the_normal_curve(side, half):
    test = classroom.BinomialTest(120, 0.3, side).by_normal_curve(corrected=bool(half))
    null, true = (stats.norm(120 * p, sqrt(120 * p * (1 - p))) for p in (0.3, 0.38))
    tails = [(null.cdf(k + half), null.sf(k - half)) for k in range(121)]
    values = [{"fewer": a, "more": b, "both": min(1, 2 * a, 2 * b)}[side] for a, b in tails]
    assert [test.p_value(k) for k in range(121)] == close(values)
    low, high = test.critical_counts
    rejected = [k for k in range(121) if k <= (-1 if low is None else low) or k >= (high or 121)]
    assert rejected == [k for k, value in enumerate(values) if value <= 0.05]
    if half:
        area = sum(true.cdf(k + half) - true.cdf(k - half) for k in rejected)
        assert test.power(0.38) == approx(area)
    else:
        assert test.power(0.3) == approx(0.05)
        assert test.power(0.38) == approx(true.cdf(test.limits[0]) + true.sf(test.limits[1]))


def test_a_far_normal_tail_keeps_its_digits():
    assert normal.area(9, 10) == normal.area(-10, -9) == close(stats.norm.sf(9) - stats.norm.sf(10))


@pytest.mark.parametrize("sizes", [(2, 2), (6, 5), (3, 400), (5000, 5000)])
def test_means(sizes):
    rng = random.Random(2)
    first, second = ([rng.gauss(-3, 1 + i) for _ in range(n)] for i, n in enumerate(sizes))
    for confidence in (0.5, 0.95, 0.9999):
        theirs = stats.ttest_1samp(first, 0).confidence_interval(confidence)
        assert classroom.mean_interval(first, confidence) == close(tuple(theirs), 1e-8)
    ours, theirs = (
        classroom.compare_means(first, second),
        stats.ttest_ind(first, second, equal_var=False),
    )
    assert (ours.statistic, ours.degrees, ours.p_value) == close(
        (theirs.statistic, theirs.df, theirs.pvalue)
    )
    assert ours.interval(0.9) == close(tuple(theirs.confidence_interval(0.9)), 1e-8)
    assert classroom.compare_means(classroom.Sample.of(first), iter(second)) == ours


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (classroom.binomial, (10_001, 0.5)),
        (classroom.hypergeometric, (7, 3, 6)),
        (classroom.hypergeometric, (2, 7, 6)),
        (classroom.poisson, (-1,)),
        (classroom.poisson, (10_001,)),
        (classroom.Geometric, (0,)),
        (classroom.least_trials, (1, 1e-6, 0.5)),
        (classroom.least_trials, (1, 0.5, 1)),
        (classroom.most_trials, (5, 1e-6, 0.5)),
        (classroom.least_chance, (3, 4, 0.5)),
        (classroom.confidence_interval, (1, 10**7, 0.95, "clopper-pearson")),
        (classroom.mean_interval, ([1],)),
        (classroom.mean_interval, ("123",)),
        (classroom.mean_interval, ({1: 5, 2: 7},)),
        (classroom.mean_interval, ([1, float("nan")],)),
        (classroom.mean_interval, (count(),)),
        (classroom.mean_interval, ([1, 2], 95)),
        (classroom.compare_means, ([0.1] * 3, [0.7] * 3)),
        (classroom.BinomialTest(9, 0, "more").by_normal_curve, ()),
    ],
)
def test_refusals(call, arguments):
    with pytest.raises(Refusal):
        call(*arguments)
