"""Which columns of a sheet hold the dice, judged from its header and first rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from dicebook.classroom.data.cells import (
    cleaned,
    column_name,
    faces,
    is_numeric,
    names_dice,
    names_label,
)
from dicebook.classroom.data.header import Cells, numbered_columns
from dicebook.refusal import Refusal
from dicebook.throws import FACES, MAX_DICE
from dicebook.wording.sentences import _

# A die falls in order this often in a row less than once in 100,000 times.
_SUSPICIOUS_RUN = 12


class Layout(NamedTuple):
    """The `columns` that hold so many `dice`, and the `labels` beside them that are not read."""

    columns: range
    dice: int
    labels: frozenset[int]


class _Column(NamedTuple):
    position: int
    heading: str
    cells: list[str]

    @property
    def dice(self) -> int:
        """How many dice a cell most often holds."""
        sizes = Counter(len(faces(cell)) for cell in self.cells)
        return max(sizes, key=lambda size: (sizes[size], size), default=0)

    @property
    def numbers(self) -> list[int]:
        """The cells as whole numbers, if all of them are."""
        whole = all(cell.isdecimal() and len(cell) < 20 for cell in self.cells)
        return list(map(int, self.cells)) if whole else []


def find_layout(header: Cells, rows: Sequence[Cells]) -> Layout:
    """Find the dice: a column each, side by side, or all in one cell."""
    columns = [
        _Column(position, cleaned(heading), [cell for cell in map(cleaned, cells) if cell])
        for position, (heading, *cells) in enumerate(zip_longest(header, *rows, fillvalue=""))
    ]
    numbered = [columns[position] for position in numbered_columns(header)]
    numbered = [column for column in numbered if column.cells]
    rest = [column for column in columns if column not in numbered]
    labels = [column for column in rest if _is_label(column, bool(numbered))]
    # A column with a few stray cells is neither; reading will name those cells.
    unclear = [c for c in rest if c not in labels and 2 * len(c.cells) >= len(rows)]
    candidates = sorted(numbered + unclear)
    if not candidates:
        raise Refusal(_("Found no column of dice. Head the dice 'Die 1', 'Die 2' and so on."))
    if all(column.dice != 1 for column in numbered) and (whole := _whole_throws(candidates)):
        ignored = frozenset(column.position for column in labels + candidates)
        return Layout(range(whole.position, whole.position + 1), whole.dice, ignored)
    _refuse_doubtful(unclear, numbered)
    span = range(candidates[0].position, candidates[-1].position + 1)
    if len(span) > MAX_DICE:
        raise Refusal(
            _(
                "A throw holds at most {limit} dice, but columns {first} to {last} are {number}. "
                "Put one throw in each row.",
                limit=MAX_DICE,
                first=column_name(span[0]),
                last=column_name(span[-1]),
                number=len(span),
            )
        )
    return Layout(span, len(span), frozenset(column.position for column in labels))


def _is_label(column: _Column, beside_numbered: bool) -> bool:
    if names_label(column.heading):
        return True
    if beside_numbered and column.heading:
        return column.dice != 1 or _counts_on(column.numbers) or _is_long_run(column.numbers)
    if column.numbers:
        return _counts_past_six(column.numbers)
    return not names_dice(column.heading) and _holds_text(column.cells)


def _holds_text(cells: list[str]) -> bool:
    # Nothing but "x" or "l" is a mistyped die, not a list of names.
    slip = len(set(cells)) == 1 and len(cells[0]) == 1 and cells[0].isascii()
    numeric = sum(is_numeric(cell) and not cell[0].isalpha() for cell in cells)
    return 2 * numeric < len(cells) and not slip and not any(map(faces, cells))


def _in_order(numbers: list[int]) -> bool:
    """Whether they run like the numbers of pupils (1, 1, 2, 2) or of their throws (1, 2, 1, 2)."""
    period = max(numbers, default=1)
    cycles = all(number == i % max(period, 1) + 1 for i, number in enumerate(numbers))
    return bool(numbers) and (cycles or numbers == sorted(numbers))


def _is_long_run(numbers: list[int]) -> bool:
    return len(numbers) >= _SUSPICIOUS_RUN and _in_order(numbers)


def _counts_on(numbers: list[int]) -> bool:
    """Whether they start at 0 or 1, rise, and skip nothing."""
    gapless = all(after - before <= 1 for before, after in pairwise(numbers))
    return _in_order(numbers) and numbers[0] <= 1 < max(numbers) and gapless


def _counts_past_six(numbers: list[int]) -> bool:
    return _counts_on(numbers) and not set(numbers) <= set(FACES)


def _whole_throws(candidates: list[_Column]) -> _Column | None:
    """The column with all the dice in one cell, if that is how they were written."""
    named = [column for column in candidates if names_dice(column.heading) and column.dice > 1]
    widest, *others = sorted(named or candidates, key=lambda column: -column.dice)
    # Beside several single dice, 12 or 33 is a slip or a sum, not a throw.
    if widest.dice < 2 or sum(column.dice == 1 for column in candidates) > 2:
        return None
    if others and others[0].dice == widest.dice:
        raise Refusal(
            _(
                "Columns {first} and {second} both hold whole throws. Put one throw in each row.",
                first=column_name(widest.position),
                second=column_name(others[0].position),
            )
        )
    return widest


def _refuse_doubtful(unclear: list[_Column], numbered: list[_Column]) -> None:
    for column in unclear:
        if column.dice == 1 and (numbered or _may_number_pupils(column, unclear)):
            raise Refusal(
                _(
                    "Column {column} could be pupil numbers or a die. Add a header that says "
                    "which: 'Pupil' for numbers, and 'Die 1', 'Die 2', … for dice.",
                    column=column_name(column.position),
                )
            )


def _may_number_pupils(column: _Column, columns: list[_Column]) -> bool:
    if all(_in_order(other.numbers) and len(other.cells) > 2 for other in columns):
        return False
    # One column more than the usual five dice is suspect on less evidence.
    if len(columns) == 6 and column is columns[0] and _counts_on(column.numbers):
        return True
    return _is_long_run(column.numbers)
