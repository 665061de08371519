"""Which columns of a spreadsheet hold the dice. Under a header, a heading has to say so."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from string import ascii_lowercase
from typing import NamedTuple

from dicebook.spreadsheets.cells import Cells, clean_cell, faces, is_numeric, rolls
from dicebook.spreadsheets.headings import SINGLE_LETTER, dice_group, names_label, stem
from dicebook.throws import FACES

# A die falls in order this often in a row less than once in 1,000 times.
_SUSPICIOUS_RUN = 8


@dataclass(frozen=True)
class Column:
    position: int
    heading: str
    cells: Sequence[str]
    """Those that are filled."""

    @cached_property
    def dice(self) -> int:
        """How many dice a cell most often holds."""
        sizes = Counter(len(rolls(cell)) for cell in self.cells)
        return max(sizes, key=lambda size: (sizes[size], size), default=0)

    @cached_property
    def numbers(self) -> list[int]:
        """The cells as whole numbers, if all of them are."""
        texts = list(map(clean_cell, self.cells))
        return list(map(int, texts)) if all(t.isdecimal() and len(t) < 20 for t in texts) else []


class Layout(NamedTuple):
    dice: list[Column]
    """The best guess, if any column is doubtful."""
    doubtful: list[Column]
    unused: list[Column]
    """Those too empty to be either dice or labels."""


def columns_of(headings: Cells, rows: Sequence[Cells]) -> list[Column]:
    lines = zip_longest(headings, *rows, fillvalue="")
    return [
        Column(position, clean_cell(heading), [cell for cell in cells if clean_cell(cell)])
        for position, (heading, *cells) in enumerate(lines)
    ]


def find_layout(columns: Sequence[Column], rows: int) -> Layout:
    """Find the dice: a column each, or all in one cell."""
    numbered = list(map(_numbers_lines, columns[:2])) == [True, False]
    possible = [column for column in columns[numbered:] if not _is_label(column)]
    present = [
        c for c in possible if c.cells and (dice_group(c.heading) or 2 * len(c.cells) >= rows)
    ]
    named = _named_dice(present)
    if len(named) > 1:  # "Die 5" stands over a die, whatever its cells hold
        named = [
            c for c in columns if c.cells and dice_group(c.heading) == dice_group(named[0].heading)
        ]
    dice, doubtful = _doubts_beside(named, present) if named else _unnamed_dice(present)
    if sum(column.dice > 1 for column in dice) == len(dice) > 1:
        doubtful = dice
    doubtful = doubtful or [c for c in columns[:1] if _hides_a_die(c) and c not in dice]
    if dice and dice[0].dice > 1 and all(c.dice == dice[0].dice for c in doubtful):
        dice = [c for c in present if c in dice or c in doubtful]  # throws side by side
    return Layout(dice, doubtful, [column for column in possible if column not in present])


def _is_label(column: Column) -> bool:
    if names_label(column.heading):
        return True
    if counts_on(column.numbers) and not set(column.numbers) <= set(FACES):
        return True
    if not column.cells or any(map(faces, column.cells)):
        return False
    numeric = sum(is_numeric(cell) for cell in column.cells)
    # Nothing but "x" or "l" is a mistyped die, not a list of names.
    slip = len(set(column.cells)) == 1 and bool(re.fullmatch("[!-~]", clean_cell(column.cells[0])))
    return 2 * numeric < len(column.cells) and not slip


def _numbers_lines(column: Column) -> bool:
    return bool(column.cells) and all(re.fullmatch(r"\(?\d+[.):]", c.strip()) for c in column.cells)


def _named_dice(columns: Sequence[Column]) -> list[Column]:
    """The largest group of columns whose headings say that they are dice."""
    groups: dict[str, list[Column]] = {}
    for column in columns:
        if group := dice_group(column.heading):
            groups.setdefault(group, []).append(column)
    if "".join(stem(c.heading) for c in groups.get(SINGLE_LETTER, ())) not in ascii_lowercase:
        del groups[SINGLE_LETTER]
    return max(groups.values(), key=lambda g: (len(g), g[0].dice, g[0].position), default=[])


def _doubts_beside(
    named: list[Column], present: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    first, several = named[0], len(named) > 1

    def is_clearly_no_die(column: Column) -> bool:
        counts_throws = column.position < first.position and counts_on(column.numbers)
        # "Throw" may number the throws, with the dice in a wider column beside it.
        fits = column.dice == first.dice or (column.dice > first.dice and not several)
        other_size = not fits and column.heading and not dice_group(column.heading)
        other_size = other_size or _is_far_wider(first, column)
        repeats_them = several and column.dice == len(named)
        return bool(
            other_size
            or repeats_them
            or (counts_throws and (several or dice_group(column.heading)))
        )

    return named, [c for c in present if c not in named and not is_clearly_no_die(c)]


def _unnamed_dice(present: list[Column]) -> tuple[list[Column], list[Column]]:
    if len(present) < 2:
        return present, []
    *others, widest = sorted(present, key=lambda column: column.dice)
    if _is_far_wider(widest, others[-1]):
        return [widest], []
    if any(column.heading for column in present):
        return [column for column in present if column.dice == present[-1].dice], present
    if all(_in_order(column.numbers) and len(column.cells) > 2 for column in present):
        return present, []
    edges = present[0], present[-1]
    doubtful = [
        column
        for column in present
        if (column in edges and counts_on(column.numbers))
        or (len(column.cells) >= _SUSPICIOUS_RUN and _in_order(column.numbers))
    ]
    return [column for column in present if column not in doubtful], doubtful


def _is_far_wider(column: Column, other: Column) -> bool:
    """Whether it holds whole throws, beside a short number such as an age."""
    return column.dice >= max(other.dice, 1) + 2


def _hides_a_die(column: Column) -> bool:
    """Whether the cells are like "Anna: 3" and "Ben: 5", and not like "Pupil 1" and "Pupil 2"."""
    endings = [re.fullmatch(r"(.*\D)[ :][1-6]", clean_cell(cell)) for cell in column.cells]
    return not column.heading and all(endings) and len({end and end[1] for end in endings}) > 1


def _in_order(numbers: list[int]) -> bool:
    """Whether they run like the numbers of pupils (1, 1, 2, 2) or of their throws (1, 2, 1, 2)."""
    period = max(numbers, default=1)
    cycles = all(number == i % max(period, 1) + 1 for i, number in enumerate(numbers))
    return bool(numbers) and (cycles or numbers == sorted(numbers))


def counts_on(numbers: list[int]) -> bool:
    """Whether they start at 0 or 1, rise, and skip nothing."""
    gapless = all(after - before <= 1 for before, after in pairwise(numbers))
    return _in_order(numbers) and numbers[0] <= 1 < max(numbers) and gapless
