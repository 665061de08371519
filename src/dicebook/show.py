"""Tables and source code as Markdown, which reads the same in a notebook and on the website."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dicebook.support.arguments import several

__all__ = ["Markdown", "sheet", "source", "table"]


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
