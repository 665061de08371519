"""Dice notation, against every outcome."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, comb, floor

import pytest

from dicebook import Distribution, Refusal, pools
from dicebook.language import use_language

BY_BRUTE_FORCE = {
    "4d6kh3": ([6] * 4, lambda *d: sum(d) - min(d)),
    "4d6dh1": ([6] * 4, lambda *d: sum(d) - max(d)),
    "5d4kl2 - 1": ([4] * 5, lambda *d: sum(sorted(d)[:2]) - 1),
    "2d20kl1": ([20, 20], min),
    "2W6 + 3": ([6, 6], lambda a, b: a + b + 3),
    "d6 - d6": ([6, 6], lambda a, b: a - b),
    "2 * d6": ([6], lambda a: 2 * a),
    "2(d4 + 1) * -d3": ([4, 3], lambda a, b: -2 * (a + 1) * b),
    "3d6 > 2d10": ([6, 6, 6, 10, 10], lambda *d: sum(d[:3]) > sum(d[3:])),
    "d6 != d8": ([6, 8], lambda a, b: a != b),
    "d6 == d8": ([6, 8], lambda a, b: a == b),
    "9 < 3d6 <= 12": ([6] * 3, lambda *d: 9 < sum(d) <= 12),
    "d4 < d6 < d8": ([4, 6, 8], lambda a, b, c: a < b < c),
    "(d6 > 4) + (d6 > 4)": ([6, 6], lambda a, b: (a > 4) + (b > 4)),
    "max(d6,2d3)": ([6, 3, 3], lambda a, b, c: max(a, b + c)),
    "min(3,2d3)": ([3, 3], lambda a, b: min(3, a + b)),
    "floor(2d6/3) + ceil(d6/4)": ([6] * 3, lambda a, b, c: floor((a + b) / 3) + ceil(c / 4)),
    "d6/2 + 0.25": ([6], lambda a: Fraction(a, 2) + Fraction(1, 4)),
    "d% <= 5^2": ([100], lambda a: a <= 25),
    "3d1": ([1] * 3, lambda *d: sum(d)),
}


@pytest.mark.parametrize("text", BY_BRUTE_FORCE)
def test_against_every_outcome(text):
    sides, value = BY_BRUTE_FORCE[text]
    counts = Counter(value(*dice) for dice in product(*(range(1, s + 1) for s in sides)))
    assert dict(Distribution.of_dice(text)) == dict(Distribution.of_counts(counts))


@pytest.mark.parametrize(
    ("untidy", "clean"),
    [
        ("４Ｄ６ＫＨ３ ≧ １５", "4d6kh3 >= 15"),
        (" 4 w 6 kh 3 => 15", "4d6kh3 >= 15"),
        ("4d6k3 at least 15", "4d6kh3 >= 15"),
        ("P(2d6 ≥ 8)", "2d6 >= 8"),
        ("4d6dl1", "4d6kh3"),
        ("2d20kh", "2d20kh1"),
        ("2xW6 − 1", "2*d6 - 1"),
        ("2d6 = 7", "2d6 == 7"),
        ("d6 + 0,5", "d6 + 1/2"),
        ("d6 * 1,000", "d6 * 1000"),
    ],
)
def test_untidy_typing(untidy, clean):
    assert dict(Distribution.of_dice(untidy)) == dict(Distribution.of_dice(clean))


def test_a_comma_follows_the_language():
    use_language("de")
    try:
        assert Distribution.of_dice("w6 * 1,000").mean == Fraction(7, 2)
    finally:
        use_language("en")


@pytest.mark.parametrize(
    "text",
    [
        *("", "d", "2d", "0d6", "d0", "4d6kh5", "4d6kh0", "4d6dl4", "2.5d6", "2d6.5", "d6 d6"),
        *("3d6!", "d6^2", "2^d6", "6/d6", "d6/0", "(d4)d6", "2d6 7", "2d6 +", "(2d6", "2d6 >"),
        *(
            "4d6r1",
            "4dF",
            "3d6 about 10",
            "1/2(d6)",
            "2d6, 3d6",
            "d6%",
            "2d6 = 7,11",
            "__import__('os')",
        ),
    ],
)
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(Refusal):
        Distribution.of_dice(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1001d6", "1,000"),
        ("600d6 + 600d2", "1,000"),
        ("2d5001", "10,000"),
        ("9" * 50 + "d6", "1,000"),
        ("101d6kh3", "100"),
        ("2d101kl1", "100"),
        ("100d6kh50 + 100d6kh50", "40,000"),
        ("100d6kh50 * 300d6", "300,000"),
        ("(d100/3) * (d1000/7)", "300,000"),
        ("(d2)" * 40, "300,000"),
        ("d6 * 10^12", "1,000,000,000,000"),
        ("d6 + " * 50 + "1", "200"),
    ],
)
def test_a_limit_is_named_before_anything_is_counted(text, limit, monkeypatch):
    monkeypatch.delattr(pools, "_counts")
    with pytest.raises(Refusal, match=f" {limit}\\b"):
        Distribution.of_dice(text)


@pytest.mark.parametrize(("dice", "sides"), [(1, 1), (1, 7), (2, 2), (7, 3), (12, 20), (30, 6)])
def test_a_sum_is_that_of_single_dice(dice, sides):
    die = Distribution.of(range(1, sides + 1))
    assert dict(Distribution.of_dice(f"{dice}d{sides}")) == dict(die.sum_of(dice))


def test_a_thousand_dice_by_inclusion_and_exclusion():
    total = Distribution.of_dice("1000d6")
    ways = sum((-1) ** k * comb(1000, k) * comb(3499 - 6 * k, 999) for k in range(417))
    assert total[3500] == Fraction(ways, 6**1000)
    assert (total.mean, total.variance) == (3500, Fraction(35_000, 12))


def test_the_highest_and_the_lowest_half_make_the_whole():
    high, low = (Distribution.of_dice(f"100d6k{end}50") for end in "hl")
    assert high.mean + low.mean == 350
    assert high[300] == Fraction(sum(comb(100, k) * 5 ** (100 - k) for k in range(50, 101)), 6**100)


def test_map_given_and_between():
    two, throws = Distribution.of_dice("2d6"), [a + b for a, b in product(range(1, 7), repeat=2)]
    assert dict(two.map(lambda s: s % 3)) == dict(Distribution.of(s % 3 for s in throws))
    assert dict(two.given(lambda s: s > 9)) == dict(Distribution.of(s for s in throws if s > 9))
    assert two.map(lambda s: s > 9)[1] == two.between(10, 99) == Fraction(1, 6)
    assert two.between(5, 4) == 0
    tenths = Distribution({0.1: 0.5, 0.2: 0.5 - 1e-15, 0.3: 1e-15})
    assert dict(tenths.given(lambda x: x > 0.25)) == {0.3: 1}
    assert tenths.map(lambda x: x + 0.2)[0.3] == 0.5
    for bad in (lambda: two.given(lambda s: s > 12), lambda: two.map(str), lambda: two.map(2)):
        with pytest.raises(Refusal):
            bad()
