from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest
import sympy as sp
from scipy import stats

from dicebook import Refusal
from dicebook.classroom import binomial


@pytest.mark.parametrize("chance", [0, Fraction(1, 6), Fraction(91, 216), Fraction(9, 10), 1])
@pytest.mark.parametrize("trials", range(7))
def test_against_every_path(trials, chance):
    expected = Counter()
    for path in product((0, 1), repeat=trials):
        expected[sum(path)] += prod(chance if hit else 1 - chance for hit in path)
    assert dict(binomial(trials, chance)) == dict(expected)


@pytest.mark.parametrize(
    ("trials", "chance"), [(100, 1 / 6), (600, 1 / 1296), (2000, 2**-0.5), (50, 0.999), (9, 1e-9)]
)
def test_against_scipy(trials, chance):
    mine, theirs = binomial(trials, chance), stats.binom(trials, chance)
    assert list(mine.rounded().values()) == pytest.approx(
        theirs.pmf(range(trials + 1)), rel=1e-9, abs=1e-200
    )
    assert (mine.mean, mine.variance) == pytest.approx(theirs.stats())
    for hits in (0, mine.mode, mine.mode + 1):
        assert mine.at_most(hits) == pytest.approx(theirs.cdf(hits))
        assert mine.at_least(hits) == pytest.approx(theirs.sf(hits - 1))


@pytest.mark.parametrize("sixth", [1 / 6, 1 - 5 / 6, np.float64(1 / 6), sp.Rational(1, 6)])
def test_a_sixth_is_a_sixth_however_it_is_written(sixth):
    assert binomial(np.int64(5), sixth)[5] == Fraction(1, 7776)


@pytest.mark.parametrize("chance", [1e-10, 7e-10, Fraction(1, 6**12), 1 - 1e-10])
def test_a_chance_that_rounding_would_spoil_is_refused(chance):
    with pytest.raises(Refusal, match="billionth"):
        binomial(100, chance)


@pytest.mark.parametrize("chance", [-0.1, 42, "1/6", None, True, float("nan"), sp.Symbol("p")])
def test_what_is_no_chance_is_refused(chance):
    with pytest.raises(Refusal, match="chance must be a number from 0 to 1"):
        binomial(5, chance)


@pytest.mark.parametrize("trials", [-1, 2.5, 10_001, 10**12, "5"])
def test_the_trials_have_limits(trials):
    with pytest.raises(Refusal, match="trials must be a whole number from 0 to 10,000"):
        binomial(trials, 0.5)


def test_a_very_long_result_is_exact_and_can_be_printed():
    hits, none = binomial(2000, 1 / 1296), Fraction(1295, 1296) ** 2000
    some = hits.at_least(1)
    assert some == 1 - none
    assert float(str(some)) == pytest.approx(1 - (1295 / 1296) ** 2000)
    assert (f"{some:.1%}", repr(some)) == ("78.6%", f"Fraction(≈{some})")
    assert float(f"{1 - some}") == float(f"{-(some - 1) * 2 / 2}") == pytest.approx(float(none))
    assert str(hits[2000]).endswith("e-6226")
    assert (hits.quantile(hits[0]), str(hits.mean)) == (0, "125/81")


def test_a_sum_of_long_fractions_is_refused_and_the_advice_works():
    hits = binomial(999, 0.046)
    for add in (lambda: hits.sum_of(2), lambda: hits + hits):
        with pytest.raises(Refusal, match=r"rounded\(\)"):
            add()
    assert hits.rounded().sum_of(2)[92] == pytest.approx(stats.binom.pmf(92, 1998, 0.046))
