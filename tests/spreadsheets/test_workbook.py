"""xlsx files. Those in libreoffice/ were saved by LibreOffice Calc 7.4, and have made-up pupils."""

import io
import warnings
import zipfile
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest

from dicebook import Refusal
from dicebook.classroom import WOLF, read_counts, read_throws, throws_from_bytes

SAVED = Path(__file__).with_name("libreoffice")
THROWS = [(3, 3, 3, 5, 5), (1, 2, 4, 6, 6)]
DICE = "Die 1,Die 2,Die 3,Die 4,Die 5"


def as_xlsx(*worksheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in worksheets:
        worksheet = book.create_sheet()
        for row in rows:
            worksheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def with_an_empty_chart_sheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([3, 5])
    book.create_chartsheet()
    book.save(file)
    return file.getvalue()


def as_strict(data):
    ordinary = b"schemas.openxmlformats.org/officeDocument/2006"
    return edited(data, ordinary, b"purl.oclc.org/ooxml/officeDocument")


def test_a_workbook_is_read_from_the_worksheet_with_dice():
    rows = [["Class 7b"], [], ["Name", *DICE.split(",")], ["A", 5, 3.0, "3", 5, 3]]
    data = as_xlsx([["Read me"]], [*rows, ["B", 6, 1, 2, 4, 6]])
    assert throws_from_bytes(data, "CLASS.XLSX") == THROWS


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (as_xlsx([[], [3, 3, 3], [1, True, 2]]), "a.xlsx", "Row 3, column B holds 'True'"),
        (as_xlsx([[33355]], [[12466]]), "a.xlsx", "one sheet"),
        (as_xlsx([[33355]])[:-50], "a.xlsx", "not a readable xlsx"),
        (as_xlsx(), "a.xlsx", "no throws"),
        (as_xlsx([[3, "=2+3"], [1, "=A2"]]), "a.xlsx", "Row 1, column B is a formula without"),
        (as_xlsx([[3, timedelta(5)], [1, timedelta(2)]]), "a.xlsx", "column B is formatted as a"),
        (with_an_empty_chart_sheet(), "a.xlsx", "empty chart sheet"),
        (as_strict(as_xlsx([[3, 5]])), "a.xlsx", "Strict Open XML"),
        (b"", "a.ods", "Save it as xlsx or CSV"),
    ],
    ids=["cell", "two sheets", "damaged", "empty", "formula", "duration", "chart", "strict", "ods"],
)
def test_bad_workbooks(data, name, words):
    with pytest.raises(ValueError, match=f"^{name}: .*{words}"):
        throws_from_bytes(data, name)


def test_openpyxl_s_warnings_stay_inside():
    data = edited(
        as_xlsx([[3, 5]]), b"</worksheet>", b'<extLst><ext uri="x"/></extLst></worksheet>'
    )
    with pytest.warns(UserWarning, match="extension"):
        openpyxl.load_workbook(io.BytesIO(data))
    with warnings.catch_warnings(action="error"):
        assert throws_from_bytes(data, "a.xlsx") == [(3, 5)]


@pytest.mark.parametrize("name", ["formulas.xlsx", "hidden.xlsx", "date-column.xlsx", "german.csv"])
def test_throws_that_libreoffice_saved(name):
    assert read_throws(SAVED / name) == [(1, 1, 3, 4, 5), (2, 3, 5, 5, 6)]


@pytest.mark.parametrize("name", ["tally.xlsx", "tally.csv"])
def test_a_tally_that_libreoffice_saved(name):
    assert tuple(read_counts(SAVED / name).values()) == WOLF["white"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("die-as-date.xlsx", "Row 2, column F is formatted as a date"),
        ("die-as-time.xlsx", "Row 2, column F is formatted as a date"),
        ("total-row.xlsx", "Row 4 says 'Summe'"),
    ],
)
def test_faults_that_libreoffice_saved(name, words):
    with pytest.raises(Refusal, match=words):
        read_throws(SAVED / name)
