"""The two-way table, against counting people one by one."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from scipy.stats.contingency import margins

from dicebook import Refusal
from dicebook.classroom import TwoWayTable

CELLS = {"a": {"x": 3, "y": 0, "z": 1200}, "b": {"z": 2, "y": 7, "x": 5}}
TABLE = TwoWayTable(CELLS)


def shown(table):
    html = MarkdownIt("commonmark").enable("table").render(table._repr_markdown_())
    return [
        [cell.text for cell in row(["th", "td"])]
        for row in BeautifulSoup(html, "html.parser")("tr")
    ]


def test_every_chance_is_a_share_of_people():
    people = [{row, column} for row in CELLS for column, n in CELLS[row].items() for _ in range(n)]
    for first, second, given in product("abxyz", "abxyz", [None, *"abxyz"]):
        known = [person for person in people if given in (None, *person)]
        due = Fraction(sum({first, second} <= person for person in known), len(known))
        assert TABLE.chance(first, second, given=given) == due
        assert TABLE.turned().chance(first, second, given=given) == due


def test_the_margins_are_scipy_s_whatever_the_order_of_a_row():
    counts = np.array([[CELLS[row][column] for column in "xyz"] for row in "ab"])
    rows, [columns] = margins(counts)
    due = np.block([[counts, rows], [columns, counts.sum()]])
    assert shown(TABLE)[0] == ["", "x", "y", "z", "Total"]
    assert [line[1:] for line in shown(TABLE)[1:]] == [[f"{n:,}" for n in line] for line in due]


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ((0.1, 0.2), ["0.1", "0.2", "0.3"]),
        ((Fraction(1, 6), Fraction(1, 3)), ["1/6", "1/3", "1/2"]),
        ((Fraction(1, 7**9), 0), ["2.47809e−08", "0", "2.47809e−08"]),
        ((1234567.25, np.int64(1)), ["1,234,567", "1", "1,234,568"]),
    ],
)
def test_numbers_are_shown_as_they_were_given(cells, line):
    assert shown(TwoWayTable({"a": dict(zip("xy", cells, strict=True))}))[1][1:] == line


def test_names_stay_text():
    names = ["<b>a|b</b>", "*c* $d$", "[e](f) &lt;", "`g`\\"]
    table = TwoWayTable({name: {6: 1, "not\n6": 2} for name in names})
    assert [line[0] for line in shown(table)[1:-1]] == names
    assert table.chance(6) == 1 - table.chance(" not 6 ") == Fraction(1, 3)


def test_the_turned_tree_is_bayes_rule_and_stops_at_what_never_happens():
    table = TwoWayTable({"ill": {"+": 9, "-": 1, "?": 0}, "well": {"+": 99, "-": 891, "?": 0}})
    tree = table.turned().tree()
    assert tree["+"] == (Fraction(108, 1000), {"ill": Fraction(1, 12), "well": Fraction(11, 12)})
    assert tree["?"] == 0
    with pytest.raises(Refusal, match="never happens"):
        table.chance("ill", given="?")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([[1, 2], [3, 4]], "dictionary"),
        ({}, "dictionary"),
        ({"a": [1, 2]}, "dictionary"),
        ({n: {"x": 1} for n in range(13)}, "1 to 12"),
        ({"a": {"x": 1}, "b": {"X": 1}}, "'b' has 'X'"),
        ({"yes": {"yes": 1}}, "both a row and a column"),
        ({"a": {"x": 1, "x ": 2}}, "must differ"),
        ({"a": {"x": 1, "y": 2, "Total": 3}}, "Leave out 'Total'"),
        ({"a": {"x": 1}, "b": {"x": 2}, "SUMME": {"x": 3}}, "Leave out 'SUMME'"),
        ({"a": {"x": 1}, "b": {"x": 2}, "合計": {"x": 3}}, "Leave out '合計'"),
        ({"": {"x": 1}}, "1 to 24"),
        ({"a": {"x": 0}}, "above 0"),
        *(({"a": {"x": junk}}, "A cell") for junk in (-1, "5", None, float("nan"), True)),
    ],
)
def test_mistakes_are_named(cells, cause):
    with pytest.raises(Refusal, match=cause):
        TwoWayTable(cells)


def test_a_sum_of_dice_is_not_taken_for_a_total():
    table = TwoWayTable({"sum 7": {"double": 0, "mixed": 6}, "other": {"double": 6, "mixed": 24}})
    assert table.chance("sum 7", given="mixed") == Fraction(1, 5)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(Refusal, match=r"no 'c'\. Choose 'a', 'b', 'x', 'y' or 'z'"):
        TABLE.chance("a", given="c")
