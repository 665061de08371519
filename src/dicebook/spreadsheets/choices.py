"""What the reader can settle about a table, and how the reader is asked."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from dicebook.spreadsheets.cells import Row, column_name, found_in
from dicebook.support.arguments import whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, paragraph

MAX_COLUMNS = 200
MAX_ROW = 2**20

_NAMES = [column_name(index) for index in range(MAX_COLUMNS)]


@dataclass(frozen=True)
class Choices:
    columns: tuple[int, ...] | None = None
    """Those that hold the dice, a tally's counts or a homework's answers; counted from 0."""
    skip_rows: frozenset[int] = frozenset()
    keep_rows: frozenset[int] = frozenset()
    tally: bool | None = None


class Doubt(Refusal):
    """A `question` about a table. As an exception it also says which argument answers it."""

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


class BadCell(Refusal):
    """What is wrong with a cell, and what was `wanted` there."""

    def __init__(self, row: Row, column: int, wanted: str) -> None:
        super().__init__(paragraph(found_in(row, column), wanted))
        self.row = row.number


def read_choices(
    columns: object, skip_rows: object, keep_rows: object, tally: object = None
) -> Choices:
    """The choices for arguments like ``"C:G"`` and ``[4]``."""
    skipped, kept = _rows(skip_rows, "skip_rows"), _rows(keep_rows, "keep_rows")
    if skipped & kept:
        raise Refusal(_("Row {row} cannot be both skipped and kept.", row=str(min(skipped & kept))))
    return Choices(
        None if columns is None else _columns(columns),
        skipped,
        kept,
        None if tally is None else yes_or_no(tally, "tally"),
    )


def _columns(typed: object) -> tuple[int, ...]:
    text = unicodedata.normalize("NFKC", typed[:500]).upper() if isinstance(typed, str) else ""
    chosen: set[int] = set()
    for span in re.split(r"[,;、 ]+", re.sub(r" *[:–-] *", ":", text).strip(", ")):
        ends = span.split(":")
        if len(ends) > 2 or not set(ends) <= set(_NAMES):
            raise Refusal(
                _("Columns are letters like 'C:G' or 'B,D', not {value}.", value=quoted(typed))
            )
        places = [_NAMES.index(end) for end in ends]
        chosen.update(range(min(places), max(places) + 1))
    return tuple(sorted(chosen))


def _rows(rows: object, name: str) -> frozenset[int]:
    given = (
        islice(rows, MAX_ROW)
        if isinstance(rows, Iterable) and not isinstance(rows, str | bytes)
        else [rows]
    )
    return frozenset(whole_number(row, name, 1, MAX_ROW) for row in given)
