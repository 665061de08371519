"""What the reader can settle about a spreadsheet, and how the reader is asked."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from dicebook.spreadsheets.cells import DateCell, FormulaCell, Row, clean_cell, column_name
from dicebook.support.arguments import whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _, paragraph, translate

MAX_COLUMNS = 200
MAX_ROW = 2**20

_COLUMN_NAMES = [column_name(index) for index in range(MAX_COLUMNS)]


@dataclass(frozen=True)
class Choices:
    columns: tuple[int, ...] | None = None
    """Those that hold the dice, a tally's counts or a homework's answers; counted from 0."""
    skip_rows: frozenset[int] = frozenset()
    keep_rows: frozenset[int] = frozenset()
    tally: bool | None = None


class Doubt(Refusal):
    """A `question` about a spreadsheet. As an exception it also says which argument answers it."""

    def __init__(self, question: str, advice: str = "") -> None:
        super().__init__(paragraph(question, advice))
        self.question = question


class ColumnDoubt(Doubt):
    def __init__(self, question: str, guess: Iterable[int]) -> None:
        example = ",".join(map(column_name, guess)) or "B:F"
        argument = f'columns="{example}"'
        advice = _("Name the columns to read, as in {argument}.", argument=argument)
        super().__init__(question, advice)


class RowDoubt(Doubt):
    def __init__(self, question: str, row: int) -> None:
        skip, keep = f"skip_rows=[{row}]", f"keep_rows=[{row}]"
        super().__init__(
            question, _("Give {skip} to leave it out, or {keep}.", skip=skip, keep=keep)
        )
        self.row = row


class MeaningDoubt(Doubt):
    """The numbers have one of these `meanings`."""

    def __init__(self, question: str, meanings: Iterable[str]) -> None:
        super().__init__(question)
        self.meanings = tuple(meanings)


class BadCell(Refusal):
    """What is wrong with a cell, and what was `wanted` there."""

    def __init__(self, row: Row, column: int, wanted: str) -> None:
        cell = row.cell(column)
        if isinstance(cell, FormulaCell):
            fault = N_(
                "Row {row}, column {column} is a formula without a saved value. Open the file in a "
                "spreadsheet program, and save it again."
            )
        elif isinstance(cell, DateCell):
            fault = N_(
                "Row {row}, column {column} is formatted as a date or a time. Format it as a "
                "number."
            )
        elif clean_cell(cell):
            fault = N_("Row {row}, column {column} holds {value}.")
        else:
            fault = N_("Row {row}, column {column} is empty.")
        where = {"row": str(row.number), "column": column_name(column)}
        super().__init__(paragraph(translate(fault, **where, value=quoted(cell.strip())), wanted))
        self.row = row.number


def read_choices(
    columns: object, skip_rows: object, keep_rows: object, tally: object = None
) -> Choices:
    """The choices for arguments like ``"C:G"`` and ``[4]``."""
    skipped, kept = _rows(skip_rows, "skip_rows"), _rows(keep_rows, "keep_rows")
    if skipped & kept:
        raise Refusal(_("Row {row} cannot be both skipped and kept.", row=str(min(skipped & kept))))
    chosen = None if columns is None else _columns(columns)
    return Choices(chosen, skipped, kept, None if tally is None else yes_or_no(tally, "tally"))


def _columns(typed: object) -> tuple[int, ...]:
    text = unicodedata.normalize("NFKC", typed[:500]).upper() if isinstance(typed, str) else ""
    chosen: set[int] = set()
    for span in re.split(r"[,;、 ]+", re.sub(r" *[:–-] *", ":", text).strip(", ")):
        ends = span.split(":")
        if len(ends) > 2 or not set(ends) <= set(_COLUMN_NAMES):
            raise Refusal(
                _("Columns are letters like 'C:G' or 'B,D', not {value}.", value=quoted(typed))
            )
        places = [_COLUMN_NAMES.index(end) for end in ends]
        chosen.update(range(min(places), max(places) + 1))
    return tuple(sorted(chosen))


def _rows(rows: object, name: str) -> frozenset[int]:
    given = rows if isinstance(rows, Iterable) and not isinstance(rows, str | bytes) else [rows]
    return frozenset(whole_number(row, name, 1, MAX_ROW) for row in islice(given, MAX_ROW))
