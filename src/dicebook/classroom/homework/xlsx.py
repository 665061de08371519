"""Marks as an xlsx file. In a CSV file, =1+1 would be run and 1/6 would turn into a date."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from dicebook.support.markup import storable
from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.classroom.homework.marks import Marks

_WIDEST = 90


def workbook(marks: "Marks") -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    numbers = range(1, len(marks.titles) + 1)
    points = ((name, *_points(marks, name), marks.note(name)) for name in marks.names)
    settled = ((q.text, q.options[q.ruling]) for q in marks.asked if q.ruling is not None)
    answers = (
        (name, number, typed, problem.answer_text, verdict.message)
        for name, sheet in marks.sheets.items()
        for number, (problem, typed, verdict) in enumerate(sheet, 1)
    )
    tables: dict[str, list[Sequence[str | int]]] = {
        _("Marks"): [(_("Name"), _("Right"), _("To judge"), *numbers, _("Note")), *points],
        _("Queries"): [
            (_("Please look at these"), _("Your decision")),
            *zip(marks.queries),
            *settled,
        ],
        _("Problems"): [(_("Problem"), _("Topic"), _("Right"), _("Judged")), *marks.hardest()],
        _("Mistakes"): [(_("Problem"), _("Mistake"), _("Students")), *marks.mistakes()],
        _("Answers"): [(_("Name"), _("Problem"), _("Typed"), _("Answer"), _("Verdict")), *answers],
    }
    # A row that was left out must not be overlooked on the first sheet.
    if marks.queries:
        tables[_("Marks")] += [(), (_("See also the sheet of queries."),)]
    for title, rows in tables.items():
        _add(book, title, rows)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _points(marks: "Marks", name: str) -> list[str | int]:
    if name not in marks:
        return [""] * (2 + len(marks.titles))
    each: list[str | int] = ["?" if v.unclear else int(v.correct) for v in marks[name]]
    return [marks.score(name), marks.unclear(name), *each]


def _add(book: Workbook, title: str, rows: Iterable[Sequence[str | int]]) -> None:
    sheet = book.create_sheet(title)
    widths: dict[int, int] = {}
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value == "":
                continue
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                cell.value = storable(value)
                # openpyxl takes "=…" for a formula. The prefix keeps it text when it is edited.
                cell.data_type, cell.quotePrefix = "s", True
            else:
                cell.value = value
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, _WIDEST)
    sheet.freeze_panes = "A2"
