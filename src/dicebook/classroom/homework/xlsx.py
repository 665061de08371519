"""Writes an xlsx file. In a CSV file, =1+1 would be run and 1/6 would turn into a date."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from dicebook.support.markup import storable

_WIDEST_COLUMN = 90


def write_xlsx(worksheets: Mapping[str, Iterable[Sequence[str | float]]]) -> bytes:
    """A worksheet for each title. The first of its rows is the header."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in worksheets.items():
        _add_worksheet(book, title, rows)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _add_worksheet(book: Workbook, title: str, rows: Iterable[Sequence[str | float]]) -> None:
    worksheet = book.create_sheet(title)
    widths: dict[int, int] = {}
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value == "":
                continue
            cell = worksheet.cell(row, column)
            if isinstance(value, str):
                cell.value = storable(value)
                # openpyxl takes "=…" for a formula. The prefix keeps it text when it is edited.
                cell.data_type, cell.quotePrefix = "s", True
            else:
                cell.value = value
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for heading in worksheet[1]:
        heading.font = Font(bold=True)
    for column, width in widths.items():
        worksheet.column_dimensions[get_column_letter(column)].width = min(
            width + 3, _WIDEST_COLUMN
        )
    worksheet.freeze_panes = "A2"
