import json
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Refusal, classroom
from dicebook.classroom import read_throws, throws_from_bytes, throws_from_text
from dicebook.throws import FACES, Cup, Pattern, parse

CLASS_FILES = Path(__file__).with_name("class-files")
EXPECTED = json.loads((CLASS_FILES / "expected.json").read_text("utf-8"))
THROWS = [(3, 3, 3, 5, 5), (1, 2, 4, 6, 6)]
DICE = "Die 1,Die 2,Die 3,Die 4,Die 5"


def rolled(count, seed=1):
    cup = Cup(seed)
    return [cup.roll(5) for _ in range(count)]


def as_text(rows, mark=","):
    return "".join(mark.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "5,3,3,5,3\n6,1,2,4,6",
        "\ufeff5;3;3;5;3\r\n6;1;2;4;6\r\n",
        "5\t3\t3\t5\t3\r6\t1\t2\t4\t6",
        "\n 5 , 3,3,5,3,,\n,,,,\n\n6,1,2,4,\xa06\n",
        ',"5" ,3.0,3,5,3\n,6,1,2,4,6',
        "53353\n61246",
        "53.353\n6.1246E+04",
        "5 3 3 5 3\n⚅⚀⚁⚃⚅",
        "５，３，３，５，３\n６，１，２，４，６",
        "Class 7b\n2026-03-12\nThrow\n5-3-3-5-3\n6-1-2-4-6",
        "A;5,3,3,5,3\nB;6,1,2,4,6",
        '"B, A","5;3;3;5;3"\nC,"6;1;2;4;6"',
        "1,53353\n2,61246",
        "11,53353\n12,61246",
        "5,3,3,5,3,left\n6,1,2,4,6,right",
        "a,b,c,d,e\n5,3,3,5,3\n6,1,2,4,6",
        "Name,1,2,3,4,5\nA,5,3,3,5,3\nB,6,1,2,4,6",
        "sep=;\nWürfeln, Klasse 7b;;;;;\nNr.;W1;W2;W3;W4;W5\n1;5;3;3;5;3\n2;6;1;2;4;6",
        f"Pupil,Throw,{DICE},Sum,Notes\n4,1,5,3,3,5,3,19,\n2,2,6,1,2,4,6,19,fell off",
        f"{DICE}\n5,3,3,5,3\n{DICE}\n6,1,2,4,6",
        f"{DICE},Die 6\n5,3,3,5,3,\n6,1,2,4,6,",
        f"Dice,5\nYear,2026\nName,{DICE}\nA,5,3,3,5,3\nB,6,1,2,4,6",
        "1) 5 3 3 5 3\n2) 6 1 2 4 6",
        "1.,5,3,3,5,3\n2.,6,1,2,4,6",
        "5. 3. 3. 5. 3.\n6. 1. 2. 4. 6.",
        "Age,What came,Table\n12,53353,1\n13,61246,2",
        "出席番号,出目\n1,53353\n2,61246",
        "Anna,5,3,3,5,3\n#Ben,6,1,2,4,6",
        "#Anna 5 3 3 5 3\nBen 6 1 2 4 6",
        "# Class 7b, Monday, room 3, red, blue, green\n5,3,3,5,3\n# 2 fell off, sorry\n6,1,2,4,6",
        "# first tries: 3,6,2,2,1\n5,3,3,5,3\n6,1,2,4,6",
        "Anna,12:15,5,3,3,5,3\nBen,12:16,6,1,2,4,6",
        f"# {DICE}\n5,3,3,5,3\n6,1,2,4,6",
        "12.03.2026,9:15,5,3,3,5,3\n3/12/26,2026-03-12T09:20:00,6,1,2,4,6",
        "O'Neill;'t Hooft, 'Jo';53353\nd'Arc;Li;61246",
    ],
)
def test_layouts_give_the_same_throws(text):
    assert throws_from_text(text) == THROWS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3,3,x,5,5\n1,2,4,6,6", "Row 1, column C holds 'x'"),
        ("x,3,3,5,5\n1,2,4,6,6", "Row 1, column A holds 'x'"),
        ("3,3,3,5,x", "Row 1, column E"),
        ("3,3,3,5,7", "Row 1, column E"),
        ("3,3,3,5,55", "Row 1, column E"),
        ("3335x\n12466", "Row 1, column A"),
        ("3335x", "Row 1, column A"),
        ("3,3,3,5,1.5", "Row 1, column E"),
        ("Die 1,Die 2\n3,55", "Row 2, column B"),
        ("x\n3\n4", "Row 1, column A"),
        ("Anna,drei\nBen,5\nCem,2", "Row 1, column B holds 'drei'"),
        ("Max Schüler,drei\nBen,5", "Row 1, column B holds 'drei'"),
        ("Anna drei\nBen 5\nCem 2", "Row 1, column B holds 'drei'"),
        ("Anna 3 4 x\nBen 5 1 1\nCem 2 2 6", "Row 1, column D holds 'x'"),
        ("Name,Throw\nGroup,absent\nBen,12466", "Row 2, column B"),
        ("Anna,3\n# room, 4\nCem,2", "Row 2 starts like a remark"),
        ("drei\n5\n2", "Row 1, column A holds 'drei'"),
        ("Anna,trois\nBen,5\nCem,2", "Row 1 holds only words"),
        ("Anna,3,5\n#Ben,3,7\nCem,2,2", "Row 2, column C holds '7'"),
        ("A,33357\nB,12466", "Row 1, column B"),
        ("Name,Throw\nA,absent\nB,12466", "Row 2, column B"),
        (f"Name,{DICE}\nA\nB,1,2,4,6,6", "Row 2, column B is empty"),
        ("Title\n\n3,3,3,5,5\n\n1,2,1.5,6,6", "Row 5, column C holds '1.5'"),
        ("3,3,3,5\n1,2,4,6,6\n1,2,4,6,6", "Row 1, column E is empty"),
        ("3335\n12466\n12466", "Row 1, column A holds '3335'. Expected 5 faces"),
        ("3,3,3,5,5\n1,2,4,6,6,2\n1,2,4,6,6", "Row 2, column F"),
        ("1,5,3,3,5,3\n2,6,1,2,4,6", 'Column A could hold .* columns="B,C,D,E,F"'),
        (f"Kid,{DICE}\n4,5,3,3,5,3\n2,6,1,2,4,6", "Column A could hold"),
        (f"{DICE}\n5,3,3,5,three\n6,1,2,4,six", "Row 2, column E holds 'three'"),
        ("Throw,Outcome\n1,35\n2,61", "Column B could hold"),
        ("１,２,３,４\n６,４,１,６\n６,５,１,５", "Row 1 counts up from 1"),
        ("Die 1,Die 2\n3,5\n6,4\n9,9", "Row 4 is the sum of the other rows"),
        ("33355,12466", "Columns A and B could"),
        ("1," * 200, "more than 100 columns"),
        ('33355,"oops\n12466,fine', "Row 1 cannot be read"),
        ("", "no throws"),
        (DICE, "no throws"),
    ],
)
def test_what_is_wrong_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        throws_from_text(text)


@pytest.mark.parametrize(
    "label", [lambda i: i, lambda i: i + 1, lambda i: i // 3 + 1, lambda i: i % 10 + 1]
)
def test_numbers_that_count_past_six_are_no_die(label):
    rolls = rolled(30)
    text = as_text((label(i), *roll) for i, roll in enumerate(rolls))
    assert throws_from_text(text) == [tuple(sorted(roll)) for roll in rolls]


@pytest.mark.parametrize("label", [lambda i: 3, lambda i: i // 6 + 2, lambda i: i % 5 + 1])
def test_numbers_in_order_up_to_six_are_asked_about(label):
    with pytest.raises(ValueError, match="Column A could hold"):
        throws_from_text(as_text((label(i), *roll[:3]) for i, roll in enumerate(rolled(30))))


@given(st.integers(0, 1199), st.integers(0, 4), st.sampled_from(["", "0", "7", "x", "33", "-1"]))
@settings(max_examples=30)
def test_a_bad_cell_is_found_wherever_it_is(row, column, bad):
    rows = [list(roll) for roll in rolled(1200)]
    rows[row][column] = bad
    with pytest.raises(ValueError, match=f"Row {row + 1}, column {'ABCDE'[column]} "):
        throws_from_text(as_text(rows))


SINGLES = ["31415265354626433232", "62643323216535146255", "44162535261142366513"]


@pytest.mark.parametrize("pupils", [1, 3])
@pytest.mark.parametrize(
    ("header", "start", "mark"),
    [
        *(("", start, mark) for mark in ",;\t " for start in ("", f"Anna{mark}")),
        ("", "", ""),
        ("Name;Rolls", "Anna;", " "),
        ("Nr.;Name;Würfe", "12;Anna;", ","),
        ("Number," + ",".join(map(str, range(1, 21))), "14,", ","),
        ("Name," + ",".join(f"Roll {n}" for n in range(1, 21)), "Anna,", ","),
    ],
)
def test_a_pupil_s_single_rolls_in_one_row(pupils, header, start, mark):
    text = "\n".join([header, *(start + mark.join(row) for row in SINGLES[:pupils])])
    faces = [int(face) for row in SINGLES[:pupils] for face in row]
    assert throws_from_text(text) == [(face,) for face in faces]
    assert classroom.counts_from_text(text) == {face: faces.count(face) for face in range(1, 7)}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([",".join(SINGLES[0]), ",".join(SINGLES[1][:-1] + "7")], "Row 2, column T holds '7'"),
        ([",".join(SINGLES[0]), ",".join(SINGLES[1][:-1])], "Row 2, column T is empty"),
        (["33355", "12466", SINGLES[0]], "Row 3, column A holds"),
        (["3.14153E+19"], "Row 1, column A holds"),
    ],
)
def test_a_slip_among_single_rolls_is_named(rows, words):
    with pytest.raises(Refusal, match=words):
        throws_from_text("\n".join(rows))


def test_whole_throws_beside_single_dice_are_no_single_rolls():
    with pytest.raises(Refusal, match="at most 10 dice"):
        throws_from_text("33355,1,2,3,4,5,6", "A:G")


@given(st.integers(1, 10), st.sampled_from(",;\t -"))
def test_one_to_ten_dice(dice, mark):
    cup = Cup(dice)
    rolls = [cup.roll(dice) for _ in range(20)]
    assert throws_from_text(as_text(rolls, mark)) == [tuple(sorted(roll)) for roll in rolls]


@given(st.text('01237x,;\t\n "²Ｗ\u200b', max_size=40) | st.binary(max_size=40))
@settings(max_examples=500)
def test_anything_gives_throws_or_a_value_error(data):
    with suppress(ValueError):
        read = throws_from_text(data) if isinstance(data, str) else throws_from_bytes(data, "a.csv")
        assert len(set(map(len, read))) == 1


GERMAN = "Schüler;Würfel 1;Würfel 2;Würfel 3;Würfel 4;Würfel 5\n1;5;3;3;5;3\n2;6;1;2;4;6"
JAPANESE = "番号,出目\n１,５３３５３\n２,６１２４６"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, encoding) for encoding in ("cp1252", "utf-8", "utf-8-sig", "utf-16")),
        *((JAPANESE, encoding) for encoding in ("cp932", "utf-8", "utf-8-sig", "utf-16")),
        ("Grüße;53353\nÄpfel;61246", "cp1252"),
        ("５３３５３\n６１２４６", "cp932"),
        ("５,３,３,５,３\n６,１,２,４,６", "cp932"),
        ("５、３、３、５、３\n６、１、２、４、６", "cp932"),
        ("5,3,3,5,３\n6,1,2,4,6", "cp932"),
    ],
)
def test_encodings(text, encoding, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read_throws(tmp_path / "class.csv") == THROWS


# The files that are asked about: what the refusal names, and the arguments that settle it.
QUESTIONS = {
    "average-row.csv": ("Row 4 says 'Average'", {"skip_rows": [4]}),
    "die-shown-as-date.xlsx": ("column B is formatted as a date", None),
    "formula-without-value.xlsx": ("column F is a formula without a saved value", None),
    "second-throw-column.csv": ('Column B could .* columns="B,C"', {"columns": "B,C"}),
    "table-number-column.csv": ("Column B could", {"columns": "C:G"}),
    "total-row.csv": ("Row 4 says 'Total'", {"skip_rows": [4]}),
}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "throws" in EXPECTED[name]])
def test_awkward_files(name):
    path, settling = CLASS_FILES / name, {}
    if name in QUESTIONS:
        words, settling = QUESTIONS[name]
        assert EXPECTED[name]["may_ask"]
        with pytest.raises(Refusal, match=f"^{name}: .*{words}"):
            read_throws(path)
    if settling is not None:
        assert read_throws(path, **settling) == list(map(parse, EXPECTED[name]["throws"]))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "throws" not in EXPECTED[name]])
def test_awkward_tallies(name):
    [(kind, counts)] = EXPECTED[name].items()
    kinds = FACES if kind == "faces" else Pattern
    assert classroom.read_counts(CLASS_FILES / name) == dict(zip(kinds, counts, strict=True))
    with pytest.raises(Refusal, match="tally"):
        read_throws(CLASS_FILES / name)


@pytest.mark.parametrize("columns", ["B:C", "b,c", " Ｃ－Ｂ ", "B; C", "C B"])
def test_columns_as_people_type_them(columns):
    assert throws_from_text("4,3,5,2\n2,6,6,1", columns) == [(3, 5), (6, 6)]


def test_a_row_in_doubt_can_be_kept_or_skipped():
    text = "1,2,3\n6,4,4"
    assert throws_from_text(text, keep_rows=[1]) == [(1, 2, 3), (4, 4, 6)]
    assert throws_from_text(text, skip_rows=[1]) == [(4, 4, 6)]
    with pytest.raises(Refusal, match="both skipped and kept"):
        throws_from_text(text, skip_rows=[1], keep_rows=[1])


def test_a_header_of_dice_s_names():
    text = "d4,d6,d8,d10,d12,d20\n2,3,7,9,11,4\n1,6,2,10,3,17\n4,1,8,5,12,20"
    assert throws_from_text(text, "B") == [(3,), (6,), (1,)]


def test_a_name_like_a_total_is_asked_about_once():
    text = "Name,Die\nKai Sum,3\nKai Sum,4\nIda,1"
    with pytest.raises(Refusal, match="Row 2 says 'Kai Sum'"):
        throws_from_text(text)
    assert throws_from_text(text, keep_rows=[2]) == [(3,), (4,), (1,)]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot open .*nowhere"):
        read_throws(tmp_path / "nowhere.csv")


@pytest.mark.slow
def test_the_limits():
    assert len(throws_from_text("3\n" * classroom.MAX_THROWS)) == 1_000_000
    for extra in (1, 100_000):
        with pytest.raises(ValueError, match="more than 1,000,000 throws"):
            throws_from_text("3\n" * (classroom.MAX_THROWS + extra))
    with pytest.raises(ValueError, match="larger than the limit"):
        throws_from_bytes(bytes(classroom.MAX_BYTES + 1), "a.csv")


def test_the_sample_comes_from_a_seeded_cup():
    rolls = rolled(600, seed=13)
    head = f"Simulated throws of fair dice (not real pupils)\nName,{DICE}\n"
    body = as_text((f"Pupil {i // 20 + 1}", *roll) for i, roll in enumerate(rolls))
    assert (files("dicebook.spreadsheets") / "sample.csv").read_text("utf-8") == head + body
    assert classroom.sample_throws() == [tuple(sorted(roll)) for roll in rolls]


def test_a_bare_python_is_enough():
    code = """
import sys
from dicebook import classroom
classroom.check_answer("1/2", 0.5)
classroom.compare_patterns(classroom.sample_throws()).p_value
print({"numpy", "sympy", "openpyxl", "charset_normalizer"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#NAME?", "#WERT!", "#NV"])
def test_a_formula_s_error_is_no_comment(error):
    named = f"Name,Die 1,Die 2\nAnna,3,5\n{error},6,6\n# Ben was away"
    assert throws_from_text(named) == [(3, 5), (6, 6)]
    with pytest.raises(Refusal, match="Row 3, column A holds"):
        throws_from_text(f"Die 1,Die 2\n3,5\n{error},6\n1,2")
