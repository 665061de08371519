"""From rows of cells to throws, in one pass. A cell that is wrong is named, never skipped."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from dicebook.classroom.data.cells import cleaned, column_name, faces, is_numeric
from dicebook.classroom.data.header import Cells, find_header
from dicebook.classroom.data.layout import Layout, find_layout
from dicebook.refusal import Refusal, quoted
from dicebook.throws import Throw
from dicebook.wording.sentences import _, ngettext, paragraph

MAX_THROWS = 1_000_000
MAX_COLUMNS = 100
FIRST_ROWS = 1000


def too_many() -> str:
    return _(
        "There are more than {limit} throws, which is the most that can be read.", limit=MAX_THROWS
    )


def throws_from_rows(rows: Iterable[Cells]) -> Iterator[Throw]:
    """Read a sheet. Its first 1,000 filled rows settle where the dice are."""
    filled = _filled(rows)
    head = list(islice(filled, FIRST_ROWS))
    header, start = find_header([cells for _, cells in head])
    # Sheets that were pasted one below the other repeat their header.
    layout = find_layout(header, [cells for _, cells in head[start:] if cells != header])
    body = (row for row in chain(head[start:], filled) if row[1] != header)
    throws = _throws(body, layout)
    yield from islice(throws, MAX_THROWS)
    if any(throws):
        raise Refusal(too_many())


def _filled(rows: Iterable[Cells]) -> Iterator[tuple[int, Cells]]:
    for number, cells in enumerate(rows, 1):
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(
                _(
                    "Row {row} has more than {limit} columns. Put one throw in each row.",
                    row=str(number),
                    limit=MAX_COLUMNS,
                )
            )
        if "".join(cells).strip():
            yield number, cells[:MAX_COLUMNS]


def _throws(rows: Iterable[tuple[int, Cells]], layout: Layout) -> Iterator[Throw]:
    left, right = layout.columns.start, layout.columns.stop
    spare = [i for i in range(MAX_COLUMNS + 1) if i not in {*layout.columns, *layout.labels}]
    dice_a_cell = layout.dice // len(layout.columns)
    shared: dict[Throw, Throw] = {}
    for number, cells in rows:
        parts = list(map(faces, cells[left:right]))
        if list(map(len, parts)).count(dice_a_cell) != right - left:
            raise Refusal(_complaint(number, cells, layout.columns, dice_a_cell))
        if len(cells) > spare[0]:
            _refuse_strays(number, cells, spare)
        throw = tuple(sorted(sum(parts, ())))
        yield shared.setdefault(throw, throw)


def _complaint(number: int, cells: Cells, columns: range, dice: int) -> str:
    padded = [*cells, *[""] * columns.stop]
    column = next(i for i in columns if len(faces(padded[i])) != dice)
    cell, letter = cleaned(padded[column]), column_name(column)
    if cell:
        found = _(
            "Row {row}, column {column} holds {value}.",
            row=str(number),
            column=letter,
            value=quoted(cell),
        )
    else:
        found = _("Row {row}, column {column} is empty.", row=str(number), column=letter)
    wanted = ngettext("Expected one face from 1 to 6.", "Expected {count} faces from 1 to 6.", dice)
    advice = None
    if len(columns) == 1 and sum(map(str.isdigit, cell)) > dice:
        advice = _("Put one throw in each row, with no row numbers; tallies are not read.")
    if len(columns) > 1 and cell.isdecimal() and column in (columns[0], columns[-1]):
        advice = _("If this column is not a die, head it 'Pupil' or 'Notes'.")
    return paragraph(found, wanted, advice)


def _refuse_strays(number: int, cells: Cells, spare: list[int]) -> None:
    for column in spare:
        if column >= len(cells):
            return
        if cells[column] and is_numeric(cells[column]):
            raise Refusal(
                _(
                    "Row {row}, column {column} holds {value}, where other rows have no die. "
                    "Every throw needs the same number of dice.",
                    row=str(number),
                    column=column_name(column),
                    value=quoted(cells[column]),
                )
            )
