"""What pupils have collected on a worksheet: a row each, or for a tally also a column each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from dicebook.spreadsheets import headings
from dicebook.spreadsheets.cells import Cells, Row, clean_cell, column_name, count_in, is_numeric
from dicebook.spreadsheets.choices import BadCell, Choices, ColumnDoubt, MeaningDoubt, RowDoubt
from dicebook.spreadsheets.dice_columns import counts_on
from dicebook.spreadsheets.spreadsheet import FIRST_ROWS, Spreadsheet
from dicebook.spreadsheets.tally import Tally, is_summary
from dicebook.spreadsheets.tally_lines import lines_across, sum_of_the_others, total_doubt
from dicebook.spreadsheets.worksheet import THROWS_EACH, Blank, Entry, Worksheet
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import N_, _, all_of, paragraph

_LONGEST_NAME = 30
# From so many rows on, a column that only rises or never changes is hardly one of results.
_TELLING_ROWS = 4


class ResultsSpreadsheet(Spreadsheet):
    """The `entries` for a worksheet. `meaning` answers a `MeaningDoubt`."""

    counts_up = N_("Row {row} could be a header. Is it to be read?")
    only_words = counts_up

    def __init__(
        self, rows: Iterable[Cells], choices: Choices, worksheet: Worksheet, meaning: int | None
    ) -> None:
        self._worksheet, self._blanks, self._meaning = worksheet, worksheet.blanks, meaning
        super().__init__(rows, choices)
        if any(self.rest()):
            raise Refusal(_("At most {limit} rows can be read at once.", limit=FIRST_ROWS))
        if not self.header.cells and self.body and self._names_blanks(self.body[0]):
            self._take_first_row_as_header()
        self.doubt = self._question_remarks() or self.doubt
        self._plain = [r for r in self.body if _has_numbers(r) and not is_summary(r)] or self.body
        width = max((row.width for row in self._plain), default=0)
        self._numeric = [i for i in range(width) if any(map(is_numeric, self._cells(i)))]
        if not self._numeric:
            raise Refusal(paragraph(_("Found no results."), self._advice()))

    def entries(self) -> list[Entry]:
        """Read them, once. After a refusal, `columns` and `body` show how far that came."""
        self.columns = self._chosen(self._unlabelled())
        if self.doubt:
            raise self.doubt
        if self._worksheet.is_tally and (side := self._side_column()) is not None:
            return self._tallies_down(side)
        if self._holds_single_results():
            return self._single_results()
        if self._worksheet.is_tally and self._is_one_list():
            return self._tallies_down(None)
        places = self._match_columns()
        self._leave_out_summaries()
        found = [Entry(self._name(row), self._numbers(row, places)) for row in self.body]
        if not found:
            raise Refusal(paragraph(_("Found no results."), self._advice()))
        return found

    def _advice(self) -> str:
        labels = " | ".join(blank.label for blank in self._blanks)  # some have commas
        return _("Give each pupil a row with these numbers: {labels}.", labels=labels)

    def _cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self._plain if clean_cell(row.cell(column))]

    def _counts(self, column: int) -> list[int]:
        return [count for count in map(count_in, self._cells(column)) if count is not None]

    def _chosen(self, guess: Iterable[int]) -> tuple[int, ...]:
        return tuple(guess) if self.choices.columns is None else self.choices.columns

    def _blank_headed(self, cell: str) -> int | None:
        places = [place for place, blank in enumerate(self._blanks) if blank.is_headed(cell)]
        return places[0] if len(places) == 1 or (places and self._worksheet.repeats) else None

    def _heads_despite_numbers(self, row: Row, below: Row) -> bool:
        """Beside a word like Name, numbers may head the blanks in any order."""
        named = [self._blank_headed(cell) for cell in row.cells if is_numeric(cell)]
        is_each_once = len(named) == len(self._blanks) == len(set(named) - {None})
        is_told = is_each_once and any(map(headings.names_pupils, row.cells))
        return is_told or super()._heads_despite_numbers(row, below)

    def _names_blanks(self, row: Row) -> bool:
        named = {self._blank_headed(cell) for cell in row.cells} - {None}
        return len(named) > 1 and not (_has_numbers(row) or self._is_surely_data(row))

    def _unlabelled(self) -> list[int]:
        """The columns of numbers, less those that number the pupils or add up a tally."""
        columns = [
            i
            for i in self._numeric
            if self._blank_headed(heading := self.header.cell(i)) is not None
            or not headings.names_label(heading)
        ]
        if len(columns) > len(self._blanks) and len(self._plain) > 2:
            numbers = self._counts(columns[0])
            is_rising = len(set(numbers)) == len(self._plain) and counts_on(numbers)
            columns = columns[is_rising:]
        if len(columns) == len(self._blanks) + 1 and self._worksheet.is_tally:
            lines = lines_across(self._plain, columns)
            if all(sum(line.counts[:-1]) == line.counts[-1] == THROWS_EACH for line in lines):
                columns.pop()
        return columns

    def _name(self, row: Row) -> str:
        words = (cell.strip() for i, cell in enumerate(row.cells) if i not in self._numeric)
        return " ".join(word for word in words if word)[:_LONGEST_NAME]

    # Single results, which are tallied here

    def _is_one_list(self) -> bool:
        """Whether it is one nameless column, as long as a tally."""
        is_nameless = not any(map(self._name, self._plain))
        return len(self.columns) == 1 and len(self._plain) == len(self._blanks) and is_nameless

    def _holds_single_results(self) -> bool:
        blank_of, columns = self._worksheet.blank_of, self.columns
        cells = [cell for column in columns for cell in self._cells(column)]
        if blank_of is None or not cells:
            return False
        headed = {self._blank_headed(self.header.cell(column)) for column in columns}
        if len(headed) > 1 and None not in headed:
            return False
        misfits = sum(blank_of(cell) is None for cell in cells)
        could_be_counts = any(count_in(cell) in self._blanks[0].span for cell in cells)
        is_shaped_so = 1 < len(columns) <= len(self._blanks) + 1 or self._is_one_list()
        if not (could_be_counts and is_shaped_so):
            # One slip does not make a tally of them, and is named.
            return 2 * misfits < len(cells)
        if not misfits and self._meaning is None:
            raise MeaningDoubt(
                _("Are these numbers a tally, or the results of single throws?"),
                [_("A tally"), _("Single results")],
            )
        return not misfits and bool(self._meaning)

    def _single_results(self) -> list[Entry]:
        self._leave_out_absent()
        self._leave_out_named_summaries()
        # In a list with one result a row, a pupil has many rows.
        is_list = len(self.columns) == 1
        found = []
        for _key, run in groupby(self.body, lambda r: self._name(r) if is_list else r.number):
            rows = list(run)
            counts = Counter(place for row in rows for place in self._results_in(row))
            tally = tuple(counts[place] for place in range(len(self._blanks)))
            found.append(Entry(self._name(rows[0]), tally))
        return found

    def _results_in(self, row: Row) -> Iterator[int]:
        blank_of = self._worksheet.blank_of
        for column in (column for column in self.columns if clean_cell(row.cell(column))):
            if blank_of is None or (place := blank_of(row.cell(column))) is None:
                raise BadCell(row, column, _("Expected the result of one throw."))
            yield place

    # A tally that runs down, as on the worksheet

    def _side_column(self) -> int | None:
        """The column that names each blank once, if the tally runs down."""
        for column in range(max(row.width for row in self._plain)):
            named = [self._blank_headed(row.cell(column)) for row in self._plain]
            is_each_once = len(named) == len(self._blanks) == len(set(named) - {None})
            # Counts that happen to run from 0 to 5 stand beside names, or head a whole tally.
            could_be_counts = len(self.columns) == 1 and column in self.columns
            in_order = named == list(range(len(named))) and column == self._numeric[0]
            is_told = column not in self._numeric or (in_order and not self._rows_add_up())
            if is_each_once and is_told and not could_be_counts:
                return column
        return None

    def _rows_add_up(self) -> bool:
        lines = lines_across(self._plain, self.columns) if self.columns else []
        return all(sum(line.counts) == THROWS_EACH for line in lines)

    def _tallies_down(self, side: int | None) -> list[Entry]:
        rows = self._plain
        if side is not None:
            rows = sorted(rows, key=lambda row: self._blank_headed(row.cell(side)) or 0)
        # The worksheet's examples, like 1-2-4-5-6, are no counts.
        counted = tuple(i for i in self._numeric if i != side and self._counts(i))
        totals = [row for row in self.body if any(map(headings.names_total, row.cells))]
        tally, doubt = Tally(rows, counted, {}, True, True, totals).narrow(
            self.header, self.choices
        )
        self.body, self.columns = self._plain, tally.columns
        if doubt:
            raise doubt
        pairs = list(zip(rows, self._blanks, strict=True))
        return [
            Entry(
                self.header.cell(column).strip()[:_LONGEST_NAME],
                tuple(_number(row, column, blank) for row, blank in pairs),
            )
            for column in self.columns
        ]

    # A row for each pupil

    def _match_columns(self) -> list[int]:
        """For each of the `columns`, the place of its blank."""
        is_chosen, blanks = self.choices.columns is not None, self._blanks
        headed = {i: self._blank_headed(self.header.cell(i)) for i in self.columns}
        known = {i: place for i, place in headed.items() if place is not None}
        if self._worksheet.repeats:
            is_plain = len(self.columns) <= len(blanks) or len(known) == len(headed)
            places = [0] * len(self.columns)
        else:
            places = self._places(known)
            is_plain = len(known) == len(headed) or all(
                self.columns.index(i) == place for i, place in known.items()
            )
            self.roles = {i: blanks[p].label for i, p in zip(self.columns, places, strict=True)}
        odd = [i for i in self.columns if i not in known and self._is_odd(i)]
        if not self.columns or (not is_chosen and (odd or not is_plain)):
            question = _(
                "Do all of the columns {columns} hold results?",
                columns=all_of(map(column_name, self.columns or self._numeric)),
            )
            raise ColumnDoubt(question, self.columns)
        return places

    def _places(self, known: dict[int, int]) -> list[int]:
        blanks, columns = self._blanks, self.columns
        is_loose = not self._worksheet.is_tally and not any(blank.is_needed for blank in blanks)
        if is_loose and len(columns) == 1 and not known:
            if self._meaning is None:
                question = _("What do these numbers count?")
                raise MeaningDoubt(question, (blank.label for blank in blanks))
            return [self._meaning]
        free = (place for place in range(len(blanks)) if place not in known.values())
        places = [known[i] if i in known else next(free, -1) for i in columns]
        needed = {
            p for p, blank in enumerate(blanks) if blank.is_needed or self._worksheet.is_tally
        }
        if -1 in places or len(set(places)) < len(places) or not needed <= set(places):
            wrong = _("The ticked columns do not fit the worksheet.")
            raise Refusal(paragraph(wrong, self._advice()))
        return places

    def _is_odd(self, column: int) -> bool:
        """Whether a column looks like the pupils' numbers, or like one side of a tally."""
        if self._worksheet.is_tally:
            lines = lines_across(self._plain, self.columns)
            numbers_rows = column == self.columns[0] and _rises(self._counts(column))
            return numbers_rows and len({sum(line.counts) for line in lines}) > 1
        if headings.names_counts(self.header.cell(column)):
            return True
        counts = self._counts(column)
        is_flat = len(counts) >= _TELLING_ROWS and len(set(counts)) == 1
        is_first_of_two = len(self.columns) == 2 and column == self.columns[0]
        return is_first_of_two and (is_flat or _rises(counts))

    def _leave_out_absent(self) -> None:
        self.body = [row for row in self.body if any(clean_cell(row.cell(i)) for i in self.columns)]

    def _leave_out_summaries(self) -> None:
        """A true total goes. What else may be a summary is asked about."""
        self._leave_out_absent()
        if self._worksheet.is_tally and self.body:
            tally = Tally(self.body, self.columns, {}, down=False, certain=True)
            tally, doubt = tally.narrow(self.header, self.choices)
            self.body = list(tally.rows)
            if doubt:
                raise doubt
            return
        self._leave_out_named_summaries()
        total = sum_of_the_others(lines_across(self.body, self.columns))
        if total and total.key not in self.choices.keep_rows:
            raise total_doubt(total.key)

    def _leave_out_named_summaries(self) -> None:
        for row in [row for row in self.body if is_summary(row) and not self._is_surely_data(row)]:
            if not (any(map(headings.names_total, row.cells)) and self._adds_up(row)):
                word = quoted(clean_cell(next(filter(headings.names_summary, row.cells))))
                question = _(
                    "Row {row} says {word}. Is it to be read?", row=str(row.number), word=word
                )
                raise RowDoubt(question, row.number)
            self.body.remove(row)

    def _adds_up(self, total: Row) -> bool:
        filled = (i for i in self.columns if clean_cell(total.cell(i)))
        return all(count_in(total.cell(i)) == sum(self._counts(i)) for i in filled)

    def _numbers(self, row: Row, places: Sequence[int]) -> tuple[int | None, ...]:
        worksheet, blanks = self._worksheet, self._blanks
        # An empty cell of a tally is 0 only if no throw is missing.
        is_whole = sum(count_in(row.cell(i)) or 0 for i in self.columns) == THROWS_EACH
        read = [
            (place, _number(row, column, blanks[place]))
            for column, place in zip(self.columns, places, strict=True)
            if clean_cell(row.cell(column))
            or blanks[place].is_needed
            or (worksheet.is_tally and not is_whole)
        ]
        if worksheet.repeats:
            return tuple(number for _place, number in read)
        empty = 0 if worksheet.is_tally else None
        return tuple(dict(read).get(place, empty) for place in range(len(blanks)))


def _has_numbers(row: Row) -> bool:
    return any(map(is_numeric, row.cells))


def _rises(counts: Sequence[int]) -> bool:
    is_long = len(counts) >= _TELLING_ROWS or (len(counts) > 1 and counts[:2] == [1, 2])
    return is_long and all(before < after for before, after in pairwise(counts))


def _number(row: Row, column: int, blank: Blank) -> int:
    count, span = count_in(row.cell(column)), blank.span
    if count is not None and count in span:
        return count
    wanted = _("Expected a whole number from {low} to {high}.", low=span[0], high=span[-1])
    steps = _("It must be a multiple of {step}.", step=span.step) if span.step > 1 else None
    raise BadCell(row, column, paragraph(wanted, steps))
