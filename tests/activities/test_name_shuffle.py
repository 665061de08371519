"""Shuffling the names on two players' score cards."""

import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from playing import play, text, view
from scipy import stats

from dicebook.activities import NameShuffle
from dicebook.activities.framework import link_code
from dicebook.language import translations
from dicebook.statistics.shuffles import Shuffles
from dicebook.wording.catalogue import translated_by


def typed(first, second="1 2"):
    return play(NameShuffle(seed=1), "scores", {"first": first, "second": second})


def linked(**settings):
    return play(NameShuffle(seed=1), "link", link_code.write("5c0e23aa", settings))


def rows(activity, place):
    return [[cell.text for cell in row] for row in view(activity).select("tbody")[place]]


@pytest.mark.parametrize(
    ("first", "second"),
    [((230, 260, 290), (200, 220, 240)), ((1, 1), (1, 2, 9, 30, 4)), ((5, 7), (7, 5, 6))],
)
def test_the_p_value_nears_the_share_of_all_deals(first, second):
    scores, shuffles, rng = (*first, *second), Shuffles(first, second), random.Random(1)
    leads = [
        Fraction(sum(hand), len(first)) - Fraction(sum(scores) - sum(hand), len(second))
        for hand in combinations(scores, len(first))
    ]
    seen = [shuffles.lead(shuffles.shuffle(rng)) for _ in range(3000)]
    assert set(seen) == set(leads)
    exact = np.mean([abs(lead) >= abs(leads[0]) for lead in leads])
    assert float(shuffles.p_value) == pytest.approx(exact, abs=0.03)
    middles = shuffles.classes
    drawn = sorted(middles[place] for place in shuffles.tally.elements())
    assert max(abs(a - b) for a, b in zip(drawn, sorted(seen), strict=True)) <= shuffles.width / 2


@pytest.mark.parametrize(
    "scores",
    [
        *("212 248 187", "212,248,187", "212, 248, 187,", "212;248 ; 187", "212\t248\t187\r\n"),
        *("212\n\n248\n187", "２１２、２４８、１８７", "２１２，２４８，１８７", "212, 248\n187"),
        "  212   248\u3000187 ",
    ],
)
def test_kniffel_scores_as_people_type_them(scores):
    assert typed(scores).settings()["first"] == "212,248,187"


@pytest.mark.parametrize(
    "scores",
    [
        *("9800,10350,950", "9,800\n10,350\n950", "9.800 10.350 950", "9,800, 10,350, 950"),
        *("9 800; 10\u202f350; 950", "9'800\t10'350\t950"),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_zehntausend_scores_with_their_separators(scores, language):
    with translated_by(translations(language)):
        activity = typed(scores)
        shown = view(activity).textarea.text
        assert activity.settings() == typed(shown).settings()
    assert activity.settings()["first"] == "9800,10350,950"


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        *((scores, "semicolon") for scores in ("9,800 10,350", "9,800,10,350", "950 10 350")),
        *((scores, "semicolon") for scores in ("248 212,5", "212,5\n248", "110,050", "9,800")),
        *((scores, "digits alone") for scores in ("212 248; 187 199", "212, 248, 98 187")),
        *((scores, "digits alone") for scores in ("212.248 187", "110,350; 120,500")),
        *((f"1{gap}212\n2{gap}248", "numbered list") for gap in " \t,;."),
        *((f"212{gap}230\n248{gap}199", "table") for gap in " \t;"),
        ("①212 ②248", "numbered list"),
        ("212.5 248", "whole number, not '212.5'"),
        ("Anna 212 248", "Anna"),
        ("1000000 5", "999,999"),
        ("", "not 0"),
        ("212", "not 1"),
        ("7 " * 501, "not 501"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_unclear_scores_are_refused_and_change_nothing(scores, reason):
    activity = typed("1 2", scores)
    assert reason in activity.problem
    assert "Player B" in activity.problem
    assert activity.settings() == NameShuffle().settings()


def test_the_largest_scores_can_be_sent_again_as_they_are_shown():
    shown = view(linked(first="110350,98212,-500")).textarea.text
    assert typed(shown).settings()["first"] == "110350,98212,-500"


def test_a_link_shows_the_p_value_and_each_mean_with_its_interval():
    first, second = [10350, 9800, 12000, 110050], [-500, 950]
    activity = linked(first="10350,9800,12000,110050", second="-500,950")
    assert "of 1,000" in text(activity)
    assert all(holder == player for holder, _points, player in rows(activity, 0))
    for row, scores in zip(rows(activity, 2), (first, second), strict=True):
        low, high = stats.t.interval(0.95, len(scores) - 1, np.mean(scores), stats.sem(scores))
        due = [str(len(scores)), f"{np.mean(scores):,.1f}", f"{low:,.0f} to {high:,.0f}"]
        assert [cell.replace("−", "-") for cell in row[1:]] == due


def test_a_link_has_room_for_the_most_scores_and_equal_ones_are_no_evidence():
    activity = linked(first=",".join(["999999"] * 500), second="999999,999999")
    assert "1,000 of 1,000" in text(activity)
    assert "do not settle" in text(activity)


def test_a_shuffle_keeps_the_cards_and_the_real_names_come_back():
    activity = NameShuffle(range(10), range(100, 105), seed=1)
    real = rows(activity, 0)
    shuffled = rows(play(activity, "shuffle", 1), 0)
    assert shuffled != real
    assert [row[0] for row in shuffled] == [row[0] for row in real]
    assert sorted(row[1:] for row in shuffled) == sorted(row[1:] for row in real)
    assert "Shuffle more" in text(activity)
    assert "evidence of a difference" in text(play(activity, "shuffle", 999))
    assert sum(int(row[1]) for row in rows(activity, 1)) == 1000
    assert rows(play(activity, "real"), 0) == real


def test_a_link_asks_before_it_replaces_own_scores():
    activity = play(typed("3 4"), "link", link_code.write("5c0e23aa", {"first": "5,6"}))
    assert activity.settings()["first"] == "3,4"
    assert play(activity, "take_link").settings()["first"] == "5,6"
    assert play(activity, "example").settings() == NameShuffle().settings()


def test_a_p_value_near_the_level_waits_for_more_shuffles():
    activity = typed("950 4000", "10350 9800 12000 7000")  # 1 deal in 15
    assert "Shuffle more" in text(activity)
    assert "do not settle" in text(play(activity, "shuffle", 10_000))
