"""A two-way table, and the chances that can be read from it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from dicebook import show
from dicebook.statistics.tree import is_short_fraction, read_amount, read_name, read_named
from dicebook.support.refusal import Refusal, quoted
from dicebook.support.totals import is_total
from dicebook.wording import numbers
from dicebook.wording.sentences import _, all_of, any_of

MAX_EVENTS = 12
_MAX_CELL = 10**12
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|$&~{]")


class TwoWayTable:
    """Counts or chances in `cells` like ``{row: {column: number}}``, up to 12 by 12.

    A notebook shows it with its totals. Results are exact unless a cell is a float.

    >>> table = TwoWayTable({"ill": {"+": 9, "-": 1}, "well": {"+": 99, "-": 891}})
    >>> table
    |  | + | - | Total |
    | :-- | --: | --: | --: |
    | ill | 9 | 1 | 10 |
    | well | 99 | 891 | 990 |
    | Total | 108 | 892 | 1,000 |
    >>> table.chance("ill", given="+"), table.chance("ill", "+")
    (Fraction(1, 12), Fraction(9, 1000))
    """

    def __init__(self, cells: Mapping[Any, Mapping[Any, Fraction | float]]) -> None:
        rows = {
            row: read_named(line, MAX_EVENTS) for row, line in read_named(cells, MAX_EVENTS).items()
        }
        self._rows, self._columns = tuple(rows), tuple(next(iter(rows.values())))
        if total := next(filter(is_total, (*self._rows, *self._columns)), None):
            raise Refusal(
                _("Leave out {name}. The table works out its own totals.", name=quoted(total))
            )
        for row, line in rows.items():
            if set(line) != set(self._columns):
                raise Refusal(
                    _(
                        "Every row needs the columns {columns}, but {row} has {value}.",
                        columns=all_of(map(quoted, self._columns)),
                        row=quoted(row),
                        value=all_of(map(quoted, line)),
                    )
                )
            if row in line:
                raise Refusal(
                    _("{name} names both a row and a column. Rename one.", name=quoted(row))
                )
        self._cells = {
            (row, column): read_amount(value, _("A cell"), _MAX_CELL)
            for row, line in rows.items()
            for column, value in line.items()
        }
        if not self._total():
            raise Refusal(_("A table needs at least one cell above 0."))

    def chance(self, *names: object, given: object = None) -> Fraction | float:
        """The chance of the `names` of a row, a column, or both at once; perhaps `given` one."""
        known = () if given is None else (self._name(given),)
        if not self._total(*known):
            raise Refusal(_("{name} never happens, so it cannot be given.", name=quoted(given)))
        return self._total(*map(self._name, names), *known) / self._total(*known)

    def turned(self) -> "TwoWayTable":
        """The same with rows and columns swapped, whose `tree` is this one's turned round."""
        return TwoWayTable(
            {
                column: {row: self._cells[row, column] for row in self._rows}
                for column in self._columns
            }
        )

    def tree(self) -> dict[str, Any]:
        """The branches for `figures.tree_diagram`: first the rows, then the columns."""
        return {
            row: (chance, {column: self.chance(column, given=row) for column in self._columns})
            if (chance := self.chance(row))
            else chance
            for row in self._rows
        }

    def __repr__(self) -> str:
        def line(label: str, *row: str) -> list[str]:
            totals = [*(self._total(*row, column) for column in self._columns), self._total(*row)]
            return [label, *map(self._write, totals)]

        lines = [*(line(_as_text(row), row) for row in self._rows), line(_("Total"))]
        return show.table(["", *map(_as_text, self._columns), _("Total")], lines).text

    def _repr_markdown_(self) -> str:
        return repr(self)

    def _total(self, *names: str) -> Fraction | float:
        """The sum of the cells that lie in all of these rows and columns."""
        inside = (value for cell, value in self._cells.items() if set(names) <= set(cell))
        return sum(inside, Fraction(0))

    def _name(self, key: object) -> str:
        names = (*self._rows, *self._columns)
        if (name := read_name(key)) not in names:
            raise Refusal(
                _(
                    "The table has no {value}. Choose {choices}.",
                    value=quoted(key),
                    choices=any_of(map(quoted, names)),
                )
            )
        return name

    def _write(self, value: Fraction | float) -> str:
        if value == int(value):
            return numbers.whole(int(value))
        if all(map(is_short_fraction, self._cells.values())):
            return str(value)
        return numbers.significant(value, max(6, len(str(int(value)))))


def _as_text(name: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", name)
