"""The rows of an Excel workbook. Hidden rows and columns are read like the others."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import cache, partial
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.worksheet.formula import ArrayFormula

from dicebook.spreadsheets.cells import DateCell, DecimalCell, FormulaCell, faces, is_numeric
from dicebook.spreadsheets.choices import MAX_ROW
from dicebook.spreadsheets.spreadsheet import FIRST_ROWS
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _, translate

MAX_UNPACKED_BYTES = 500_000_000
_STRICT = b"purl.oclc.org/ooxml"
_ROWS_AT_A_TIME = 50
# SyntaxError is the base of the XML parsers' errors.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    SyntaxError,
    TypeError,
    ValueError,
)
_ALL_HOLD_NUMBERS = N_("The sheets {names} all hold numbers. Paste the cells of the right one.")
_ALL_HOLD_DICE = N_(
    "The sheets {names} all seem to hold dice. Put the throws on one sheet of their own, or paste "
    "them."
)


def workbook_rows(data: bytes, of_dice: bool) -> Iterator[list[str]]:
    """The rows of the one visible worksheet that holds numbers; formulas give their saved values.

    Of several in a workbook `of_dice`, it is the one that holds dice.
    """
    rows = _chosen_rows(data, of_dice)
    while True:
        try:
            # openpyxl warns about styles and extensions, which are not read.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                some = list(islice(rows, _ROWS_AT_A_TIME))
        except Refusal:
            raise
        except _DAMAGE as error:
            raise Refusal(
                _("This is not a readable xlsx file. Save it again as xlsx or CSV.")
            ) from error
        if not some:
            return
        yield from some


def _chosen_rows(data: bytes, of_dice: bool) -> Iterator[list[str]]:
    book = _open(data)
    # A second copy holds the formulas' values, and most workbooks never need it.
    values = cache(
        partial(openpyxl.load_workbook, io.BytesIO(data), read_only=True, data_only=True)
    )
    visible = (worksheet for worksheet in book.worksheets if worksheet.sheet_state == "visible")
    worksheets = [worksheet for worksheet in visible if _holds(is_numeric, worksheet, values)]
    if len(worksheets) > 1 and of_dice:
        worksheets = [one for one in worksheets if _holds(faces, one, values)] or worksheets
    if len(worksheets) > 1:
        titles = quoted([worksheet.title for worksheet in worksheets])
        raise Refusal(translate(_ALL_HOLD_DICE if of_dice else _ALL_HOLD_NUMBERS, names=titles))
    for worksheet in worksheets:
        yield from _rows(worksheet, values)


def _holds(wanted: Callable[[str], object], worksheet: Any, values: Any) -> bool:  # noqa: ANN401
    return any(wanted(cell) for row in islice(_rows(worksheet, values), FIRST_ROWS) for cell in row)


def _open(data: bytes) -> openpyxl.Workbook:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(_("It unpacks to more than {limit} bytes.", limit=MAX_UNPACKED_BYTES))
        if _STRICT in archive.read("_rels/.rels"):
            raise Refusal(
                _(
                    "This is a Strict Open XML file, which is not read. Save it as an ordinary "
                    "xlsx file, or as CSV."
                )
            )
        has_chart_sheet = any("chartsheets/" in name for name in archive.namelist())
    try:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    except AttributeError:
        if not has_chart_sheet:
            raise
        raise Refusal(
            _("It has an empty chart sheet, which cannot be read. Delete that sheet.")
        ) from None


def _rows(worksheet: Any, values: Any) -> Iterator[list[str]]:  # noqa: ANN401
    # Some programs save a wrong size, which would cut rows off.
    worksheet.reset_dimensions()
    saved: Iterator[tuple[int, Any]] | None = None
    for number, row in enumerate(islice(worksheet.iter_rows(values_only=True), MAX_ROW)):
        if not any(map(_is_formula, row)):
            yield list(map(_text, row))
            continue
        if saved is None:
            twin = values()[worksheet.title]
            twin.reset_dimensions()
            saved = enumerate(twin.iter_rows())
        results = next(cells for index, cells in saved if index == number)
        yield [
            # A formula whose result is empty text is marked as text.
            FormulaCell("=…")
            if _is_formula(given) and cell.value is None and cell.data_type == "n"
            else _text(cell.value)
            for given, cell in zip(row, results, strict=True)
        ]


def _is_formula(value: object) -> bool:
    return isinstance(value, ArrayFormula) or (isinstance(value, str) and value.startswith("="))


def _text(value: object) -> str:
    if isinstance(value, date):
        return DateCell(value.isoformat()[:10])
    if isinstance(value, timedelta):
        return DateCell((MAC_EPOCH + value).isoformat()[:10])
    if isinstance(value, float):
        return DecimalCell(value)
    return "" if value is None else str(value)
