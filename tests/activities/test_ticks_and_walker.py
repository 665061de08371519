"""The activities of chapters 26 and 27."""

import re

import numpy as np
import pytest
from playing import play, text, view
from scipy import stats

from dicebook import Refusal
from dicebook.activities import MetropolisWalker, ShrinkingTicks


def column(activity, place):
    rows = view(activity).select("[data-key=data] tbody tr")
    return [float(row.contents[place].text.strip("<>%")) / 100 for row in rows]


def bar_ends(activity):
    return [float(bar["d"].split()[-1]) for bar in view(activity).select("svg svg .db-to-go")]


@pytest.mark.parametrize(("one_in", "waited"), [(2, 3), (1296, 12)])
def test_the_rest_of_a_wait_is_geometric_whatever_has_passed(one_in, waited):
    activity = play(play(ShrinkingTicks(one_in, seed=1), "wait", 10_000), "waited", waited)
    further = np.arange(31 - waited)
    exact = stats.geom.sf(further * one_in // 6, 1 / one_in)
    left, mean = (float(n.replace(",", "")) for n in text(activity, "dd").split())
    assert column(activity, 1) == pytest.approx(exact, abs=2 / left**0.5)
    assert column(activity, 2) == pytest.approx(exact, abs=0.001)
    assert column(activity, 3) == pytest.approx(stats.expon.sf(further, scale=6), abs=0.001)
    assert left / 10_000 == pytest.approx(stats.geom.sf(waited * one_in / 6, 1 / one_in), abs=0.02)
    assert mean == pytest.approx(6, abs=4 * 6 / left**0.5)


def test_the_same_waits_come_back_with_their_tick():
    activity = play(ShrinkingTicks(seed=1), "wait", 100)
    coarse = bar_ends(activity)
    assert len(set(bar_ends(play(activity, "chance", "1296")))) > 2 * len(set(coarse))
    assert bar_ends(play(activity, "chance", "2")) == coarse


def test_a_time_that_is_no_whole_number_of_ticks_is_refused():
    assert play(ShrinkingTicks(), "waited", "4").problem
    with pytest.raises(Refusal, match="Choose 2, 6, 36"):
        ShrinkingTicks(5)


@pytest.mark.parametrize(("landscape", "stride"), [("dice", 1), ("hills", 8), ("islands", 2)])
def test_the_visits_build_the_target(landscape, stride):
    walker = play(MetropolisWalker(landscape, stride, seed=1), "walk", 10_000)
    target, visits = column(walker, 2), column(walker, 3)
    assert visits == pytest.approx(target, abs=0.05)
    misplaced = float(text(walker, "dd").split()[-1].rstrip("%")) / 100
    assert misplaced == pytest.approx(np.abs(np.subtract(visits, target)).sum() / 2, abs=0.008)


def test_short_jumps_never_cross_the_gap_and_a_new_stride_starts_afresh():
    walker = play(MetropolisWalker("islands", seed=1), "walk", 1000)
    assert [share > 0 for share in column(walker, 3)] == [True] * 5 + [False] * 6
    assert not any(column(play(walker, "stride", "2"), 3))


def test_each_step_is_told_as_it_happened():
    walker, place, stays = MetropolisWalker(stride=3, seed=1), 2, 0
    for _ in range(20):
        told = play(walker, "walk", 1).message
        here, there = (int(n.replace("−", "-")) for n in re.findall(r"−?\d+", told)[:2])
        assert here == place
        assert 0 < abs(there - here) <= 3
        place, stays = (there, stays) if "moved" in told else (here, stays + 1)
    assert 0 < stays == view(walker).select_one(".db-refused")["d"].count("M")
