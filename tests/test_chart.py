"""A reader's own charts."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Distribution, Refusal, show


def parsed(chart):
    return ElementTree.fromstring(chart._repr_html_()).find("figure")


def texts(chart):
    return [text.text for text in parsed(chart).iter("text")]


def columns(chart):
    """The middle and the height of each."""
    data = parsed(chart).find("svg/path").get("d")
    found = re.findall(r"M (\S+) (\S+) V (\S+) h (\S+)", data)
    return [(float(x) + float(w) / 2, float(base) - float(top)) for x, base, top, w in found]


def test_a_distribution_is_drawn_in_percent_either_way():
    chances = Distribution.of([1, 2, 2, 3])
    assert chances.chart() == show.chart(chances)
    assert texts(chances.chart()) == ["0%", "20%", "40%", "1", "2", "3", "Value", "Chance"]
    description = parsed(chances.chart()).find("svg").get("aria-label")
    assert description.endswith("Chance: from 25.0% to 50.0%. The first highest point is at 2.")
    assert "%" not in repr(show.chart(dict(chances)))


def test_columns_stand_at_their_values_and_start_from_zero():
    (a, one), (b, two), (c, minus_one) = columns(show.chart({10: -1, 0: 1, 1: 2}))
    assert (c - a) / (b - a) == pytest.approx(10, rel=0.02)
    assert (two / one, minus_one / one) == pytest.approx((2, -1), rel=0.01)


def test_a_whole_game_s_columns_can_all_be_seen():
    html = Distribution.of(range(1500)).chart()._repr_html_()
    assert html.count(" h 1.2 ") == 1500


@pytest.mark.parametrize(
    "data",
    [
        zip([1, 2], [Fraction(1, 2), Decimal(3)], strict=True),
        ((x, y) for x, y in [(sp.Integer(1), sp.Rational(1, 2)), (2, sp.sqrt(9))]),
        np.array([[1, 0.5], [2, 3]], dtype=np.float32),
        {1: 0.5, 2: 3}.items(),
    ],
    ids=range(4),
)
def test_any_kind_of_numbers_and_pairs(data):
    assert show.chart(data) == show.chart([(1, 0.5), (2, 3)])


def test_points_are_joined_in_their_order():
    line = parsed(show.chart([(2, 0), (0, 1), (1, 2)], join=True)).find("svg/path").get("d")
    first, second, third = map(float, line.split()[1::2])
    assert second < third < first


def test_close_values_are_counted_from_a_round_one():
    *_, first, second, third, fourth, label, _y = texts(
        show.chart([(10**12, 0), (10**12 + 300, 1)])
    )
    assert [first, second, third, fourth] == ["0", "100", "200", "300"]
    assert label == "x − 1,000,000,000,000"


ANY = st.floats(-1e300, 1e300) | st.integers(-9, 9) | st.floats(1, 1 + 1e-11)


@settings(deadline=None)
@given(st.lists(st.tuples(ANY, ANY), min_size=1, max_size=4), st.sampled_from([list, dict]))
def test_everything_stays_inside_the_picture(points, kind):
    svg = parsed(show.chart(kind(points))).find("svg")
    for path in svg.iter("path"):
        assert all(0 <= float(n) <= 340 for n in path.get("d").split() if len(n) > 1)
    *ticks, _x, _y = svg.iter("text")
    for anchor in ("end", "middle"):
        labels = [tick.text for tick in ticks if tick.get("text-anchor") == anchor]
        assert len(set(labels)) == len(labels) > 0


def test_labels_stay_text():
    chart = show.chart({1: 1}, '<b>"x', "<i>&", caption="<script>")
    assert texts(chart)[-2:] == ['<b>"x', "<i>&"]
    assert parsed(chart).find("figcaption").text == "<script>"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "from 1 to 10,000 points"),
        (enumerate(count()), "from 1 to 10,000 points"),
        ([3, 1, 4], "single numbers"),
        (np.arange(3), "single numbers"),
        ([(1, 2, 3)], "A point is a pair"),
        (["12"], "A point is a pair"),
        ([{1, 2}], "A point is a pair"),
        *(
            ([(1, bad)], "needs numbers")
            for bad in (np.nan, np.inf, sp.oo, 10**400, "2", np.str_("2"), None, sp.Symbol("p"))
        ),
        ({np.complex128(1j): 1}, "needs numbers"),
    ],
    ids=count(),
)
def test_refusals(data, reason):
    with pytest.raises(Refusal, match=reason):
        show.chart(data)
