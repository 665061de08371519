import statistics
from fractions import Fraction
from itertools import accumulate, product
from math import log

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Distribution, Refusal, chains, zehntausend

SAMPLES = st.lists(st.integers(-20, 20), min_size=1, max_size=12)
DIE = Distribution.of(range(1, 7))


@given(SAMPLES, st.integers(0, 20))
def test_against_the_sample_itself(sample, twentieths):
    exact, share = Distribution.of(sample), Fraction(twentieths, 20)
    fractions = list(map(Fraction, sample))
    assert (exact.mean, exact.variance) == (
        statistics.mean(fractions),
        statistics.pvariance(fractions),
    )
    lowest = min(x for x in sample if sum(y <= x for y in sample) >= share * len(sample))
    for made in (exact, exact.rounded(), Distribution(dict(exact))):
        assert made.quantile(share) == made.quantile(twentieths / 20) == lowest
        assert (made.median, made.mode) == (
            statistics.median_low(sample),
            min(statistics.multimode(sample)),
        )
        assert made.standard_deviation == pytest.approx(statistics.pstdev(sample), abs=1e-6)
        assert made.at_most(0) == pytest.approx(sum(x <= 0 for x in sample) / len(sample))
        assert made.at_least(0) == pytest.approx(sum(x >= 0 for x in sample) / len(sample))


@given(SAMPLES, SAMPLES)
def test_a_sum_against_every_pair(first, second):
    expected = Distribution.of(map(sum, product(first, second)))
    assert Distribution.of(first) + Distribution.of(second) == expected
    mixed = Distribution.of(first).rounded() + Distribution.of(second)
    assert dict(mixed) == pytest.approx(dict(expected))


@pytest.mark.parametrize(
    ("values", "method", "limit"), [([0.1, 0.2], "at_most", 0.3), ([0.1, 0.7], "at_least", 0.8)]
)
def test_a_sum_of_decimals_reaches_its_limit(values, method, limit):
    assert getattr(Distribution.of(values).sum_of(2), method)(limit) == Fraction(3, 4)


@given(SAMPLES, st.sampled_from([3, 7, 10, 100, 1296, 10**9]), st.integers(-40, 40))
def test_floats_behave_as_the_fractions_that_were_meant(sample, parts, limit):
    exact = Distribution.of(Fraction(x, parts) for x in sample).sum_of(3)
    typed = Distribution.of(x / parts for x in sample)
    worked_out = Distribution.of(x * (1 / parts) for x in sample)
    for total in (typed.sum_of(3), worked_out + typed + worked_out):
        assert dict(total) == {float(value): chance for value, chance in exact.items()}
        assert (total.mean, total.variance) == (float(exact.mean), float(exact.variance))
    bounds = limit * (1 / parts), Fraction(limit, parts)
    for total, bound in product((typed.sum_of(3), exact), bounds):
        assert total.get(bound) == exact.get(Fraction(limit, parts))
        assert total.at_most(bound) == sum(p for v, p in exact.items() if v * parts <= limit)
        assert total.at_least(bound) == sum(p for v, p in exact.items() if v * parts >= limit)


def test_floats_that_differ_stay_apart_and_equal_sums_do_not():
    assert len(Distribution.of([0.3, 0.30000000000001, 1e-300, 0.0, 2.0**53, 2.0**53 - 1])) == 6
    total = Distribution.of([log(1.1), log(0.9)]).sum_of(30)
    assert [total.at_most(value) for value in total] == list(accumulate(total.values()))
    assert len(total) == 31
    assert Distribution.of(np.float32([0.1, 0.2])).sum_of(2)[0.3] == Fraction(1, 2)


def test_five_dice():
    assert DIE.sum_of(5) == Distribution.of(map(sum, product(range(1, 7), repeat=5)))


def test_other_libraries_numbers_become_python_s():
    assert Distribution.of(np.array([200, 100], dtype=np.uint8)).sum_of(2).mean == 300
    assert Distribution({sp.S(1): sp.Rational(1, 3), 4: sp.Rational(2, 3)}).mean == 3


def test_it_is_the_mapping_that_the_solvers_always_gave():
    scores = zehntausend.solve_turn().distribution()
    assert list(scores) == sorted(scores) == list(reversed(scores))[::-1]
    assert (sum(scores.values()), scores.get(25), 0 in scores) == (1, None, True)
    assert scores.mean == zehntausend.solve_turn().expected_score


@pytest.mark.parametrize(("dice", "sides"), [(2, 2), (5, 6), (10, 20)])
def test_the_wait_for_all_dice_to_match(dice, sides):
    wait, chain = chains.matching_wait(dice, sides), chains.matching_chain(dice, sides)
    exact = chain.expected_steps(), chain.variance_steps(), chain.absorbed_within(3)
    assert (wait.mean, wait.variance, wait.at_most(3)) == pytest.approx(tuple(map(float, exact)))


def test_it_is_shown_as_a_table_that_leaves_nothing_out():
    assert Distribution.of([1, 2, 2, 2])._repr_markdown_().splitlines()[2:] == [
        "| 1 | 25.0% | 1/4 |",
        "| 2 | 75.0% | 3/4 |",
    ]
    assert repr(Distribution.of(range(1, 101))).endswith("25 | 75.0% | 3/4 |")


@pytest.mark.parametrize(
    "call",
    [
        lambda: Distribution({1: 0.5, 2: 0.4}),
        lambda: Distribution({1: Fraction(1, 2), 2: Fraction(10**12 + 1, 2 * 10**12)}),
        lambda: Distribution({1: 1.5, 2: -0.5}),
        lambda: Distribution({"six": 1}),
        lambda: Distribution({float("nan"): 1}),
        lambda: Distribution([0.5, 0.5]),
        lambda: Distribution({}),
        lambda: Distribution.of([]),
        lambda: Distribution.of({1: 5, 2: 7}),
        lambda: Distribution.of_counts({1: -1, 2: 2}),
        lambda: Distribution.of_counts({1: 0.5}),
        lambda: DIE.quantile(50),
        lambda: DIE.at_most("3"),
        lambda: DIE.sum_of(0),
        lambda: DIE.sum_of(10**6),
        lambda: Distribution.of([0, 1, 10**3, 10**6]).sum_of(500),
        lambda: Distribution.of_counts({0: 1, 1: 10**999}).sum_of(1000),
        lambda: Distribution.of(range(2000)) + Distribution.of(range(2000)),
    ],
)
def test_refusals(call):
    with pytest.raises(Refusal):
        call()
