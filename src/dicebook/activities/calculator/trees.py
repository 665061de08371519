"""A tree of two stages, and a two-way table, each with gaps."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Any

from dicebook.activities.calculator import sections, two_stages
from dicebook.activities.calculator.form import LARGEST, Field, Form, Grid, Slip, Typed
from dicebook.activities.calculator.result import Example, Question, Result, step
from dicebook.activities.calculator.two_stages import ALL, Stages, filled_in, gap_line
from dicebook.activities.calculator.writing import formula, stated
from dicebook.statistics.gaps import Filling, Rule
from dicebook.wording.sentences import N_, Html, _


def _tree_grid(stages: Stages) -> Grid:
    def field(entry: str) -> Field:
        return Field(entry, stages.symbol(entry))

    rows: list[tuple[str, Sequence[Field | None]]] = []
    for row, name in stages.rows.items():
        rows.append((name, [field(row), None]))
        rows += [
            (f"\N{EM SPACE}↳ {other}", [field(f"{column}|{row}"), field(row + column)])
            for column, other in stages.columns.items()
        ]
    rows += [
        (_("{name}, in all", name=name), [None, field(column)])
        for column, name in stages.columns.items()
    ]
    caption = _("Fill in the chances that you know. The others are worked out.")
    return Grid(caption, [_("Branch"), _("Its chance"), _("Whole path")], rows)


def _tree_fields(typed: Typed) -> list[Field | Grid]:
    stages = Stages.as_typed(typed)
    return [
        Field("rows", _("First branches, with commas between"), wide=True),
        Field("columns", _("Second branches"), wide=True),
        _tree_grid(stages),
        *stages.asking(),
    ]


def _tree(form: Form) -> Result:
    stages = Stages.read(form)
    typed = (field.name for field in _tree_grid(stages).fields if form[field.name])
    given = {entry: form.exact(entry, 0, 1) for entry in typed} | {ALL: Fraction(1)}
    forks = [
        Rule(ALL, tuple(stages.rows)),
        *(Rule(ALL, tuple(f"{column}|{row}" for column in stages.columns)) for row in stages.rows),
    ]
    paths = [Rule(cell, (cell[:2], f"{cell[2:]}|{cell[:2]}"), True) for cell in stages.cells]
    filling = filled_in(given, [*forks, *paths, *stages.sums()], stages, stages.symbol)

    def reason(found: tuple[Any, Rule | None]) -> str:
        if (rule := found[1]) is None:
            return _("No single rule gives the next entry, but together they do.")
        if rule.is_product:
            return _("Multiply along a path. If its product is known, divide instead.")
        if rule.whole == ALL:
            return _("The chances at a fork add up to 1.")
        return _("An event's chance is the sum of its paths.")

    steps = [
        step(sentence, *(text for one in found for text in _tree_lines(*one, filling, stages)))
        for sentence, found in groupby(filling.steps, reason)
    ]
    return two_stages.result(form, stages, filling, steps, sections.TREE)


def _tree_lines(entry: str, rule: Rule | None, filling: Filling, stages: Stages) -> list[str]:
    before = _known_before(entry, filling)
    if rule is not None:
        return [gap_line(entry, rule, before, stages.symbol)]
    equations = [
        formula("{} × x + {} × (1 − x) = {}", *(before[key] for key in keys))
        for column in stages.columns
        if entry == "a0" and len(stages.rows) == 2
        if set(keys := (f"{column}|a0", f"{column}|a1", column)) <= set(before)
    ]
    name = stages.symbol(entry)
    return [*equations[:1], stated(f"x = {name}" if equations else name, before[entry])]


def _known_before(entry: str, filling: Filling) -> dict[str, Fraction]:
    """With the entry itself."""
    found = [one for one, _rule in filling.steps]
    later = found[found.index(entry) + 1 :]
    return {key: value for key, value in filling.entries.items() if key not in later}


def _table_name(stages: Stages, entry: str) -> str:
    if entry == ALL:
        return _("Total")
    name = stages.in_words(entry)
    return name if entry in stages.cells else _("{name}, in all", name=name)


def _table_grid(stages: Stages) -> Grid:
    def fields(row: str, total: str) -> list[Field | None]:
        entries = (*(row + column for column in stages.columns), total)
        return [Field(entry, _table_name(stages, entry)) for entry in entries]

    rows = [(name, fields(row, row)) for row, name in stages.rows.items()]
    caption = _("Fill in the counts or the chances that you know. The others are worked out.")
    header = [_("Row"), *stages.columns.values(), _("Total")]
    return Grid(caption, header, [*rows, (_("Total"), fields("", ALL))])


def _table_fields(typed: Typed) -> list[Field | Grid]:
    stages = Stages.as_typed(typed)
    return [
        Field("rows", _("Rows, with commas between"), wide=True),
        Field("columns", _("Columns"), wide=True),
        _table_grid(stages),
        *stages.asking(),
    ]


def _table(form: Form) -> Result:
    stages = Stages.read(form)
    typed = (field.name for field in _table_grid(stages).fields if form[field.name])
    given = {entry: form.exact(entry, 0, LARGEST) for entry in typed}
    steps: list[Html] = []
    if (
        ALL not in given
        and max(given.values(), default=1) <= 1
        and any(v % 1 for v in given.values())
    ):
        given[ALL] = Fraction(1)
        steps.append(step(_("The entries are chances, so their total is 1.")))
    shares = [entry for entry in given if re.search("[%％]", form[entry])]
    if shares and max(given.values()) > 1:
        raise Slip(shares[0], _("Give every entry as a count, or every entry as a chance."))
    filling = filled_in(given, stages.sums(), stages, partial(_table_name, stages))

    def worked(entry: str, rule: Rule | None) -> str:
        if rule is None:
            return stated(_table_name(stages, entry), filling.entries[entry])
        known = _known_before(entry, filling)
        return gap_line(entry, rule, known, partial(_table_name, stages))

    if filling.steps:
        sentence = _("Each row and column adds up to its total. Start where there is just one gap.")
        steps.append(step(sentence, *(worked(*found) for found in filling.steps)))
    return two_stages.result(form, stages, filling, steps, sections.TABLE)


def _tree_examples() -> list[Example]:
    test = {"rows": _("ill, healthy"), "columns": _("positive, negative")}
    test |= {"a0": "1%", "b0|a0": "90%", "b0|a1": "5%", "event": "a0", "given": "b0"}
    late = {"rows": _("rain, dry"), "columns": _("late, on time")}
    late |= {"b0|a0": "40%", "b0|a1": "10%", "b0": "19%", "event": "a0", "given": "none"}
    return [Example(_("Ill, after a positive test?"), test), Example(_("A missing branch"), late)]


def _table_examples() -> list[Example]:
    pupils = {"rows": _("juniors, seniors"), "columns": _("bicycle, bus")}
    pupils |= {"a0b0": "36", "a0": "120", "b0": "80", ALL: "200", "event": "a1", "given": "b0"}
    return [Example(_("A table with gaps"), pupils)]


TREE = Question(N_("A tree diagram"), _tree_fields, _tree, _tree_examples)
TABLE = Question(N_("A two-way table"), _table_fields, _table, _table_examples)
