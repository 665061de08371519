"""From rows of cells to throws or counts. A cell that is wrong is named, never skipped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from dicebook.spreadsheets.cells import Cells, Row, clean_cell, column_name, is_numeric, rolls
from dicebook.spreadsheets.choices import BadCell, Choices, ColumnDoubt, Doubt, RowDoubt
from dicebook.spreadsheets.dice_columns import columns_of, find_layout
from dicebook.spreadsheets.headings import names_summary
from dicebook.spreadsheets.spreadsheet import FIRST_ROWS, Spreadsheet
from dicebook.spreadsheets.tally import Kind, Tally, find_tally, is_summary
from dicebook.spreadsheets.tally_lines import lines_across, sum_of_the_others, total_doubt
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import FACES, MAX_DICE, Throw
from dicebook.wording.sentences import _, all_of, ngettext

MAX_THROWS = 1_000_000


def too_many_throws() -> str:
    return _(
        "There are more than {limit} throws, which is the most that can be read.", limit=MAX_THROWS
    )


class DiceSpreadsheet(Spreadsheet):
    """Throws, or a `tally`. It can be read once."""

    def __init__(self, rows: Iterable[Cells], choices: Choices, wants_counts: bool = False) -> None:
        super().__init__(rows, choices)
        self.tally = None if choices.tally is False else self._find_tally(wants_counts)
        if self.tally:
            self.body, self.columns = list(self.tally.rows), self.tally.columns
        else:
            self._find_dice()
        self.doubt = self._question_remarks() or self.doubt

    def counts(self) -> dict[Kind, int]:
        """The counts of a tally, or else of the faces in the throws."""
        if self.tally is None:
            found = Counter(chain.from_iterable(self.throws()))
            return {face: found[face] for face in FACES}
        if self.doubt:
            raise self.doubt
        if any(self.rest()):
            raise Refusal(_("A tally has at most {limit} rows.", limit=FIRST_ROWS))
        return self.tally.counts()

    def throws(self) -> Iterator[Throw]:
        """The throws, if it is no tally, one by one. A single roll is a throw of one die."""
        if self.doubt:
            raise self.doubt
        throws = self._throws(chain(self.body, self.rest()))
        yield from islice(throws, MAX_THROWS)
        if any(throws):
            raise Refusal(too_many_throws())

    @property
    def holds_single_rolls(self) -> bool:
        """Whether a row has more dice than any throw, in one cell or in a column each."""
        if self.tally:
            return False
        return sum(self._sizes) > MAX_DICE and (
            max(self._sizes) == 1 or min(self._sizes) > MAX_DICE
        )

    def _find_tally(self, wants_counts: bool) -> Tally | None:
        said = self.choices.tally
        tally = find_tally(self.header, self.body)
        if self.doubt and not tally and find_tally(self.body[0], self.body[1:]):
            self._take_first_row_as_header()
            tally = find_tally(self.header, self.body)
        if tally is None and said:
            raise Refusal(
                _(
                    "Found no tally. Put the faces 1 to 6 in one column, and their counts in the "
                    "next."
                )
            )
        if tally is None or (tally.just_six_faces and not (said or wants_counts)):
            return None
        tally, self.doubt = tally.narrow(self.header, self.choices)
        if not tally.certain and said is None:
            self.doubt = Doubt(
                _("Are these numbers throws, or counts of the faces 1 to 6?"),
                _(
                    "For throws, name their columns in {throws}. For counts, use {counts}.",
                    throws="read_throws",
                    counts="read_counts(…, tally=True)",
                ),
            )
        return tally

    def _find_dice(self) -> None:
        chosen = self.choices.columns
        if not any(is_numeric(cell) for row in self.body for cell in row.cells):
            raise Refusal(_("Found no throws. Put one throw in each row, like 3, 3, 3, 5, 5."))
        body = self.body[bool(self.doubt) :]
        plain = [row.cells for row in body if not is_summary(row)] or [row.cells for row in body]
        columns = columns_of([f"#{h}" if is_numeric(h) else h for h in self.header.cells], plain)
        sizes = {column.position: column.dice for column in columns}
        # A number in one of these columns is a die too many.
        self._watched: list[int] = []
        doubtful: list[int] = []
        if chosen is None:
            layout = find_layout(columns, len(plain))
            dice, doubtful, unused = ([column.position for column in part] for part in layout)
            self._watched = [*unused, *range(len(columns), self.max_columns)]
            chosen, sizes = tuple(dice), sizes if len(dice) == 1 else {}
        self.columns, self._sizes = chosen, [sizes.get(position) or 1 for position in chosen]
        if doubtful or not chosen:
            self.doubt = self.doubt or ColumnDoubt(_about_columns(doubtful), chosen)

    def _throws(self, rows: Iterable[Row]) -> Iterator[Throw]:
        columns, sizes, kept = self.columns, self._sizes, self.choices.keep_rows
        side_by_side = len(set(sizes)) == 1 and sizes[0] > 1
        singly = self.holds_single_rolls
        if not (side_by_side or singly) and sum(sizes) > MAX_DICE:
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
        first_watched = min(self._watched, default=self.max_columns)
        shared: dict[Throw, Throw] = {}
        # Whoever has kept one row of Kai Sum has kept them all.
        names = {cell for row in self.body if row.number in kept for cell in row.cells}
        for row in rows:
            number, cells = row
            word = None if number in kept else next(filter(names_summary, cells), None)
            if word and word not in names:
                question = _(
                    "Row {row} says {word}. Is it a summary, or a throw?",
                    row=str(number),
                    word=quoted(clean_cell(word)),
                )
                raise RowDoubt(question, number)
            parts = [rolls(cells[i]) for i in columns] if len(cells) > columns[-1] else []
            if list(map(len, parts)) != sizes:
                raise self._complaint(row)
            if len(cells) > first_watched:
                self._refuse_strays(row)
            if singly:
                parts = [(face,) for part in parts for face in part]
            for throw in parts if side_by_side or singly else (tuple(sorted(sum(parts, ()))),):
                yield shared.setdefault(throw, throw)

    def _complaint(self, row: Row) -> Refusal:
        total = sum_of_the_others(lines_across(self.body, self.columns))
        if total and total.key == row.number not in self.choices.keep_rows:
            return total_doubt(row.number)
        column, dice = next(
            (i, n)
            for i, n in zip(self.columns, self._sizes, strict=True)
            if len(rolls(row.cell(i))) != n
        )
        wanted = ngettext(
            "Expected one face from 1 to 6.", "Expected {count} faces from 1 to 6.", dice
        )
        return BadCell(row, column, wanted)

    def _refuse_strays(self, row: Row) -> None:
        for column in self._watched:
            if column >= len(row.cells):
                return
            if is_numeric(row.cells[column]):
                rule = _("Other rows have no die there, and every throw needs the same number.")
                raise BadCell(row, column, rule)


def _about_columns(doubtful: list[int]) -> str:
    if not doubtful:
        return _("No column is clearly one of dice. Which ones are?")
    return ngettext(
        "Column {columns} could hold dice or something else.",
        "Columns {columns} could hold dice or something else.",
        len(doubtful),
        columns=all_of(map(column_name, doubtful)),
    )
