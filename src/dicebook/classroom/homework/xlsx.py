"""The marks as an xlsx file. In a CSV file, =1+1 would be run and 1/6 would turn into a date."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from dicebook.support.markup import storable
from dicebook.wording.sentences import _

if TYPE_CHECKING:
    from dicebook.classroom.homework.marks import MarkedPart, Marks

_WIDEST_COLUMN = 90

Cell: TypeAlias = str | float
Rows: TypeAlias = Iterable[Sequence[Cell]]
"""The first is the header."""


def marks_xlsx(marks: "Marks") -> bytes:
    settled = ((q.text, q.options[q.ruling]) for q in marks.asked if q.ruling is not None)
    queries = [(_("Please look at these"), _("Your decision")), *zip(marks.queries), *settled]
    worksheets: dict[str, Rows] = {
        _("Marks"): _students(marks),
        _("Queries"): queries,
        _("Problems"): [(_("Problem"), _("Topic"), _("Right"), _("Judged")), *marks.hardest()],
        _("Mistakes"): [(_("Problem"), _("Mistake"), _("Students")), *marks.mistakes()],
        _("Answers"): _answers(marks),
    }
    if marks.boundaries:
        least = ((grade, float(points)) for grade, points in marks.boundaries)
        worksheets[_("Grades")] = [(_("Grade"), _("Least points")), *least]
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in worksheets.items():
        _add_worksheet(book, title, rows)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _students(marks: "Marks") -> Iterator[Sequence[Cell]]:
    totals: dict[str, dict[str, Cell]] = {}
    if marks.groups is not None:
        totals[_("Group")] = dict(marks.groups)
    if marks.counts_points:
        heading = _("Points out of {due}", due=marks.most_points)
        totals[heading] = {name: float(marks.points(name)) for name in marks}
    if marks.boundaries:
        totals[_("Grade")] = {name: marks.grade(name) or "" for name in marks}
    totals[_("Right")] = {name: marks.score(name) for name in marks}
    totals[_("To judge")] = {name: marks.unclear(name) for name in marks}
    yield _("Name"), *totals, *(_label(column.label) for column in marks.columns), _("Note")
    for name in marks.names:
        each = map(_points, marks.parts[name]) if name in marks else [""] * len(marks.columns)
        yield name, *(total.get(name, "") for total in totals.values()), *each, marks.note(name)
    # A row that was left out must not be overlooked on the first worksheet.
    yield from [(), (_("See also the sheet of queries."),)] if marks.queries else []


def _answers(marks: "Marks") -> Iterator[Sequence[Cell]]:
    more = [_("Points"), _("Out of")] * marks.counts_points
    yield _("Name"), _("Problem"), _("Typed"), _("Answer"), _("Verdict"), *more
    for name, parts in marks.parts.items():
        for place, (column, one) in enumerate(zip(marks.columns, parts, strict=True)):
            answer = one.typed, marks.answer_text(name, place), one.outcome.message
            yield name, _label(column.label), *answer, *[_points(one), column.points][: len(more)]


def _label(label: str) -> Cell:
    return int(label) if label.isdecimal() else label


def _points(one: "MarkedPart") -> Cell:
    return "?" if one.points is None else float(one.points)


def _add_worksheet(book: Workbook, title: str, rows: Rows) -> None:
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
