"""Which of a tally's rows or columns of numbers are counts, and which are worked out from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import le, sub
from typing import NamedTuple

from dicebook.classroom.data import headings
from dicebook.classroom.data.cells import Row, count_in, is_numeric
from dicebook.classroom.data.choices import RowDoubt
from dicebook.wording.sentences import _


class Line(NamedTuple):
    key: int
    """A row's number, or a column's place."""
    label: str
    counts: list[int]
    is_whole: bool
    """Whether every cell holds a count."""

    @classmethod
    def of(cls, key: int, label: str, cells: Iterable[str]) -> "Line":
        counts = list(map(count_in, cells))
        return cls(key, label, [count or 0 for count in counts], None not in counts)


def lines_across(rows: Iterable[Row], columns: Sequence[int]) -> list[Line]:
    def label(row: Row) -> str:
        words = row.cells[: columns[0]] or row.cells[columns[-1] + 1 :]
        return " ".join(word for word in words if not is_numeric(word))

    return [Line.of(row.number, label(row), map(row.cell, columns)) for row in rows]


def sum_of_the_others(lines: Sequence[Line]) -> Line | None:
    """The line that adds up the others. Of two equal ones, only a label can tell."""
    sums = _sums(lines)
    halves = (line for line in reversed(lines) if [2 * n for n in line.counts] == sums)
    return next((line for line in halves if len(lines) > 2 or _says_total(line)), None)


def total_doubt(row: int) -> RowDoubt:
    return RowDoubt(
        _("Row {row} is the sum of the rows above it. Is it a total?", row=str(row)), row
    )


def counted(lines: list[Line], are_pupils: bool) -> tuple[list[Line], list[Line]]:
    """The lines to add up, and those in doubt. Unless they `are_pupils`, one line is expected."""
    named, sums = [line for line in lines if headings.names_counts(line.label)], _sums(lines)
    derived = {line.key for line in lines if _is_worked_out(line, sums)}
    kept = [
        n for n in lines if not (headings.names_statistic(n.label) and (named or n.key in derived))
    ] or lines
    if (total := sum_of_the_others(kept)) and (_says_total(total) or total in named):
        return counted([n for n in kept if n != total], True) if are_pupils else ([total], [])
    if len(kept) == 1:
        is_odd = headings.names_statistic(kept[0].label) or (
            _says_total(kept[0]) and kept[0].key in derived
        )
        return kept, kept if is_odd else []
    if len(kept) == 2 and named == kept[:1] and headings.names_class(kept[1].label):
        return kept[1:], [] if all(map(le, *(line.counts for line in kept))) else kept
    if named or not are_pupils:
        sure = named[:1] or [line for line in kept if not headings.names_summary(line.label)]
        return sure, [line for line in kept if line not in named[:1]]
    sizes = Counter(sum(line.counts) for line in kept)

    def is_doubtful(line: Line) -> bool:
        # "Kai Sum" is a pupil if he has thrown as often as the others.
        is_name = not headings.is_total(line.label) and sizes[sum(line.counts)] > 2
        says_so = headings.names_statistic(line.label) or (_says_total(line) and not is_name)
        return says_so or line == total or line.key in derived

    return kept, list(filter(is_doubtful, kept))


def _sums(lines: Sequence[Line]) -> list[int]:
    return list(map(sum, zip(*(line.counts for line in lines), strict=True)))


def _says_total(line: Line) -> bool:
    return headings.names_total(line.label) or headings.names_class(line.label)


def _is_worked_out(line: Line, sums: Sequence[int]) -> bool:
    """Whether it is flat as in theory, or the others' percentages, running sums or points."""
    counts, others = line.counts, list(map(sub, sums, line.counts))
    points = [face * count for face, count in enumerate(others, 1)]
    shares = (100 * other / (sum(others) or 1) for other in others)
    are_shares = all(abs(count - share) <= 1 for count, share in zip(counts, shares, strict=True))
    follows = len(set(counts)) == 1 or are_shares or counts in (points, list(accumulate(others)))
    return (any(counts) and follows) or (headings.names_statistic(line.label) and not line.is_whole)
