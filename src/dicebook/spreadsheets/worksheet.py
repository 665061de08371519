"""The numbers that a lesson's worksheet has each pupil collect."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from dicebook.spreadsheets.headings import kind_named
from dicebook.support.totals import plain_heading
from dicebook.throws import Pattern

THROWS_EACH = 20

Numbers: TypeAlias = tuple[int | None, ...]
"""One for each of a worksheet's blanks. None stands for one that is left empty."""


class Blank(NamedTuple):
    label: str
    heading: str | Pattern
    """What a spreadsheet calls it, in any of the book's languages: a regular expression."""
    span: range
    is_needed: bool = False

    def is_headed(self, cell: str) -> bool:
        if isinstance(self.heading, Pattern):
            return kind_named(cell) is self.heading
        # What tells two blanks apart may stand in brackets, as in "Sixes (loaded)".
        texts = cell, re.sub("[(（]", " ", cell)
        return any(re.search(self.heading, plain_heading(text)) for text in texts)


class Worksheet(NamedTuple):
    blanks: tuple[Blank, ...]
    is_tally: bool = False
    """Whether the blanks count what came in a pupil's throws."""
    blank_of: Callable[[str], int | None] | None = None
    """For a cell with a single result, the place of the blank that counts it."""
    repeats: bool = False
    """Whether the blanks are all alike, so that a row may hold any number of results."""


class Entry(NamedTuple):
    """What one pupil, or one row of desks, reports."""

    name: str
    numbers: Numbers
