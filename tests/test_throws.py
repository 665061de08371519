from collections import Counter
from itertools import count, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import throws


@pytest.mark.parametrize(
    "throw",
    [
        *([5, 3, 3, 5, 3], np.array([3, 3, 3, 5, 5]), [3.0, 3, 3, 5, 5], list("33355")),
        *("33355", "3, 3, 3, 5, 5", "3-3-3-5-5", "３、３、３、５、５", "⚂⚂⚂⚄⚄", " 5 3 3 5 3\n"),
        *("[3, 3, 3, 5, 5]", "3.3.3.5.5", "3–3–3–5–5"),
    ],
)
def test_ways_to_write_one_throw(throw):
    faces = throws.parse(throw, dice=5)
    assert faces == (3, 3, 3, 5, 5)
    assert {type(face) for face in faces} == {int}


@pytest.mark.parametrize(
    ("throw", "words"),
    [
        ([0], "not 0"),
        ("33357", "not 7"),
        ([1.5], "not 1.5"),
        ("1.5", "not '1.5'"),
        ("-2", "not '-2'"),
        ([True], "not True"),
        ("33x", "not 'x'"),
        ("", "no dice"),
        ([], "no dice"),
        (None, "not None"),
        (33355, "not 33355"),
        ({3, 5}, "text like"),
        (np.ones((2, 2)), "face"),
        ("1" * 11, "at most 10 dice"),
        (count(1), "at most 10 dice"),
        (" " * 201, "at most 200 characters"),
    ],
)
def test_what_is_no_throw(throw, words):
    with pytest.raises(ValueError, match=words):
        throws.parse(throw)


def test_a_wrong_number_of_dice():
    with pytest.raises(ValueError, match="Expected 5 dice, but 3-3-5-5 has 4"):
        throws.parse("3355", dice=5)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=10))
def test_spelling_is_read_back(faces):
    assert throws.parse(throws.spell(faces)) == tuple(sorted(faces))


def test_spelling_keeps_the_order_and_reads_text():
    assert throws.spell("5, 3, 1") == throws.spell([5, 3, 1]) == "5-3-1"
    assert throws.spell([20, 7]) == "20-7"


@pytest.mark.parametrize("dice", range(6))
def test_weights_against_every_outcome(dice):
    outcomes = product(range(1, 7), repeat=dice)
    assert throws.weights(dice) == Counter(tuple(sorted(outcome)) for outcome in outcomes)


def test_the_limit_on_weights():
    assert sum(throws.weights(10).values()) == 6**10
    with pytest.raises(ValueError, match="0 to 10, not 11"):
        throws.weights(11)


def test_patterns():
    assert throws.groups("53353") == (3, 2)
    assert throws.pattern("53353").label == "Full house"
    assert list(throws.pattern_weights().values()) == [720, 3600, 1800, 1200, 300, 150, 6]


def test_taking_dice():
    assert sorted(throws.subsets("335")) == [(), (3,), (3, 3), (3, 3, 5), (3, 5), (5,)]
    assert throws.without("33355", "35") == (3, 3, 5)
    assert throws.without("35", "") == (3, 5)
    with pytest.raises(ValueError, match="cannot take 5-5-5"):
        throws.without("33355", "555")


def test_a_cup_is_seeded_and_shows_all_six_faces_evenly():
    assert throws.Cup(1).roll(10) == throws.Cup(1).roll(10) != throws.Cup(2).roll(10)
    cup = throws.Cup(1)
    counts = Counter(face for _ in range(600) for face in cup.roll(10))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(880 < times < 1120 for times in counts.values())
    with pytest.raises(ValueError, match="1 to 10, not 0"):
        cup.roll(0)
