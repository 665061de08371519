"""From rows of cells to throws or counts. A cell that is wrong is named, never skipped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from dicebook.classroom.data.cells import (
    Cells,
    Row,
    cleaned,
    column_name,
    count_in,
    faces,
    found_in,
    is_comment,
    is_numeric,
)
from dicebook.classroom.data.choices import MAX_COLUMNS, Choices, ColumnDoubt, Doubt, RowDoubt
from dicebook.classroom.data.header import find_header, no_throws
from dicebook.classroom.data.headings import names_summary
from dicebook.classroom.data.layout import columns_of, find_layout
from dicebook.classroom.data.tally import Kind, Tally, find_tally, is_summary
from dicebook.refusal import Refusal, quoted
from dicebook.throws import FACES, MAX_DICE, Throw
from dicebook.wording.sentences import _, all_of, ngettext, paragraph

MAX_THROWS = 1_000_000
FIRST_ROWS = 1000


def too_many() -> str:
    return _(
        "There are more than {limit} throws, which is the most that can be read.", limit=MAX_THROWS
    )


class Sheet:
    """A sheet as its first 1,000 filled rows show it. It can be read once."""

    columns: tuple[int, ...] = ()
    """Those that are read, or the best guess while there is a doubt."""

    def __init__(self, rows: Iterable[Cells], choices: Choices, wants_counts: bool = False) -> None:
        self._choices, self._rest = choices, _filled(rows)
        self.head = list(islice(self._rest, FIRST_ROWS))
        listed = [row for row in self.head if row.number not in choices.skip_rows]
        self._doubt: Doubt | None = None
        self.tally = self._tally([row for row in listed if not is_comment(row.cells)], wants_counts)
        self._body = list(self.tally.rows) if self.tally else self._find_dice(listed)

    @property
    def skipped(self) -> list[Row]:
        """Those of the first rows that are not read."""
        read = {row.number for row in self._body}
        return [row for row in self.head if row.number not in read]

    def counts(self) -> dict[Kind, int]:
        """The counts of a tally, or else of the faces in the throws."""
        if self.tally is None:
            found = Counter(chain.from_iterable(self.throws()))
            return {face: found[face] for face in FACES}
        if self._doubt:
            raise self._doubt
        if any(self._rest):
            raise Refusal(_("A tally has at most {limit} rows.", limit=FIRST_ROWS))
        return self.tally.counts()

    def throws(self) -> Iterator[Throw]:
        """The throws of a sheet that is no tally, one by one."""
        if self._doubt:
            raise self._doubt
        throws = self._throws(chain(self._body, filter(self._is_read, self._rest)))
        yield from islice(throws, MAX_THROWS)
        if any(throws):
            raise Refusal(too_many())

    def _tally(self, rows: list[Row], wants_counts: bool) -> Tally | None:
        choices = self._choices
        tally = None if choices.tally is False else find_tally(rows)
        if tally is None and choices.tally:
            raise Refusal(
                _(
                    "Found no tally. Put the faces 1 to 6 in one column, and their counts in the "
                    "next."
                )
            )
        if tally is None:
            return None
        if tally.just_six_faces and not (choices.tally or wants_counts):
            return None
        self.columns = tally.columns if choices.columns is None else choices.columns
        if not tally.certain and choices.tally is None:
            self._doubt = Doubt(
                _("Are these numbers throws, or counts of the faces 1 to 6?"),
                _(
                    "For throws, name their columns in {throws}. For counts, use {counts}.",
                    throws="read_throws",
                    counts="read_counts(…, tally=True)",
                ),
            )
        elif choices.columns is None and tally.doubt:
            self._doubt = tally.doubt
        elif not self.columns:
            self._doubt = ColumnDoubt(_("Which columns hold the counts?"), ())
        elif not tally.down:
            self._doubt = self._sum_row(tally.rows)
        return tally._replace(columns=self.columns)

    def _find_dice(self, rows: list[Row]) -> list[Row]:
        header = find_header([row.cells for row in rows])
        self._heading_row = rows[header.start - 1].cells if header.headings else None
        body = list(filter(self._is_read, rows[header.start :]))
        if not body:
            raise no_throws()
        plain = [row.cells for row in body if not is_summary(row)] or [row.cells for row in body]
        columns = columns_of(header.headings, plain)
        if self._choices.columns is None:
            layout = find_layout(columns, len(plain))
            self.columns = tuple(column.position for column in layout.dice)
            self._watched = [c.position for c in layout.unused] + [
                *range(len(columns), MAX_COLUMNS)
            ]
            doubtful = [column.position for column in layout.doubtful]
        else:
            self.columns, self._watched, doubtful = self._choices.columns, [], []
        sizes = {column.position: column.dice for column in columns}
        self._sizes = [sizes.get(position) or 1 for position in self.columns]
        if self._choices.columns is None and len(self.columns) > 1:
            self._sizes = [1] * len(self.columns)
        if header.doubtful and body[0].number not in self._choices.keep_rows:
            question = _(
                "Row {row} counts up from 1. Is it a header, or a throw?", row=str(body[0].number)
            )
            self._doubt = RowDoubt(question, body[0].number)
        elif doubtful or not self.columns:
            self._doubt = ColumnDoubt(_about_columns(doubtful), self.columns)
        return body

    def _sum_row(self, rows: Sequence[Row]) -> RowDoubt | None:
        """The question about a last row that adds up the others, but does not say so."""
        counts = [[count_in(row.cell(column)) or 0 for row in rows] for column in self.columns]
        last = rows[-1].number
        if (
            len(rows) < 3
            or last in self._choices.keep_rows
            or any(c[-1] != sum(c[:-1]) for c in counts)
        ):
            return None
        return RowDoubt(
            _("Row {row} is the sum of the rows above it. Is it a total?", row=str(last)), last
        )

    def _is_read(self, row: Row) -> bool:
        # Sheets that were pasted one below the other repeat their header.
        skipped = row.number in self._choices.skip_rows or row.cells == self._heading_row
        return not skipped and not is_comment(row.cells)

    def _throws(self, rows: Iterable[Row]) -> Iterator[Throw]:
        columns, sizes, kept = self.columns, self._sizes, self._choices.keep_rows
        side_by_side = len(set(sizes)) == 1 and sizes[0] > 1
        if not side_by_side and sum(sizes) > MAX_DICE:
            raise Refusal(
                _(
                    "A throw holds at most {limit} dice, but columns {first} to {last} hold "
                    "{number}. Put one throw in each row.",
                    limit=MAX_DICE,
                    first=column_name(columns[0]),
                    last=column_name(columns[-1]),
                    number=sum(sizes),
                )
            )
        first_watched = min(self._watched, default=MAX_COLUMNS)
        shared: dict[Throw, Throw] = {}
        for row in rows:
            number, cells = row
            if is_summary(row) and number not in kept:
                word = quoted(cleaned(next(filter(names_summary, cells))))
                raise RowDoubt(
                    _(
                        "Row {row} says {word}. Is it a summary, or a throw?",
                        row=str(number),
                        word=word,
                    ),
                    number,
                )
            parts = [faces(cells[i]) for i in columns] if len(cells) > columns[-1] else []
            if list(map(len, parts)) != sizes:
                raise self._complaint(row)
            if len(cells) > first_watched:
                self._refuse_strays(row)
            for throw in parts if side_by_side else (tuple(sorted(sum(parts, ()))),):
                yield shared.setdefault(throw, throw)

    def _complaint(self, row: Row) -> Refusal:
        doubt = self._sum_row(self._body)
        if doubt and doubt.row == row.number:
            return doubt
        column, dice = next(
            (i, n)
            for i, n in zip(self.columns, self._sizes, strict=True)
            if len(faces(row.cell(i))) != n
        )
        wanted = ngettext(
            "Expected one face from 1 to 6.", "Expected {count} faces from 1 to 6.", dice
        )
        return Refusal(paragraph(found_in(row, column), wanted))

    def _refuse_strays(self, row: Row) -> None:
        for column in self._watched:
            if column >= len(row.cells):
                return
            if is_numeric(row.cells[column]):
                rule = _("Other rows have no die there, and every throw needs the same number.")
                raise Refusal(paragraph(found_in(row, column), rule))


def _about_columns(doubtful: list[int]) -> str:
    if not doubtful:
        return _("No column is clearly one of dice. Which ones are?")
    return ngettext(
        "Column {columns} could hold dice or something else.",
        "Columns {columns} could hold dice or something else.",
        len(doubtful),
        columns=all_of(map(column_name, doubtful)),
    )


def _filled(rows: Iterable[Cells]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        if len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(
                _(
                    "Row {row} has more than {limit} columns. Put one throw in each row.",
                    row=str(number),
                    limit=MAX_COLUMNS,
                )
            )
        if "".join(cells).strip():
            yield Row(number, cells[:MAX_COLUMNS])
