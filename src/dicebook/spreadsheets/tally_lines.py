"""Which of a tally's rows or columns of numbers are counts, and which are worked out from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import le, sub
from typing import NamedTuple

from dicebook.spreadsheets import headings
from dicebook.spreadsheets.cells import Row, count_in, is_numeric
from dicebook.spreadsheets.choices import RowDoubt
from dicebook.support.totals import is_total
from dicebook.wording.sentences import _

# So many throws may be miscounted in a total.
_SLIP = 3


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
    return RowDoubt(_("Row {row} is the sum of the other rows. Is it a total?", row=str(row)), row)


def pick_counts(lines: list[Line], are_pupils: bool) -> tuple[list[Line], list[Line]]:
    """The lines to add up, and those in doubt. Unless they `are_pupils`, one line is expected."""
    named, sums = [line for line in lines if headings.names_counts(line.label)], _sums(lines)
    derived = {line.key for line in lines if _is_worked_out(line, sums)}
    kept = [
        n for n in lines if not (headings.names_statistic(n.label) and (named or n.key in derived))
    ] or lines
    if (total := sum_of_the_others(kept)) and (_says_total(total) or total in named):
        return ([n for n in kept if n != total] if are_pupils else [total]), []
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
    [(usual, pupils)] = sizes.most_common(1)

    def is_doubtful(place: int, line: Line) -> bool:
        size = sum(line.counts)
        # "Kai Sum" is a pupil if he has thrown as often as the others.
        is_name = not is_total(line.label) and sizes[size] > 2
        says_so = headings.names_statistic(line.label) or (_says_total(line) and not is_name)
        stands_out = pupils > max(1, len(kept) / 2) and abs(size - usual) > usual / 10
        adds_up = any(_nearly_adds_up(line, run) for run in (kept[place + 1 :], kept[:place][::-1]))
        return says_so or stands_out or adds_up or line == total or line.key in derived

    doubtful = [line for place, line in enumerate(kept) if is_doubtful(place, line)]
    # The counts after 30 throws, and then after 60.
    rises = pupils == 1 and all(all(map(le, a.counts, b.counts)) for a, b in pairwise(kept))
    return kept, doubtful or (kept[:-1] if rises else [])


def _nearly_adds_up(line: Line, others: Sequence[Line]) -> bool:
    """Whether it is the sum of the first few others, but for a slip."""
    left = line.counts
    for taken, other in enumerate(others, 1):
        left = list(map(sub, left, other.counts))
        if sum(left) <= _SLIP:
            return taken > 1 and sum(map(abs, left)) <= _SLIP
    return False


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
