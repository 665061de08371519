"""Which of a spreadsheet's rows are titles and remarks, its header, and its body."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, filterfalse, islice, takewhile, zip_longest
from statistics import median_low
from types import MappingProxyType

from dicebook.spreadsheets import headings
from dicebook.spreadsheets.cells import Cells, Row, clean_cell, faces, is_comment, is_numeric
from dicebook.spreadsheets.choices import Choices, Doubt, RowDoubt
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import N_, _, translate

FIRST_ROWS = 1000
_TOP_ROWS = 20


class Spreadsheet:
    """What its first 1,000 filled rows show. A subclass finds what the columns hold."""

    max_columns = 100
    header = Row(0, ())
    columns: tuple[int, ...] = ()
    """Those that are read, or the best guess while there is a `doubt`."""
    roles: Mapping[int, str] = MappingProxyType({})
    """What a column is taken for, where they are not all alike."""
    doubt: Doubt | None = None
    counts_up = N_("Row {row} counts up from 1. Is it a header, or a throw?")
    only_words = N_("Row {row} holds only words. Is it a header, or a throw?")

    def __init__(self, rows: Iterable[Cells], choices: Choices) -> None:
        self.choices, self._rest = choices, self._filled_rows(rows)
        self.head = list(islice(self._rest, FIRST_ROWS))
        top = [row for row in self.head if row.number not in choices.skip_rows][: 2 * _TOP_ROWS]
        data = {row.number: _shape(row) for row in top if not is_comment(row.cells)}
        self._shapes, self._repeated = set(data.values()), Row(0, ())
        # A title may hold one number, as "Year, 2026" does.
        most = min(2, max(map(len, self._shapes), default=0))
        width = median_low([r.width for r in top if len(data.get(r.number, ())) >= most] or [1])
        listed = [row for row in top if self._is_read(row) or _is_remarked_header(row, width)]
        first = self._first_row(listed, width)
        self.body = [row for row in self.head if row.number >= first and self._is_read(row)]
        self._question_first_row()

    def rest(self) -> Iterator[Row]:
        """The body's rows after the `head`. They can be read once."""
        return filter(self._is_read, self._rest)

    def _filled_rows(self, rows: Iterable[Cells]) -> Iterator[Row]:
        limit = self.max_columns
        for number, cells in enumerate(rows, 1):
            if len(cells) > limit and "".join(cells[limit:]).strip():
                raise Refusal(
                    _("Row {row} has more than {limit} columns.", row=str(number), limit=limit)
                )
            if "".join(cells).strip():
                yield Row(number, cells[:limit])

    def _is_read(self, row: Row) -> bool:
        if row.number in self.choices.keep_rows:
            return True
        # Lists that were pasted one below the other repeat their header.
        if row.number in self.choices.skip_rows or row.cells == self._repeated.cells:
            return False
        if not is_comment(row.cells) or self._is_surely_data(row):
            return True
        return min(shape := _shape(row), default=0) > 0 and (_is_tag(row) or shape in self._shapes)

    def _question_remarks(self) -> RowDoubt | None:
        """The question about a row that starts like a remark, and goes on like the others."""
        remarks = (row for row in self.body if is_comment(row.cells) and not _is_tag(row))
        for row in filterfalse(self._is_surely_data, remarks):
            question = _("Row {row} starts like a remark. Is it to be read?", row=str(row.number))
            return RowDoubt(question, row.number)
        return None

    def _is_surely_data(self, row: Row) -> bool:
        return row.number in self.choices.keep_rows

    def _first_row(self, rows: Sequence[Row], width: int) -> int:
        """The number of the first row below the titles, and below a header that its words show."""
        under_numbers, best = False, 0
        for row, below in zip_longest(rows, rows[1:], fillvalue=Row(0, ())):
            numbers, is_wide, has_dice = (
                _shape(row),
                row.width >= width,
                any(map(faces, row.cells)),
            )
            if self._is_surely_data(row):
                break
            if numbers and self._heads_despite_numbers(row, below):
                self._take_header(row)
                break
            if numbers[1:] or (numbers and (self.header.cells or (is_wide and has_dice))):
                break
            known = _known_headings(row, below)
            least = max(best, 2 if under_numbers and width > 1 else 1)
            if numbers:
                under_numbers = True
            elif known >= least and (is_wide or headings.has_dice_headings(row.cells)):
                self._take_header(row)
                best = known
        if self.header.cells:
            return self.header.number + 1
        rest = dropwhile(lambda r: r.width < width and not _shape(r), rows)
        titles = list(takewhile(_is_worded, rows)) if width == 1 else []
        # In a single column a title is as wide as the header, which is the last of them.
        sure = filter(self._is_surely_data, rows)
        return min((r.number for r in (*(titles[-1:] or islice(rest, 1)), *sure)), default=0)

    def _heads_despite_numbers(self, row: Row, below: Row) -> bool:
        """Whether it counts up, and a 0, a heading or a gap above a name tells it from a throw."""
        pairs = list(
            zip_longest(map(clean_cell, row.cells), map(clean_cell, below.cells), fillvalue="")
        )
        words = [cell for cell, under in pairs if cell != under]
        has_corner = not pairs[0][0] and bool(pairs[0][1])
        is_told = has_corner or "0" in words or any(map(headings.is_known, words))
        return is_told and _counts_up(row) and not self._has_dice_headings

    @property
    def _has_dice_headings(self) -> bool:
        return headings.has_dice_headings(self.header.cells)

    def _question_first_row(self) -> None:
        if len(self.body) < 2 or self._is_surely_data(self.body[0]):
            return
        first, below = self.body[:2]
        number, pairs = str(first.number), zip(first.cells, below.cells, strict=False)
        if _counts_up(first) and first.cells != below.cells and not self._has_dice_headings:
            question = translate(self.counts_up, row=number)
            self.doubt = RowDoubt(question, first.number)
        elif not self.header.cells and _is_worded(first):
            question = translate(self.only_words, row=number)
            self.doubt = RowDoubt(question, first.number)
            # Only a word above a column of names may be a name itself.
            if not any(a.strip() and b.strip() and not is_numeric(b) for a, b in pairs):
                self._take_first_row_as_header()

    def _take_header(self, row: Row) -> None:
        """The gaps in a row of numbers are filled from a header just above it."""
        above = self.header.cells if _shape(row) else ()
        cells = [own or upper for own, upper in zip_longest(row.cells, above, fillvalue="")]
        self.header, self._repeated = Row(row.number, cells), row

    def _take_first_row_as_header(self) -> None:
        self._take_header(self.body[0])
        self.body, self.doubt = list(filter(self._is_read, self.body[1:])), None


def _shape(row: Row) -> tuple[int, ...]:
    """The columns in which it has numbers."""
    return tuple(column for column, cell in enumerate(row.cells) if is_numeric(cell))


def _is_tag(row: Row) -> bool:
    """Whether a row that starts with # is like "#Ben, 3, 5"."""
    return " " not in row.cells[0].strip()


def _known_headings(row: Row, below: Row) -> int:
    """Above a name, one known word among others is no reason: "Kai Sum" is a name too."""
    has_dice_headings = headings.has_dice_headings(row.cells)
    return sum(
        bool(headings.names_pupils(cell) or (has_dice_headings and headings.dice_group(cell)))
        or (headings.is_known(cell) and (" " not in cell.strip() or is_numeric(below.cell(i))))
        for i, cell in enumerate(row.cells)
    )


def _counts_up(row: Row) -> bool:
    found = [clean_cell(row.cells[column]).rstrip(".") for column in _shape(row)]
    runs = ([str(n) for n in range(low, low + len(found))] for low in (0, 1))
    return len(found) > 1 and found in runs


def _is_worded(row: Row) -> bool:
    """False for numbers, and for a die that is mistyped or spelt out: "Anna, x", "Anna, drei"."""
    cells = list(filter(None, map(clean_cell, row.cells)))
    lone = [len(cell) == 1 and cell.isascii() for cell in cells]
    spelt = sum(bool(headings.kind_named(cell)) for cell in cells)
    return not (_shape(row) or (lone[-1:] == [True] and sum(lone) == 1) or 0 < spelt < 3)


def _is_remarked_header(row: Row, width: int) -> bool:
    """Programs write their header as a remark: "# Die 1, Die 2"."""
    said = (headings.is_known(cell) or headings.dice_group(cell) for cell in row.cells[:width])
    return row.width == width and headings.has_dice_headings(row.cells) and all(said)
