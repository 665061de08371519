"""Marking what a class hands in."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Refusal
from dicebook.classroom import Homework
from dicebook.language import use_language

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NAMES = ["Anna Berg", "Jürgen", "山田 花子"]
WORK = Homework([5, 12], 3, "otter", NAMES)
RIGHT = {name: [f"{float(p.answer):.6g}" for p in WORK.sheet(name)] for name in NAMES}
SLIP, HINT = next(iter(WORK.sheet("Jürgen")[1].mistakes.items()))
ROWS = [
    ["Anna Berg", *RIGHT["Anna Berg"]],
    ["Jürgen", RIGHT["Jürgen"][0], f"{float(SLIP):.6g}", ""],
    ["山田 花子", "777", *RIGHT["山田 花子"][1:]],
]
DUE = dict(zip(NAMES, [[1, 1, 1], [1, 0, 0], [0, 1, 1]], strict=True))
HEADER = ["Name", "1", "2", "3"]
STAMP = "2026/03/01 9:15:02 AM GMT+1"
WIDE = str.maketrans("0123456789.", "０１２３４５６７８９．")


def as_text(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def points(marks):
    return {name: [int(v.correct) for v in verdicts] for name, verdicts in marks.items()}


def answers(change):
    return [[name, *map(change, rest)] for name, *rest in ROWS]


LAYOUTS = {
    "no header": ROWS,
    "header": [HEADER, *ROWS],
    "title and gaps": [["Homework 3, class 10b"], [], HEADER, ROWS[0], ["", ""], *ROWS[1:]],
    "title alone": [["Homework 3"], *ROWS],
    "wide title": [["Class 10b", "March"], HEADER, *ROWS],
    "empty corner": [["", "Q1", "Q2", "Q3"], *ROWS],
    "worded header": [["Schüler", "a", "b", "c"], *ROWS],
    "japanese": [
        ["タイムスタンプ", "お名前", "問１", "問２", "問３"],
        *([STAMP, *r] for r in ROWS),
    ],
    "form": [
        ["Timestamp", "Email", "What is your name?", "Problem 1", "Problem 2", "Problem 3"],
        *([STAMP, "a@example.org", *row] for row in ROWS),
    ],
    "form with an empty name column": [
        [
            "ID",
            "Start time",
            "Email",
            "Name",
            "Your name",
            "1. Aufgabe",
            "2. Aufgabe",
            "3. Aufgabe",
        ],
        *([n, "3/1/26 9:15:02", "anonymous", "", *row] for n, row in enumerate(ROWS, 1)),
    ],
    "stamp first, no header": [[STAMP, *row] for row in ROWS],
    "stamp last, no header": [[*row, "01.03.2026 09:15"] for row in ROWS],
    "shuffled columns": [[r[0], r[3], r[1], r[2]] for r in [HEADER, *ROWS]],
    "name last": [[*rest, name] for name, *rest in [HEADER, *ROWS]],
    "remarks": [[*HEADER, "Remarks"], *([*row, "hard!"] for row in ROWS)],
    "a name after #": [HEADER, ["# late: Anna, Jürgen"], ["#Anna Berg", *ROWS[0][1:]], *ROWS[1:]],
    "numbers in the header alone": [["Wer", "3", "2", "1"], *([n, *r[::-1]] for n, *r in ROWS)],
    "sent twice": [HEADER, *ROWS, ROWS[1]],
    "another order": [HEADER, *reversed(ROWS)],
    "shuffled, with an empty corner": [["", 3, 1, 2], *([r[0], r[3], r[1], r[2]] for r in ROWS)],
    "questions in words, with scores": [
        ["Wer?", *(h for q in ("1. Wie oft", "2. Was", "3. Warum") for h in (q, f"{q} [Punkte]"))],
        *([name, *(c for cell in rest for c in (cell, "0 / 1"))] for name, *rest in ROWS),
    ],
    "moodle with questions and right answers": [
        ["Name", *(f"{w} {n}" for n in "123" for w in ("Question", "Response", "Right answer"))],
        *([name, *(c for cell in rest for c in ("Type it", cell, "*"))] for name, *rest in ROWS),
    ],
    "header twice": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "decimal commas": [HEADER, *answers(lambda cell: cell.replace(".", ","))],
    "full width": [HEADER, *answers(lambda cell: f" {cell.translate(WIDE)} ")],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_as_people_save_it(delimiter, layout):
    marks = WORK.mark_text(as_text(LAYOUTS[layout], delimiter))
    assert (list(points(marks).items()), marks.queries) == (list(DUE.items()), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file(encoding, tmp_path):
    (path := tmp_path / "answers.csv").write_bytes(as_text([HEADER, *ROWS]).encode(encoding))
    assert points(WORK.mark(path)) == DUE


def workbook(path, *worksheets):
    book = openpyxl.Workbook()
    for rows in worksheets:
        worksheet = book.create_sheet()
        for row in rows:
            worksheet.append(row)
    book.save(path)
    return path


def test_a_workbook_with_numbers_dates_and_formulas(tmp_path):
    rows = [[datetime(2026, 3, 1, 9), *row] for row in answers(lambda c: float(c) if c else None)]
    header = ["Timestamp", "Name", 1, 2, 3]
    assert points(WORK.mark(workbook(tmp_path / "a.xlsx", [header, *rows]))) == DUE
    rows[0][2:4] = datetime(2026, 6, 1), "=1/6"
    date, formula = WORK.mark(workbook(tmp_path / "a.xlsx", [header, *rows])).queries
    assert "is a date" in date
    assert "formula without a saved value" in formula
    with pytest.raises(Refusal, match="all hold numbers"):
        WORK.mark(workbook(tmp_path / "a.xlsx", [HEADER, *ROWS], ROWS))


def test_names_match_despite_case_and_spaces():
    rows = [
        [name, *row[1:]]
        for name, row in zip([" anna  BERG", "JÜRGEN", "山田　花子"], ROWS, strict=True)
    ]
    assert points(WORK.mark_text(as_text(rows))) == DUE


def test_unknown_repeated_and_missing_names_are_listed_and_not_marked():
    rows = [
        HEADER,
        ["Ana Berg", *ROWS[0][1:]],
        ROWS[1],
        ["jürgen", *ROWS[0][1:]],
        ["", 1, 2, 4],
        ROWS[2],
    ]
    with pytest.warns(UserWarning, match="Not marked"):
        marks = WORK.mark_text(as_text(rows))
    assert list(marks) == ["山田 花子"]
    assert marks.queries == (
        "Not marked: 'Ana Berg' in row 2 is not on the class list. Could it be 'Anna Berg'?",
        "Not marked, for want of a name: row 5.",
        "Not marked: 'Jürgen' stands in rows 3 and 4. Which one counts?",
        "Found no row for: Anna Berg.",
    )


def test_marking_needs_the_class_list():
    with pytest.raises(Refusal, match="needs the class list"):
        Homework([5, 12], 3, "otter").mark_text(as_text(ROWS))


CLASS = ["Anna Müller", "Anna Koch", "Ben Okafor", "Zoë Dubois", "葛城 花子", "やまだ たろう"]


def handing_in(typed, name):
    work = Homework([5, 12], 3, "otter", CLASS)
    return work.mark_text(as_text([HEADER, [typed, *(p.answer for p in work.sheet(name))]]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Anna Mueller", "Anna Müller"),
        ("MULLER anna", "Anna Müller"),
        ("Anna K.", "Anna Koch"),
        ("Okafor, Ben", "Ben Okafor"),
        ("Ben", "Ben Okafor"),
        ("Zoe Dubois", "Zoë Dubois"),
        ("葛\U000e0100城花子", "葛城 花子"),
        ("ヤマダ　タロウ", "やまだ たろう"),
    ],
)
def test_a_name_that_can_mean_only_one_student_is_matched_and_shown(typed, name):
    marks = handing_in(typed, name)
    assert (list(marks), marks.score(name)) == ([name], 3)
    assert marks.typed_as == {name: " ".join(typed.split())}
    assert f"is taken for {name}" in repr(marks)


@pytest.mark.parametrize("typed", ["Anna", "Anna Okafor", "Ben Koch", "B", "Benn Okafor", "やまた"])
def test_any_other_name_is_asked_about(typed):
    marks = handing_in(typed, "Ben Okafor")
    assert not marks
    assert repr(typed) in marks.queries[0]


@pytest.mark.parametrize(
    "cells", [["", "", ""], ["-", "", ""], ["7", "", ""], ["7", "8", "9"], ROWS[0][1:]]
)
def test_nobody_gets_0_without_a_query(cells):
    marks = WORK.mark_text(as_text([HEADER, ROWS[0], ["Jürgen", *cells], ROWS[2]]))
    [query] = marks.queries
    assert (marks.score("Jürgen"), "'Jürgen'" in query) == (0, True)


def test_a_workbook_s_decimals_are_read_in_any_language(tmp_path):
    rows = answers(lambda cell: round(float(cell), 3) if cell else None)
    use_language("de")
    try:
        marks = Homework([5, 12], 3, "otter", NAMES).mark(workbook(tmp_path / "a.xlsx", rows))
    finally:
        use_language("en")
    assert (points(marks), marks.queries) == (DUE, ())


def test_arguments_settle_columns_and_rows():
    text = as_text([["Anna Berg", "5", *ROWS[0][1:]], ["Test", 1, 1, 1, 1]])
    marks = WORK.mark_text(text, "C:E", skip_rows=[2])
    assert (marks.score("Anna Berg"), len(marks.queries)) == (3, 1)


def test_a_wrong_secret_word_is_queried():
    work = Homework([5, 12], 3, "beaver", NAMES)
    assert "Hardly any answers fit" in work.mark_text(as_text(ROWS)).queries[0]


@pytest.mark.parametrize(
    "typed",
    [
        "no idea",
        "?",
        "1/",
        "06-Jan",
        "Jan-36",
        "01. Jun",
        "1月6日",
        "2026-01-06",
        "1/6/2026",
        "#DIV/0!",
        "03.08.",
        "03.08",
        "46089",
        "13150",
        "01:36:00",
    ],
)
def test_an_unreadable_answer_is_listed_and_counts_neither_way(typed):
    marks = WORK.mark_text(as_text([HEADER, ["Anna Berg", typed, *ROWS[0][2:]], *ROWS[1:]]))
    [query] = marks.queries
    assert query.startswith(f"Anna Berg, problem 1: judge {typed!r} yourself.")
    assert (marks.score("Anna Berg"), marks.unclear("Anna Berg")) == (2, 1)
    assert next(one for one in marks.hardest() if one.number == 1)[2:] == (1, 2)


def test_a_decimal_comma_that_splits_a_cell_is_not_misread():
    text = as_text([HEADER, *ROWS[1:]]) + ",".join(ROWS[0]).replace(".", ",")
    marks = WORK.mark_text(text)
    assert "Anna Berg" not in marks
    assert "more cells than the header" in marks.queries[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([row[:3] for row in ROWS], "Found 2 columns"),
        ([[*row, "5"] for row in ROWS], "Found 4 columns"),
        ([[*HEADER, "4"], *ROWS], "Found 4 columns"),
        ([["Name", "2", "3", "5"], *ROWS], "Is column B problem 1"),
        ([row[1:] for row in ROWS], "no column of names"),
        ([HEADER], "Found no answers"),
        ([ROWS[0]] * 1100, "at most 1,000 students"),
        ([["x" * 2_000_001]], "larger than the limit"),
    ],
)
def test_a_spreadsheet_in_doubt_is_refused_with_its_cause(rows, cause):
    with pytest.raises(Refusal, match=cause):
        WORK.mark_text(as_text(rows))


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.sampled_from([*NAMES, *HEADER, "", STAMP, "1/6", "#x", '"']), max_size=6))
)
def test_no_spreadsheet_loses_a_student_silently(rows):
    try:
        marks = WORK.mark_text(as_text(rows))
    except Refusal:
        return
    assert all(name in marks or name in " ".join(marks.queries) for name in NAMES)


def test_the_hardest_problems_and_the_commonest_mistakes():
    marks = WORK.mark_text(as_text([ROWS[0], ROWS[1], [*ROWS[2][:3], "777"]]))
    assert [one[::2] for one in marks.hardest()] == [(3, 1), (1, 2), (2, 2)]
    assert marks.mistakes() == [(2, HINT, 1)]
    assert marks["Jürgen"][1].message == HINT


def test_what_students_typed_stays_text_in_the_spreadsheet():
    typed = ["=1+1", "+1/6\x07", "@SUM(A1)"]
    work = Homework([5, 12], 3, "otter", [*NAMES, '=HYPERLINK("x")'])
    marks = work.mark_text(as_text([HEADER, *ROWS, ['=HYPERLINK("x")', *typed]]))
    book = openpyxl.load_workbook(io.BytesIO(marks.xlsx()))
    cells = [
        cell for worksheet in book for row in worksheet for cell in row if cell.value is not None
    ]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert [row[2] for row in book["Answers"].values][-3:] == ["=1+1", "+1/6", "@SUM(A1)"]
    assert list(book["Marks"].values)[2] == ("Jürgen", 1, 0, 1, 0, 0, None)
    assert [query for query, _ruling in book["Queries"].values][1:] == list(marks.queries)


def test_the_spreadsheet_follows_the_class_list_and_has_a_row_for_the_absent():
    marks = WORK.mark_text(as_text([ROWS[2], ["Berg, Anna", *ROWS[0][1:]]]))
    assert list(openpyxl.load_workbook(io.BytesIO(marks.xlsx()))["Marks"].values)[1:4] == [
        ("Anna Berg", 3, 0, 1, 1, 1, "Handed in as 'Berg, Anna'."),
        ("Jürgen", None, None, None, None, None, "Not marked."),
        ("山田 花子", 2, 0, 0, 1, 1, None),
    ]


@pytest.mark.parametrize("sign", ["\uffff", "\ufffe", "\ud83d", "\x00"], ids=ascii)
def test_what_is_no_character_spoils_no_file(sign):
    work = Homework([5, 12], 3, f"ot{sign}ter", [f"Anna{sign} Berg", "Jürgen"])
    assert work.sheet("Anna Berg") == WORK.sheet("Anna Berg")
    assert sign not in (work.sheets_html() + work.key_html()).encode().decode()
    marks = work.mark_rows([[f"Anna Berg{sign}", f"x{sign}y", *ROWS[0][2:]], [sign, "1", "", ""]])
    book = openpyxl.load_workbook(io.BytesIO(marks.xlsx()))
    assert (book["Marks"]["B2"].value, book["Answers"]["C2"].value) == (2, "xy")


ANNA = Homework([4, 5], 3, "otter", ["Anna Müller"])  # 0.27, 2.915 and 0.04964


def test_a_key_beside_the_answers_is_not_marked_in_their_place():
    header = ",".join(f"Response {n},Right answer {n}" for n in (1, 2, 3))
    for own in ("0.27", "0.61"):
        text = f"Name,{header}\nAnna Müller,{own},0.27,0.5,2.915,0.5,0.04964"
        with pytest.raises(Refusal, match='columns="B,D,F"'):
            ANNA.mark_text(text)
        marks = ANNA.mark_text(text, columns="B,D,F")
        assert (marks.score("Anna Müller"), marks.unclear("Anna Müller")) == (own == "0.27", 0)


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2,3,Comment\nAnna Müller,0.27,2,915,0.04964",
        "Name,1,2,3\nAnna Müller,0.27,0.04964",
        "Name,問一,問三,問二\nAnna Müller,0.27,0.04964,2.915",
    ],
)
def test_a_right_answer_that_has_slipped_by_a_column_is_queried(text):
    [*_others, query] = ANNA.mark_text(text).queries
    assert "problem 3" in query
    assert "next column" in query


@pytest.mark.parametrize(
    "cell", ["2915", "2.915.475.947", "2,92E+09", "29", "46032,00", "4603200%", "20/09"]
)
def test_a_number_that_a_spreadsheet_may_have_changed_is_queried_in_any_format(cell):
    [query] = ANNA.mark_text(f"Name;1;2;3\nAnna Müller;0,27;{cell};0,04964").queries
    assert "spreadsheet" in query


@pytest.mark.parametrize("cell", ["3.7", "37", "1/7", "-2.915", "0"])
def test_a_plain_wrong_number_is_not(cell):
    assert ANNA.mark_text(f"Name;1;2;3\nAnna Müller;0,27;{cell};0,04964").queries == ()
