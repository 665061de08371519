"""Where a sheet's titles and header end, and its throws begin."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_low
from typing import NamedTuple

from dicebook.classroom.data.cells import Cells, cleaned, is_comment, is_numeric
from dicebook.classroom.data.headings import LETTERS, family, names_label
from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

_MAX_TITLE_ROWS = 20
_ENDS_IN_A_TAG = re.compile(r"(\d|\b[A-Z])$")


class Header(NamedTuple):
    headings: Cells
    """Empty if there is no header."""
    start: int
    """The index of the first row that must be a throw."""
    doubtful: bool = False
    """Whether that row is like 1, 2, 3, 4, 5, and so may be a header after all."""


def no_throws() -> Refusal:
    return Refusal(_("Found no throws. Put one throw in each row, like 3, 3, 3, 5, 5."))


def find_header(rows: Sequence[Cells]) -> Header:
    """The header of these filled rows."""
    numeric = (i for i in range(_title_rows(rows), len(rows)) if _has_numbers(rows[i]))
    first = next(numeric, None)
    if first is None:
        raise no_throws()
    width = median_low(_width(row) for row in rows[first:] if not is_comment(row))
    wide = [i for i in range(first) if _width(rows[i]) >= width]
    known = [
        i for i in wide if _is_known_header(rows[i]) and (width > 1 or not is_comment(rows[i]))
    ]
    row, below = rows[first], rows[first + 1 : first + 2]
    numbering = (
        _counts_up(row) and below != [row] and not any(_dice_headings(rows[i]) for i in wide)
    )
    if numbering and _is_told_from_a_throw(row, *below):
        above = rows[first - 1] if first else ()
        pairs = zip_longest(row, above, fillvalue="")
        return Header([f"#{a}" if is_numeric(a) else a or b for a, b in pairs], first + 1)
    doubtful = numbering and bool(below)
    if known:
        return Header(rows[known[-1]], known[-1] + 1, doubtful)
    if not (wide := [i for i in wide if not is_comment(rows[i])]):
        return Header((), first, doubtful)
    # In a single column a title is as wide as the header, which is then the last of them.
    index = wide[-1] if width == 1 else wide[0]
    return (
        Header((), index)
        if _ends_in_a_slip(rows[index])
        else Header(rows[index], index + 1, doubtful)
    )


def _has_numbers(row: Cells) -> bool:
    return any(map(is_numeric, row)) and not is_comment(row)


def _dice_headings(row: Cells) -> list[int]:
    """The columns headed like "Die 1", "Die 2", … in any language."""
    families = {i: family(cell) for i, cell in enumerate(row) if not is_numeric(cell)}
    counts = Counter(families.values())
    return [i for i, kind in families.items() if kind not in (None, LETTERS) and counts[kind] > 1]


def _title_rows(rows: Sequence[Cells]) -> int:
    """How many rows like "Year, 2026" end left of the last die in a "Die 1, Die 2" header below."""
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if sum(map(is_numeric, row)) > 1:
            break
        if (dice := _dice_headings(row)) and all(_width(r) <= dice[-1] for r in rows[:index]):
            return index
    return 0


def _width(row: Cells) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _is_known_header(row: Cells) -> bool:
    return bool(_dice_headings(row)) or any(_is_heading(cell, _width(row) > 1) for cell in row)


def _is_heading(cell: str, labels_count: bool = True) -> bool:
    # "Pupil 1" and "Group A" are names, not headings.
    tagged = _ENDS_IN_A_TAG.search(cell.strip()) or any(map(str.isdigit, cell))
    return not tagged and (
        family(cell) not in (None, LETTERS) or (labels_count and names_label(cell))
    )


def _counts_up(row: Cells) -> bool:
    found = [cleaned(cell).rstrip(".") for cell in row if is_numeric(cell)]
    runs = ([str(n) for n in range(low, low + len(found))] for low in (0, 1))
    return len(found) > 1 and found in runs


def _is_told_from_a_throw(row: Cells, below: Cells = ()) -> bool:
    """By a 0, by a heading like "Name" beside the numbers, or by a gap above a name."""
    pairs = list(zip_longest(map(cleaned, row), map(cleaned, below), fillvalue=""))
    corner = not pairs[0][0] and bool(pairs[0][1])
    return corner or any(
        cell == "0" or (cell != under and _is_heading(cell)) for cell, under in pairs
    )


def _ends_in_a_slip(row: Cells) -> bool:
    """Whether the row is like "Anna, x": one mistyped die, and not the headings A, B, C."""
    lone = [len(cell) == 1 and cell.isascii() for cell in map(cleaned, row) if cell]
    return lone[-1:] == [True] and sum(lone) == 1
