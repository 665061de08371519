"""Which of a tally's rows or columns of numbers are counts, and which are worked out from them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicebook.classroom.data import headings
from dicebook.classroom.data.cells import Row, count_in, is_numeric
from dicebook.classroom.data.choices import RowDoubt
from dicebook.wording.sentences import _


class Line(NamedTuple):
    key: int
    """A row's number, or a column's place."""
    label: str
    cells: Sequence[str]

    @property
    def counts(self) -> list[int]:
        return [count_in(cell) or 0 for cell in self.cells]


def lines_across(rows: Iterable[Row], columns: Sequence[int]) -> list[Line]:
    def label(row: Row) -> str:
        words = row.cells[: columns[0]] or row.cells[columns[-1] + 1 :]
        return " ".join(word for word in words if not is_numeric(word))

    return [Line(row.number, label(row), [row.cell(i) for i in columns]) for row in rows]


def sum_of_the_others(lines: Sequence[Line]) -> Line | None:
    """The line that adds up the others. Of two equal ones, only a label can tell."""
    sums = _sums(lines)
    halves = (line for line in reversed(lines) if [2 * n for n in line.counts] == sums)
    return next((line for line in halves if len(lines) > 2 or _says_total(line)), None)


def total_doubt(row: int) -> RowDoubt:
    return RowDoubt(
        _("Row {row} is the sum of the rows above it. Is it a total?", row=str(row)), row
    )


def counted(lines: Sequence[Line], are_pupils: bool) -> tuple[list[Line], list[Line]]:
    """The lines to add up, and those in doubt. Unless they `are_pupils`, one line is expected."""
    named = [line for line in lines if headings.names_counts(line.label)]
    lines = [
        line
        for line in lines
        if not (_says_statistic(line) and (named or _is_worked_out(line, lines)))
    ] or lines
    if (total := sum_of_the_others(lines)) and (_says_total(total) or total in named):
        if not are_pupils:
            return [total], []
        return counted([line for line in lines if line != total], are_pupils)
    if len(lines) == 2 == 2 * len(named) and headings.names_class(lines[1].label):
        return [lines[1]], [] if all(map(int.__le__, *(n.counts for n in lines))) else list(lines)
    if named or not are_pupils:
        sure = named[:1] or [line for line in lines if not headings.names_summary(line.label)]
        return sure, [line for line in lines if line not in named[:1]] if lines[1:] else []
    sizes = [sum(line.counts) for line in lines]

    def is_doubtful(line: Line) -> bool:
        # "Kai Sum" is a pupil if he has thrown as often as the others.
        is_name = not headings.is_total(line.label) and sizes.count(sum(line.counts)) > 2
        says_so = _says_statistic(line) or (_says_total(line) and not is_name)
        return says_so or line == total or (len(lines) < 4 and _is_worked_out(line, lines))

    return list(lines), list(filter(is_doubtful, lines)) if lines[1:] else []


def _sums(lines: Sequence[Line]) -> list[int]:
    return list(map(sum, zip(*(line.counts for line in lines), strict=True)))


def _says_total(line: Line) -> bool:
    return headings.names_total(line.label) or headings.names_class(line.label)


def _says_statistic(line: Line) -> bool:
    return headings.names_summary(line.label) and not headings.names_total(line.label)


def _is_worked_out(line: Line, lines: Sequence[Line]) -> bool:
    """Whether its numbers are not whole, are all alike as in theory, or are percentages."""
    counts = line.counts
    if _says_statistic(line) and None in map(count_in, line.cells):
        return True
    others = _sums([other for other in lines if other != line])
    shares = [100 * count / (sum(others) or 1) for count in others]
    are_shares = bool(shares) and all(abs(a - b) <= 1 for a, b in zip(counts, shares, strict=True))
    return any(counts) and (len(set(counts)) == 1 or are_shares)
