"""However a class lays its data out, it is read rightly or refused: never as other data."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.classroom import counts_from_text, throws_from_text
from dicebook.spreadsheets.cells import column_name

NAMES = ["Anna", "Ben", "Cem", "Dana", "Emil", "Käthe", "佐藤", "Pupil 8", "Meyer, Ida", "Jo"]
COLOURS = ["Red", "Blue", "Green", "White", "Black", "Yellow"]
DIE_HEADINGS = [
    *(
        [form.format(number) for number in range(1, 7)]
        for form in ("Die {}", "W{}", "Würfel Nr. {}", "サイコロ{}", "{}. Würfel", "{}", "x{}")
    ),
    ["Die 1 (enter a number)", "Die 2", "Die 3", "Die 4", "Die 5", "Die 6"],
    ["1st die", "2nd die", "3rd die", "4th die", "5th die", "6th die"],
    COLOURS,
    [*COLOURS[:1], "Wooden", "Glass", "Big", "Small", "Old"],
    list("ABCDEF"),
]
# What else a class writes down: a heading, and the cell for a row's index and its dice.
SIDE_COLUMNS = {
    "Name": lambda row, _dice: NAMES[row % len(NAMES)],
    "Nr.": lambda row, _dice: row + 1,
    "Kid": lambda row, _dice: row + 1,
    "Age": lambda row, _dice: 12 + row % 2,
    "Alter": lambda row, _dice: 15 + row % 2,
    "Table": lambda row, _dice: row * 5 % 4 + 1,
    "Tisch": lambda _row, _dice: 2,
    "Class": lambda _row, _dice: "7b",
    "Throw": lambda row, _dice: row % 3 + 1,
    "Date": lambda row, _dice: f"2026-03-{row + 1:02}",
    "Sum": lambda _row, dice: sum(dice),
    "Highest": lambda _row, dice: max(dice),
    "Notes": lambda row, _dice: "" if row % 3 else "fell off",
}
SUMMARIES = {
    "Total": sum,
    "合計": sum,
    "Average": lambda column: round(sum(column) / len(column)),
    "Mittelwert": lambda column: round(sum(column) / len(column), 1),
}
TITLES = [["Dice experiment"], ["Class 7b, 12 March"], ["# first tries: 3 6 2"], []]

faces = st.integers(1, 6)
throw_lists = st.integers(1, 6).flatmap(
    lambda dice: st.lists(st.lists(faces, min_size=dice, max_size=dice), min_size=2, max_size=12)
)


def written(draw, rows):
    """The rows as text, under any titles and with any empty rows."""
    for place in draw(st.lists(st.integers(0, len(rows)), max_size=2)):
        rows.insert(place, [])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=draw(st.sampled_from(",;\t")))
    writer.writerows([*draw(st.lists(st.sampled_from(TITLES), max_size=2)), *rows])
    wide = draw(st.booleans()) and str.maketrans("0123456789", "０１２３４５６７８９")
    return text.getvalue().translate(wide or {})


@st.composite
def spreadsheets(draw):
    """Throws, their spreadsheet, and the columns of its dice."""
    throws = draw(throw_lists)
    header = draw(st.none() | st.sampled_from(DIE_HEADINGS))
    # Without a heading, nothing tells a table's number from a die.
    sides = list(SIDE_COLUMNS) if header else ["Name", "Class", "Date", "Notes"]
    chosen = draw(st.lists(st.sampled_from(sides), unique=True, max_size=4))
    cut = draw(st.integers(0, len(chosen)))
    joint = draw(st.none() | st.sampled_from(["", " ", "-"]))

    def line(side, dice):
        return [*map(side, chosen[:cut]), *dice, *map(side, chosen[cut:])]

    cells = [dice if joint is None else [joint.join(map(str, dice))] for dice in throws]
    rows = [
        line(lambda name, row=row: SIDE_COLUMNS[name](row, throws[row]), dice)
        for row, dice in enumerate(cells)
    ]
    summary = draw(st.none() | st.sampled_from(list(SUMMARIES))) if cut and joint is None else None
    if summary:
        totals = map(SUMMARIES[summary], zip(*throws, strict=True))
        rows.append([summary, *line(lambda _name: "", totals)[1:]])
    if header:
        whole = draw(st.sampled_from(["Dice", "Augen", "出目", "What came"]))
        headings = header[: len(throws[0])] if joint is None else [whole]
        # A lone "1" over a column of dice is a throw to anyone.
        rows.insert(0, line(str, ["Die"] if headings == ["1"] else headings))
    span = f"{column_name(cut)}:{column_name(cut + len(cells[0]) - 1)}"
    spaces_part_columns = joint == " " and not chosen
    throws = [tuple(sorted(dice)) for dice in throws]
    return throws, written(draw, rows), None if spaces_part_columns else span


@pytest.mark.slow
@given(spreadsheets())
@settings(max_examples=1500)
def test_any_layout_gives_the_same_throws_or_a_refusal(spreadsheet):
    throws, text, span = spreadsheet
    for columns in (None, span):
        with suppress(Refusal):
            assert throws_from_text(text, columns) == throws


@pytest.mark.parametrize("mark", ";\t")
def test_a_comma_in_the_title_is_not_taken_for_the_delimiter(mark):
    text = "Class 7b, 12 March\nDie 1;Nr.\n1;1\n1;2".replace(";", mark)
    assert throws_from_text(text) == [(1,), (1,)]


@given(throw_lists, st.sampled_from(DIE_HEADINGS[:5]), st.data())
def test_a_plain_header_is_never_asked_about(throws, headings, data):
    rows = [[NAMES[row % len(NAMES)], *dice, sum(dice)] for row, dice in enumerate(throws)]
    text = written(data.draw, [["Name", *headings[: len(throws[0])], "Sum"], *rows])
    assert throws_from_text(text) == [tuple(sorted(dice)) for dice in throws]


@st.composite
def tallies(draw):
    """The counts of the six faces, and their spreadsheet."""
    pupils = draw(
        st.lists(st.lists(st.integers(0, 40), min_size=6, max_size=6), min_size=1, max_size=5)
    )
    counts = list(map(sum, zip(*pupils, strict=True)))
    kinds = draw(st.sampled_from(["1 2 3 4 5 6", "Ones Twos Threes Fours Fives Sixes"])).split()
    header = draw(st.sampled_from([("Face", "Count"), ("Augenzahl", "Summe"), ("目", "度数")]))
    rows = [list(header), *map(list, zip(kinds, counts, strict=True))]
    if draw(st.booleans()):
        rows.append(["Total", sum(counts)])
    by_pupil = [["Name", *kinds], *([name, *own] for name, own in zip(NAMES, pupils, strict=False))]
    across = list(map(list, zip(*rows, strict=True)))
    rows = draw(st.sampled_from([rows, across, by_pupil, [*by_pupil, ["Total", *counts]]]))
    return dict(enumerate(counts, 1)), written(draw, rows)


@given(tallies())
@settings(max_examples=500)
def test_any_tally_gives_the_same_counts_or_a_refusal_and_never_throws(tally):
    counts, text = tally
    with suppress(Refusal):
        assert counts_from_text(text) == counts
    with suppress(Refusal):
        assert not throws_from_text(text)
