"""The pile of samples and the sharpening belief draw what they say."""

import re

import numpy as np
import pytest
from playing import play, text, view
from scipy import stats

from dicebook.activities import BeliefCurve, TailPile
from dicebook.activities.inference.belief_picture import Belief


def numbers_of(activity):
    return [float(re.sub("[%,]", "", dd.text)) for dd in view(activity).select("dd")]


def column(activity, place):
    rows = view(activity).select("tbody tr")
    return [float(re.sub("[%,]", "", row.select("th, td")[place].text)) for row in rows]


@pytest.mark.parametrize(("loaded", "chance"), [("0", 1 / 6), ("1", 1 / 4)])
def test_the_pile_s_tail_is_counted_and_nears_the_binomial_one(loaded, chance):
    pile = TailPile(seed=1)
    pile.set_up({"line": "24", "loaded": loaded})
    so_far, long_run = numbers_of(play(pile, "sample", 1000))
    counts = dict(zip(column(pile, 0), column(pile, 1), strict=True))
    tail = stats.binom.sf(23, 100, chance)
    assert long_run == pytest.approx(100 * tail, abs=0.005)
    assert so_far == pytest.approx(sum(n for sixes, n in counts.items() if sixes >= 24) / 10)
    assert abs(so_far / 100 - tail) < 4 * (tail * (1 - tail) / 1000) ** 0.5
    drawn = view(pile).select_one(".db-warm")["d"].count("M")
    assert drawn == sum(n > 0 for sixes, n in counts.items() if sixes >= 24)


def test_moving_the_line_keeps_the_samples_and_another_die_does_not():
    pile = play(play(TailPile(seed=1), "sample", 100), "line", "15")
    assert sum(column(pile, 1)) == 100
    assert sum(column(play(pile, "loaded"), 1)) == 0


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 3), (31, 71), (10, 1050), (951, 51)])
def test_the_curve_and_its_middle_are_the_beta_distribution_s(a, b):
    belief = Belief(a, b, 0)
    places, heights = zip(*belief.heights().items(), strict=True)
    assert heights == pytest.approx(stats.beta.pdf(places, a, b))
    assert belief.middle() == pytest.approx(stats.beta.interval(0.95, a, b))


@pytest.mark.parametrize(("prior", "shape"), [("flat", (1, 1)), ("fair", (10, 50))])
@pytest.mark.parametrize("candidates", ["5", "20", "all"])
def test_the_belief_is_prior_times_likelihood(prior, shape, candidates):
    curve = play(BeliefCurve(seed=2), "throw", 10)
    curve.set_up({"prior": prior, "candidates": candidates})
    throws, sixes = numbers_of(curve)
    rows, points = (20, 2000) if candidates == "all" else (int(candidates),) * 2
    p = (np.arange(points) + 0.5) / points
    before = stats.beta.pdf(p, *shape)
    for place, weights in ((1, before), (2, before * stats.binom.pmf(sixes, throws, p))):
        due = 100 * weights.reshape(rows, -1).sum(axis=1) / weights.sum()
        assert column(curve, place) == pytest.approx(due, abs=0.06)


def test_hasty_presses_lose_no_throw_and_the_throws_find_the_hidden_chance():
    curve = BeliefCurve(seed=3)
    for _ in range(11):
        curve.act("throw", 100)
    assert "true" not in text(play(curve, "candidates", "all"), ".db-chart")
    throws, sixes = numbers_of(curve)
    truth = int(re.search(r"true chance is (\d+)%", play(curve, "reveal").message)[1]) / 100
    assert throws == 1000
    assert stats.binomtest(int(sixes), 1000, truth).pvalue > 0.001
    assert "Take a new one" in play(curve, "throw", 1).problem
    assert numbers_of(play(curve, "new")) == [0, 0]
    assert "true" not in curve.message


@pytest.mark.parametrize(
    ("kind", "action", "value"),
    [
        (TailPile, "line", "36"),
        (BeliefCurve, "throw", "101"),
        (BeliefCurve, "candidates", "7"),
        (BeliefCurve, "prior", None),
    ],
)
def test_a_wrong_setting_is_refused_and_changes_nothing(kind, action, value):
    activity = play(kind(), action, value)
    assert activity.problem
    assert (activity.settings(), activity.message) == (kind().settings(), kind().message)
