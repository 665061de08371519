"""Tables, source code and charts, which look the same in a notebook and on the website."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dicebook.support.arguments import several

if TYPE_CHECKING:
    from dicebook.support.chart import Chart

__all__ = ["Markdown", "chart", "sheet", "source", "table"]


@dataclass(frozen=True, repr=False)
class Markdown:
    """Markdown `text` that a notebook renders."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Markdown:
    """A table of `rows` under a `header`. The first column is set left, and the others right.

    >>> table(["Dice", "Outcomes"], [(2, 36)])
    | Dice | Outcomes |
    | :-- | --: |
    | 2 | 36 |
    """
    head = list(map(str, several(header, "header")))
    body = [list(map(str, several(row, "rows[…]"))) for row in several(rows, "rows")]
    rule = [":--", *["--:"] * (len(head) - 1)]
    return Markdown("\n".join(f"| {' | '.join(line)} |" for line in [head, rule, *body]))


def chart(
    data: Mapping[Any, Any] | Iterable[Iterable[Any]],
    x_label: str | None = None,
    y_label: str | None = None,
    *,
    caption: str | None = None,
    join: bool = False,
) -> "Chart":
    """A chart of up to 10,000 values, which needs no Matplotlib. End a cell with it to show it.

    If `data` is a `Distribution` or a dictionary of numbers, each value gets a column. If it is
    (x, y) pairs, each gets a point. With `join`, either is drawn as a line, and pairs are joined in
    their order. `x_label` and `y_label` name the axes, and the `caption` stands below them.
    Under that is the data as a table, folded, and thinned out if it has over 1,000 rows.
    Printed, a chart gives its caption and the description that a screen reader is given.

    >>> chart([(n, 6**n) for n in (1, 2, 3)], "Dice", "Outcomes", join=True)
    Outcomes against Dice
    A line through 3 points. Dice: from 1 to 3. Outcomes: from 6 to 216. ...
    """
    # Only now, so that the website's activities never load it.
    from dicebook.support.chart import draw

    chances = getattr(data, "_holds_chances", False)
    return draw(data, x_label, y_label, caption, join=join, chances=chances)


def source(*functions: Callable[..., object]) -> Markdown:
    """The code of these `functions`, read from the installed package.

    >>> source(table).text.splitlines()[1].startswith('def table')
    True
    """
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    return Markdown(f"```python\n{code}```")


def sheet(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Markdown:
    """A table with ruled cells to write in. `rows` shorter than the `header` are left blank.

    >>> sheet(["Turn", "Points"], [[1], [2]]).text.splitlines()[0]
    '<div class="sheet">'
    """
    return Markdown(f'<div class="sheet">\n\n{table(header, rows)}\n\n</div>')
