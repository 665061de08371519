"""The binomial test and the confidence intervals, against SciPy and exact sums."""

from fractions import Fraction

import pytest
import sympy as sp
from scipy import stats

from dicebook import Refusal
from dicebook.classroom import BinomialTest, binomial, confidence_interval

JUNK = [None, -1, "x", b"x", object(), [None], float("nan"), True, 1.5, 10**400]


def scipy_p_value(hits, trials, chance, side):
    more, fewer = stats.binom.sf(hits - 1, trials, chance), stats.binom.cdf(hits, trials, chance)
    return {"more": more, "fewer": fewer, "both": min(1, 2 * min(more, fewer))}[side]


@pytest.mark.parametrize("side", ["more", "fewer", "both"])
@pytest.mark.parametrize("trials", [1, 7, 100])
@pytest.mark.parametrize("chance", [0, 0.013, 1 / 6, 0.5, 0.9, 1])
def test_every_count_against_scipy(side, trials, chance):
    test, counts = BinomialTest(trials, chance, side), range(trials + 1)
    due = [scipy_p_value(hits, trials, chance, side) for hits in counts]
    assert [test.p_value(hits) for hits in counts] == pytest.approx(due, rel=1e-9, abs=0)
    rejected = [hits for hits in counts if due[hits] <= 0.05]
    low, high = test.critical_counts
    region = [
        *range(0 if low is None else low + 1),
        *counts[trials + 1 if high is None else high :],
    ]
    assert region == rejected == list(filter(test.rejects, counts))
    assert test.power(0.3) == pytest.approx(stats.binom.pmf(rejected, trials, 0.3).sum())


@pytest.mark.parametrize(("hits", "trials"), [(3932, 20_000), (16_900, 100_000)])
@pytest.mark.parametrize(("side", "alternative"), [("more", "greater"), ("fewer", "less")])
def test_large_samples_and_far_tails(hits, trials, side, alternative):
    due = stats.binomtest(hits, trials, 1 / 6, alternative).pvalue
    assert BinomialTest(trials, 1 / 6, side).p_value(hits) == pytest.approx(due, rel=1e-9, abs=0)
    assert BinomialTest(trials, 1 / 6, alternative) == BinomialTest(trials, 1 / 6, side)


def test_for_a_coin_the_two_sided_test_is_scipy_s():
    test = BinomialTest(31, 0.5, "Two sided")
    due = [stats.binomtest(hits, 31).pvalue for hits in range(32)]
    assert [test.p_value(hits) for hits in range(32)] == pytest.approx(due)


def test_a_p_value_equal_to_the_level_rejects():
    exact = binomial(20, Fraction(1, 10))
    for hits in range(1, 21):
        test = BinomialTest(20, sp.Rational(1, 10), "more", exact.at_least(hits))
        assert test.critical_counts == (None, hits)
        assert test.rejects(hits)


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (BinomialTest(100, 1 / 6, "both"), "is at most 9 or at least 25."),
        (
            BinomialTest(50, 0.9, "fewer"),
            "at most 40. A true one is rejected with chance 2.45%",
        ),
        (BinomialTest(5, 0.5, "fewer"), "at most 0."),
        (BinomialTest(4, 0.5, "more"), "no count rejects"),
    ],
)
def test_a_test_shows_its_rule(test, words):
    assert words in test._repr_markdown_()


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
@pytest.mark.parametrize("trials", [1, 12, 100])
def test_every_interval_against_scipy(trials, confidence):
    for hits in range(trials + 1):
        wilson = stats.binomtest(hits, trials).proportion_ci(confidence, "wilson")
        assert confidence_interval(hits, trials, confidence) == pytest.approx(tuple(wilson))
        share = hits / trials
        margin = stats.norm.ppf((1 + confidence) / 2) * (share * (1 - share) / trials) ** 0.5
        wald = max(0, share - margin), min(1, share + margin)
        assert confidence_interval(hits, trials, confidence, "Wald") == pytest.approx(wald)


def test_an_interval_reaches_0_and_1_exactly():
    for trials in range(1, 200):
        assert confidence_interval(0, trials)[0] == 0
        assert confidence_interval(trials, trials)[1] == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: BinomialTest(100, 1 / 6, "more", 5), "level must be a number from 0 to 1"),
        (lambda: BinomialTest(100, 1 / 6, "more", 0), "level must be above 0"),
        (lambda: BinomialTest(100_001, 1 / 6, "more"), "100,000"),
        (lambda: BinomialTest(100, 1 / 6, "mroe"), "Did you mean 'more'"),
        (lambda: BinomialTest(100, 1 / 6, "more").p_value(101), "hits .* 0 to 100"),
        (lambda: confidence_interval(100, 24), "hits .* 0 to 24"),
        (lambda: confidence_interval(0.24, 100), "hits must be a whole number"),
        (lambda: confidence_interval(24, 100, 95), "confidence must be a number from 0 to 1"),
        (lambda: confidence_interval(24, 100, 1), "below 1"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(Refusal, match=cause):
        call()


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_junk_is_refused(junk):
    test = BinomialTest(10, 0.5, "more")
    for call, sound in [
        (BinomialTest, (10, 0.5, "more", 0.05)),
        (confidence_interval, (3, 10, 0.9, "wald")),
        (test.rejects, (3,)),
        (test.power, (0.5,)),
    ]:
        for place in range(len(sound)):
            with pytest.raises(Refusal):
                call(*sound[:place], junk, *sound[place + 1 :])
