"""A shortcut must not earn the mark: neither a tempting wrong method, nor a constant guess."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from problem_shortcuts import SHORTCUTS

from dicebook.classroom.problems.families import VERSIONS, family_named

SEEDS = 200
# Any method meets the answer now and then by chance, and more often if it is cut to two digits.
IN_FULL, TWO_DIGITS = "{:.9g}", "{:#.2g}"
LUCK = {IN_FULL: 1 / 10, TWO_DIGITS: 1 / 5}
DECISIONS = ["rerolls", "best_keep", "two_boxes", "two_rolls_ahead"]


@cache
def problems(name, version=2):
    return list(map(family_named(name, version).problem, range(SEEDS)))


def earns_the_mark(problem, value, typed):
    # Reading an answer is slow, and one that is far off is never right.
    is_near = abs(value - problem.answer) < abs(problem.answer) / 15
    return is_near and problem.check(typed.format(float(value))).correct


def shares_marked_right(name, typed, version=2):
    found = [(p, SimpleNamespace(**p.given)) for p in problems(name, version)]
    return {
        label: sum(earns_the_mark(p, method(given), typed) for p, given in found) / SEEDS
        for label, method in SHORTCUTS[name].items()
    }


def test_every_family_of_version_1_has_its_shortcuts_listed():
    assert list(SHORTCUTS) == [family.name for family in VERSIONS[1]]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHORTCUTS)
def test_no_wrong_method_and_no_constant_guess_does_better_than_luck(name):
    for typed, luck in LUCK.items():
        shares = shares_marked_right(name, typed)
        assert max(shares.values()) <= luck, shares
    found = problems(name)
    guesses = Counter(f"{float(p.answer):.2g}" if p.tolerance else p.answer for p in found)
    assert max(guesses.values()) <= SEEDS / 6
    assert len({round(float(problem.answer), 9) for problem in found}) >= 20


@pytest.mark.slow
@pytest.mark.parametrize("name", DECISIONS)
def test_a_rule_of_thumb_made_these_decisions_in_version_1_and_now_hardly_ever_does(name):
    assert max(shares_marked_right(name, IN_FULL, version=1).values()) > 1 / 5
    assert max(shares_marked_right(name, TWO_DIGITS).values()) <= 1 / 100


@pytest.mark.parametrize(
    ("name", "first_is_better"),
    [
        ("best_keep", lambda s, g: s["keep the higher die"](g) > s["roll both"](g)),
        ("safe_or_bold", lambda s, g: s["always safe"](g) > s["always bold"](g)),
    ],
)
def test_either_choice_is_often_the_better_one(name, first_is_better):
    often = sum(
        first_is_better(SHORTCUTS[name], SimpleNamespace(**p.given)) for p in problems(name)
    )
    assert SEEDS / 5 < often < SEEDS * 4 / 5


def test_a_wald_interval_has_dozens_of_hits_and_of_other_results_as_the_chapter_demands():
    for problem in problems("interval_end"):
        size, share = problem.given["size"], problem.given["share"]
        assert min(size * share, size * (1 - share)) >= 24


def test_a_coach_s_forecast_starts_as_in_kniffel_and_makes_no_wild_jump():
    for problem in problems("luck_and_skill"):
        start, score, best, chosen = problem.given.values()
        assert 225 < start < 260
        jumps = (end - begin for begin, end in zip([start, *chosen], [*best, score], strict=True))
        assert max(map(abs, jumps)) < 31
