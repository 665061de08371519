"""Where a sheet's title and header end, and its throws begin."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from dicebook.classroom.data.cells import cleaned, is_numeric, names_dice, names_label, stem
from dicebook.refusal import Refusal
from dicebook.wording.sentences import _

Cells = Sequence[str]

_MAX_TITLE_ROWS = 20
_ENDS_IN_A_TAG = re.compile(r"(\d|\b[A-Z])$")


def find_header(rows: Sequence[Cells]) -> tuple[Cells, int]:
    """The header, empty if there is none, and the index of the first row that must be a throw."""
    numeric = (i for i in range(_title_rows(rows), len(rows)) if any(map(is_numeric, rows[i])))
    first = next(numeric, None)
    if first is None:
        raise Refusal(_("Found no throws. Put one throw in each row, like 3, 3, 3, 5, 5."))
    width = median_low(map(_width, rows[first:]))
    wide = [i for i in range(first) if _width(rows[i]) >= width]
    if known := [i for i in wide if _is_known_header(rows[i])]:
        return rows[known[-1]], known[-1] + 1
    if _is_bare_numbering(rows[first]):
        return [cell if not is_numeric(cell) else f"#{cell}" for cell in rows[first]], first + 1
    if not wide:
        return (), first
    # In a single column a title is as wide as the header, which is then the last of them.
    index = wide[-1] if width == 1 else wide[0]
    return ((), index) if _ends_in_a_slip(rows[index]) else (rows[index], index + 1)


def numbered_columns(header: Cells) -> list[int]:
    """The columns headed like "Die 1", "Die 2", … in any language."""
    stems = {
        i: stem(cell)
        for i, cell in enumerate(header)
        if any(map(str.isdigit, cell)) and (not names_label(cell) or stem(cell) == "#")
    }
    for commonest, count in Counter(stems.values()).most_common(1):
        if count > 1:
            return [i for i in stems if stems[i] == commonest]
    return []


def _title_rows(rows: Sequence[Cells]) -> int:
    """How many rows like "Year, 2026" end left of the last die in a "Die 1, Die 2" header below."""
    for index, row in enumerate(rows):
        if index > _MAX_TITLE_ROWS or sum(map(is_numeric, row)) > 1:
            break
        if (dice := numbered_columns(row)) and all(_width(r) <= dice[-1] for r in rows[:index]):
            return index
    return 0


def _width(row: Cells) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _is_known_header(row: Cells) -> bool:
    labelled = _width(row) > 1 and _has_label_heading(row)
    return labelled or bool(numbered_columns(row)) or any(map(names_dice, row))


def _has_label_heading(row: Cells) -> bool:
    # "Pupil 1" and "Group A" are names, not headings.
    return any(names_label(cell) and not _ENDS_IN_A_TAG.search(cell.strip()) for cell in row)


def _is_bare_numbering(row: Cells) -> bool:
    """Whether the row is like "Name, 1, 2, 3, 4, 5", which only its words tell from a straight."""
    numbers = [cleaned(cell) for cell in row if is_numeric(cell)]
    counts_up = numbers == [str(n + 1) for n in range(len(numbers))]
    return len(numbers) > 1 and counts_up and _has_label_heading(row)


def _ends_in_a_slip(row: Cells) -> bool:
    """Whether the row is like "Anna, x": one mistyped die, and not the headings A, B, C."""
    lone = [len(cell) == 1 and cell.isascii() for cell in map(cleaned, row) if cell]
    return lone[-1:] == [True] and sum(lone) == 1
