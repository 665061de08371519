"""Every chart offers its data as a table, and the table holds what is drawn."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from drawing import FIGURES, picture
from notebooks import NOTEBOOKS, cells, outputs
from playing import MAKERS, play, play_at_random, view

from dicebook import Distribution, activities, figures, show
from dicebook.language import translations
from dicebook.support import plot
from dicebook.wording.catalogue import translated_by


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def rows_of(root, place=0):
    table = root.select("[data-key=data] tbody")[place]
    return [[cell.text for cell in row] for row in table]


def number(cell):
    return float(Fraction(re.sub("[,%<>]", "", cell).replace("−", "-")))


def column(rows, place):
    return [number(row[place]) for row in rows]


def faults(root):
    """What the charts under `root` lack."""
    for chart in root.select("svg, img"):
        whole = chart.find_parent(class_="db-charted")
        table = whole and whole.select_one(":scope > details:not([open]) table")
        if not table:
            yield "a table"
            continue
        header = [cell.text for cell in table.select("thead th[scope=col]")]
        if not (table.caption.text and len(header) > 1 and all(header)):
            yield "a caption and a name for each column"
        shapes = {(len(row), row.contents[0].get("scope")) for row in table.tbody}
        if shapes != {(len(header), "row")}:
            yield "whole rows, each with its name"


def test_a_missing_or_ragged_table_is_noticed():
    bare = plot.drawing("?", 10)
    assert list(faults(parsed(bare))) == ["a table"]
    for header, rows in ((["a", "b"], [[1]]), (["a", "b"], []), (["a", ""], [[1, 2]])):
        assert list(faults(parsed(plot.with_table(bare, plot.data_table("?", header, rows)))))


def test_every_chart_in_the_book():
    shown = [
        (page, parsed(html))
        for page in NOTEBOOKS
        for cell in cells(page)
        for html in outputs(cell, "text/html")
        if "<svg" in html or "<img" in html
    ]
    assert len(shown) >= len(FIGURES)
    assert [(page, fault) for page, root in shown for fault in faults(root)] == []
    plain = [c for page in NOTEBOOKS for c in cells(page) if outputs(c, "image/png")]
    assert plain == []


@pytest.mark.parametrize("name", [name for name in MAKERS if "<svg" in MAKERS[name]().html()])
def test_charts_keep_their_tables_in_play(name):
    for root in play_at_random(MAKERS[name](), random.Random(1), 12):
        assert list(faults(root)) == []


def test_charts_that_no_first_view_shows():
    for activity in (
        play(activities.FairnessTest(), "sample"),
        play(play(activities.StrategyRace(seed=1), "play", 100), "picture", "shares"),
    ):
        root = view(activity)
        assert root.svg
        assert list(faults(root)) == []


def heights(axes):
    return [bar.get_height() for bar in axes.patches]


@pytest.mark.parametrize(
    ("name", "place", "drawn"),
    [
        ("waiting_time", 1, heights),
        ("throw_scores", 1, heights),
        ("score_chances", 1, heights),
        ("bust_chances", 1, heights),
        ("bust_chances", 2, lambda axes: axes.lines[0].get_ydata()),
        ("poisson_limit", 2, lambda axes: heights(axes)[7:14]),
        ("fair_statistics", 1, heights),
        ("wolf_counts", 2, lambda axes: axes.lines[2].get_ydata()),
        ("interval_coverage", 1, lambda axes: axes.lines[0].get_ydata()[::10]),
        ("forgotten_start", 2, lambda axes: axes.lines[1].get_ydata()),
        ("ruin_chances", 2, lambda axes: axes.lines[1].get_ydata()[::5]),
    ],
)
def test_a_figure_s_table_holds_what_is_drawn(name, place, drawn):
    made = picture(name)
    rows = rows_of(parsed(plot.data_table(*made.data())))
    for row, value in zip(rows, drawn(made.figure().axes[0]), strict=True):
        places = len(row[place].rstrip("%").partition(".")[2])
        margin = (1 if row[place].startswith("<") else 0.51) * 10**-places
        assert number(row[place]) == pytest.approx(value, abs=margin)


def test_a_reader_s_own_figure_needs_no_table_and_its_text_stays_text():
    def data():
        return "<b>", ["<i>", "y"], [["<u>", 1000]]

    assert "<details" not in figures.Picture(lambda _axes: None, "a", "b")._repr_html_()
    root = parsed(figures.Picture(lambda _axes: None, "a", "b", data=data)._repr_html_())
    assert (rows_of(root), root.select("b, i, u")) == ([["<u>", "1,000"]], [])


def test_the_galton_board_s_table_holds_its_piles():
    root = view(play(activities.GaltonBoard(4, 50, seed=1), "drop", 100))
    rows = rows_of(root)
    assert column(rows, 1) == [6.25, 25, 37.5, 25, 6.25]
    piles = [float(re.findall(r"[\d.]+", p["style"])[-1]) for p in root.select(".db-bin-fill")]
    assert column(rows, 2) == pytest.approx(100 * np.divide(piles, sum(piles)), abs=0.1)


def test_slices_add_up_to_the_stack_that_they_become():
    stack = play(activities.BoxStack(), "step")
    sliced, stacked = rows_of(view(stack)), rows_of(view(play(stack, "step")))
    assert [[row[0], row[-1]] for row in sliced] == stacked
    sums = [sum(map(number, row[1:-1])) for row in sliced]
    assert sums == pytest.approx(column(stacked, 1), abs=0.15)


def test_a_chart_s_table_has_the_language_s_marks():
    with translated_by(translations("de")):
        root = parsed(Distribution({0.5: 0.125, 12_345_678: 0.875}).chart()._repr_html_())
    cells = [" ".join(cell.split()) for row in rows_of(root) for cell in row]
    assert cells == ["0,5", "12,5 %", "12 345 678", "87,5 %"]


@pytest.mark.parametrize(("points", "rows"), [(1, 1), (1000, 1000), (1001, 501), (10_000, 1001)])
def test_a_long_chart_s_table_is_thinned_out_and_says_so(points, rows):
    html = show.chart([(x, -x) for x in range(points)])._repr_html_()
    found = re.findall(r'"row">(.*?)</th><td>(.*?)<', html)
    assert (len(found), number(found[-1][1])) == (rows, 1 - points)
    assert ("one point in every" in html) == (rows < points)
