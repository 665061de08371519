from itertools import product
from math import dist

import pytest
from playing import play, text, view

from dicebook import Refusal, kniffel, zehntausend
from dicebook.activities import OverlapCounter
from dicebook.activities.chance.overlap_puzzles import VENN_PUZZLES
from dicebook.activities.chance.venn import RADIUS


def outcomes(dice):
    return product(range(1, 7), repeat=dice)


def total(counter):
    return int(text(counter, ".db-running-sum b").replace(",", "").replace("−", "-"))


def piles(counter):
    """Each region's outcomes, with its chips less its empty rings."""
    return [
        (
            int(pile.text.partition("×")[0]),
            len(pile.select(".db-chip")) - len(pile.select(".db-owed")),
        )
        for pile in view(counter).select(".db-glide")
    ]


@pytest.mark.parametrize(
    ("name", "union"),
    [
        ("two_dice", sum(zehntausend.score(o) > 0 for o in outcomes(2))),
        ("straight", sum(kniffel.score(o, "small_straight") > 0 for o in outcomes(5))),
        ("three_dice", 6**3 - 4**3),
    ],
)
def test_the_steps_mend_any_mistake_and_end_at_the_union(name, union):
    counter = play(play(OverlapCounter(name), "subtract", 0), "add", 2)
    for _ in range(7):
        if "Solved" not in text(counter):
            assert not play(counter, "step").problem
    assert f"Solved: all {union:,} outcomes" in text(counter)
    assert total(counter) == union
    assert {chips for _size, chips in piles(counter)} == {1}
    assert "already" in play(counter, "step").problem


def test_of_all_choices_of_signs_just_one_is_solved_and_the_chips_always_make_the_total():
    solved = []
    for signs in product((-1, 0, 1), repeat=5):
        counter = OverlapCounter()
        counter.act("add", 0)
        for place, sign in enumerate(signs):
            if sign:
                counter.act("add" if sign > 0 else "subtract", place)
        solved += [signs] if "Solved" in counter.message else []
        if signs[1] == 1:
            assert total(counter) == sum(size * chips for size, chips in piles(counter))
    assert solved == [(1, 1, 1, -1, -1)]


def test_adding_the_three_runs_counts_the_large_straights_twice():
    counter = play(play(OverlapCounter(), "add", "1"), "add", "2")
    assert text(counter, ".db-running-sum") == "480 + 480 + 480 = 1,440"
    assert piles(counter) == [(360, 1), (240, 1), (360, 1), (120, 2), (120, 2)]
    assert text(counter) == "Added C. 240 outcomes are counted too often."
    assert "A and B: 120 outcomes with a count of 2" in view(counter).svg["aria-label"]


def test_subtracting_the_pairs_loses_the_middle():
    counter = OverlapCounter("three_dice")
    for _ in range(5):
        play(counter, "step")
    assert text(counter) == "Subtracted B∩C. 8 outcomes are missing."
    assert piles(counter)[-1] == (8, 0)


def test_the_right_total_by_luck_is_not_solved():
    counter = play(play(OverlapCounter("three_dice"), "add", 1), "add", 6)
    assert total(counter) == 6**3 - 4**3
    assert "too often" in text(counter)


def test_starting_again_gives_the_first_view():
    counter = play(play(OverlapCounter(), "subtract", 3), "reset")
    assert view(counter).contents == view(OverlapCounter()).contents


@pytest.mark.parametrize(("action", "value"), [("add", 5), ("subtract", "x"), ("puzzle", "cards")])
def test_bad_input_changes_nothing(action, value):
    counter = play(OverlapCounter(), action, value)
    assert counter.problem
    assert view(counter).svg == view(OverlapCounter()).svg


def test_a_misspelt_puzzle_is_named():
    with pytest.raises(Refusal, match="Did you mean 'straight'"):
        OverlapCounter("strait")


@pytest.mark.parametrize("puzzle", VENN_PUZZLES.values(), ids=VENN_PUZZLES)
def test_every_region_with_outcomes_is_drawn_and_its_chips_lie_within_it(puzzle):
    assert set(puzzle.count()) - {()} == set(puzzle.spots)
    for region, spot in puzzle.spots.items():
        around = [
            n for n, circle in enumerate(puzzle.circles) if dist(spot, circle.centre) < RADIUS
        ]
        assert tuple(around) == region
