"""What a tree of two stages and a two-way table share: the question, the gaps and the picture.

The first stage is the rows and the second the columns. An entry goes by the name of its field:
``a0`` is a row, ``b1`` a column, ``a0b1`` both at once, and ``b1|a0`` the column given the row.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from dicebook.activities.calculator.form import Field, Form, Slip, Typed, at, names_in
from dicebook.activities.calculator.pictures import under
from dicebook.activities.calculator.result import Result, Section, chance, maths, step, words
from dicebook.activities.calculator.scripts import fraction, printed, script
from dicebook.activities.calculator.writing import brief, formula, line, short, stated
from dicebook.chains.diagram import shortened
from dicebook.statistics.gaps import Filling, Rule, fill
from dicebook.statistics.two_way import TwoWayTable
from dicebook.support import plot
from dicebook.support.markup import Content, grid
from dicebook.wording.sentences import Html, _, paragraph

MAX_BRANCHES = 4
ALL = "all"
_ROW, _FIRST_X, _SECOND_X, _NAME_ROOM = 34, 64, 196, 68

Entries = Mapping[str, Fraction]


class Stages(NamedTuple):
    """The names of the `rows` and the `columns`, by their entries."""

    rows: Mapping[str, str]
    columns: Mapping[str, str]

    @staticmethod
    def of(rows: Sequence[str], columns: Sequence[str]) -> "Stages":
        if set(rows) & set(columns):  # as in two draws from one urn
            rows, columns = [f"{name}₁" for name in rows], [f"{name}₂" for name in columns]
        return Stages(
            {f"a{i}": name for i, name in enumerate(rows[:MAX_BRANCHES])},
            {f"b{j}": name for j, name in enumerate(columns[:MAX_BRANCHES])},
        )

    @staticmethod
    def as_typed(typed: Typed) -> "Stages":
        return Stages.of(names_in(typed.get("rows", "")), names_in(typed.get("columns", "")))

    @staticmethod
    def read(form: Form) -> "Stages":
        return Stages.of(form.names("rows", MAX_BRANCHES), form.names("columns", MAX_BRANCHES))

    @property
    def cells(self) -> list[str]:
        return [row + column for row in self.rows for column in self.columns]

    def names(self, entry: str) -> list[str]:
        return [{**self.rows, **self.columns}[key] for key in re.findall(r"[ab]\d", entry)]

    def symbol(self, entry: str) -> str:
        return f"P({(' | ' if '|' in entry else ' ∩ ').join(self.names(entry))})"

    def in_words(self, entry: str) -> str:
        first, *rest = self.names(entry)
        return _both(first, *rest) if rest else first

    def sums(self) -> list[Rule]:
        return [
            *(Rule(column, tuple(row + column for row in self.rows)) for column in self.columns),
            *(Rule(row, tuple(row + column for column in self.columns)) for row in self.rows),
            Rule(ALL, tuple(self.rows)),
            Rule(ALL, tuple(self.columns)),
        ]

    def asking(self) -> list[Field]:
        single = {**self.rows, **self.columns}
        events = single | {cell: self.in_words(cell) for cell in self.cells}
        return [
            Field("event", _("The chance of"), events),
            Field("given", _("Given"), {"none": _("nothing")} | single),
        ]


def filled_in(
    given: Entries, rules: Sequence[Rule], stages: Stages, name: Callable[[str], str]
) -> Filling:
    """With every cell known, or else a slip."""
    filling = fill(given, rules)
    if rule := filling.broken:
        entries = (*rule.parts, rule.whole)
        *parts, whole = (
            short(filling.entries[e]) if e in filling.entries else "?" for e in entries
        )
        sign = " × " if rule.is_product else " + "
        equation = formula(f"{sign.join(['{}'] * len(parts))} = {{}}", *parts, whole)
        last = filling.steps[-1][0] if filling.steps else None
        if last and not 0 <= filling.entries[last] <= filling.entries.get(ALL, inf):
            equation = stated(name(last), filling.entries[last])
        sentence = _(
            "The entries do not fit together. They would need: {equation}.", equation=equation
        )
        typed = [
            entry for entry in (*given, rule.whole, *rule.parts) if entry in given and entry != ALL
        ]
        raise Slip(str(typed[-1]), sentence)
    if gap := next((cell for cell in stages.cells if cell not in filling.entries), None):
        raise Slip(gap, _("The other entries do not settle this one. Please fill in one more."))
    return filling


def gap_line(entry: str, rule: Rule, entries: Entries, name: Callable[[str], str]) -> str:
    """How a rule gives an entry."""
    known: Mapping[Any, Fraction] = entries
    others = [known[part] for part in rule.parts if part != entry and part in known]
    if entry == rule.whole:
        sign, values = " × " if rule.is_product else " + ", others
    else:
        sign, values = " ÷ " if rule.is_product else " − ", [known[rule.whole], *others]
    return line(name(entry), sign.join(["{}"] * len(values)), *values, result=entries[entry])


def result(
    form: Form, stages: Stages, filling: Filling, steps: Sequence[Html | None], section: Section
) -> Result:
    entries, event, given = filling.entries, form["event"], form["given"]
    cells = {
        name: {other: entries[row + column] for column, other in stages.columns.items()}
        for row, name in stages.rows.items()
    }
    with at(stages.cells[0]):
        table = TwoWayTable(cells)
    asked, known = stages.names(event), stages.names(given)
    with at("given"):
        answer = table.chance(*asked, given=known[0] if known else None)
    both = sum(entries[c] for c in stages.cells if {*asked, *known} <= set(stages.names(c)))
    symbol = f"P({' ∩ '.join(asked)}{''.join(f' | {name}' for name in known)})"
    below = entries[given if known else ALL]
    if known:
        sentence = _("Keep only what is given, and take the event's share of that.")
    else:
        sentence = _("Take the event's share of the whole.")
    dependent, independence = _independence(table, stages)
    rows = ",\n".join(
        f"    {row!r}: {{{', '.join(f'{c!r}: {fraction(v)}' for c, v in line_.items())}}}"
        for row, line_ in cells.items()
    )
    arguments = ", ".join([*map(repr, asked), *(f"given={name!r}" for name in known)])
    python = script(
        f"table = classroom.TwoWayTable({{\n{rows},\n}})",
        f"answer = table.chance({arguments})",
        printed(answer),
        "table",
    )
    marked = {*asked, *known}
    shown = [
        _tree(table, marked, _("The tree. The paths of the event are drawn heavy.")),
        _tree(table.turned(), marked, _("The tree turned round.")),
        _table(stages, entries),
    ]
    return Result(
        [chance(symbol, answer), words(_("Independent?"), _("No") if dependent else _("Yes"))],
        shown,
        [*steps, step(sentence, line(symbol, "{} ÷ {}", both, below, result=answer)), independence],
        section,
        python,
        filled={entry: brief(entries[entry]) for entry, _rule in filling.steps},
    )


def _independence(table: TwoWayTable, stages: Stages) -> tuple[bool, Html]:
    def fits(cell: str) -> bool:
        row, column = stages.names(cell)
        return table.chance(row, column) == table.chance(row) * table.chance(column)

    cell = min(stages.cells, key=fits)
    first, second = (table.chance(name) for name in stages.names(cell))
    product = formula("{} × {}", stages.symbol(cell[:2]), stages.symbol(cell[2:]))
    lines = [
        line(product, "{} × {}", first, second, result=first * second),
        stated(stages.symbol(cell), table.chance(*stages.names(cell))),
    ]
    if fits(cell):
        return False, step(
            _("Each cell's chance is its row's times its column's, as here."), *lines
        )
    return True, step(_("These two differ, so the stages are not independent."), *lines)


def _both(row: str, column: str) -> str:
    return _("{row} and {column}", row=row, column=column)


def _table(stages: Stages, entries: Entries) -> Html:
    def row(name: str, key: str, total: str) -> list[Content]:
        keys = (*(key + column for column in stages.columns), total)
        return [name, *(maths(short(entries[entry])) for entry in keys)]

    rows = [*(row(name, key, key) for key, name in stages.rows.items()), row(_("Total"), "", ALL)]
    return grid([_("Row"), *stages.columns.values(), _("Total")], rows, _("The two-way table"))


def _tree(table: TwoWayTable, marked: set[str], caption: str) -> Html:
    """A branch of chance 0 has no chances after it, and so ends there."""
    forks = {
        name: branch if isinstance(branch, tuple) else (branch, {})
        for name, branch in table.tree().items()
    }
    count = sum(len(follow) or 1 for _chance, follow in forks.values())
    root, top, rows, told = 8.0 + _ROW * (count + 1) / 2, 8.0 + _ROW, [], []
    lines: list[Content] = []
    labels: list[Content] = [plot.text(_("Path"), plot.WIDTH - 2, 14, "end")]

    def branch(start: complex, end: complex, name: str, value: Fraction, heavy: bool) -> None:
        lines.append(plot.path("heavy" if heavy else "line", "M", start, "L", end))
        middle = 0.45 * start + 0.55 * end + (14j if end.imag > start.imag else -6j)
        labels.append(plot.text(brief(value), middle.real - 3, middle.imag))
        labels.append(plot.text(shortened(name, 11), end.real + 3, end.imag + 4, "start"))

    for name, (first, follow) in forks.items():
        middle = top + _ROW * (max(len(follow), 1) - 1) / 2
        chosen = [other for other in follow if marked <= {name, other}]
        branch(complex(2, root), complex(_FIRST_X, middle), name, first, bool(chosen))
        for place, (other, second) in enumerate(follow.items()):
            y, start = top + _ROW * place, complex(_FIRST_X + _NAME_ROOM, middle)
            branch(start, complex(_SECOND_X, y), other, second, other in chosen)
            weight = "bold" if other in chosen else None
            labels.append(plot.text(brief(first * second), 338, y + 4, "end", font_weight=weight))
            path = _both(name, other)
            rows.append([path, *(maths(short(p)) for p in (first, second, first * second))])
            told.append(_("{path}: {chance}.", path=path, chance=brief(first * second)))
        top += _ROW * max(len(follow), 1)
    header = [_("Path"), _("First branch"), _("Second branch"), _("Product")]
    data = under(caption, header, rows)
    return plot.picture(paragraph(caption, *told), top - 10, lines, labels, table=data)
