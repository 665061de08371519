"""The picture and the equations of a small chain."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import inf

from dicebook.activities.calculator.pictures import under
from dicebook.activities.calculator.result import step
from dicebook.activities.calculator.writing import Number, formula, short, stated
from dicebook.activities.chains import diagram_picture
from dicebook.chains.diagram import lay_out
from dicebook.chains.transitions import Row
from dicebook.wording.sentences import Html, _


def unknowns(letter: str, states: Sequence[str]) -> list[str]:
    return [f"{letter}({state})" for state in states]


def weighted(chances: Sequence[Fraction], names: Sequence[str]) -> list[str]:
    """The terms of a sum, less those with the factor 0."""
    pairs = zip(chances, names, strict=True)
    return [name if p == 1 else formula("{} × {}", p, name) for p, name in pairs if p and name]


def diagram(rows: Sequence[Row], names: Sequence[str], notes: Sequence[str], into: int) -> Html:
    caption = _("The chain. The arrows into “{state}” stand out.", state=names[into])
    moves = [
        [source, target, short(chance)]
        for source, row in zip(names, rows, strict=True)
        for target, chance in zip(names, row, strict=True)
        if chance
    ]
    header = [_("From"), _("To"), _("Chance of the move")]
    captions = list(zip(names, notes, strict=True))
    table = under(caption, header, moves)
    return diagram_picture.show(lay_out(rows), caption, captions, into=into, table=table)


def wait_steps(
    rows: Sequence[Row],
    states: Sequence[str],
    means: Sequence[Number],
    targets: Collection[int],
    opening: str,
) -> list[Html]:
    """An equation for each state that waits, and their solution."""
    waiting = [i for i, mean in enumerate(means) if i not in targets and mean != inf]
    names = [name if i in waiting else "" for i, name in enumerate(unknowns("m", states))]
    equations = (f"{names[i]} = {' + '.join(['1', *weighted(rows[i], names)])}" for i in waiting)
    solutions = (stated(names[i], means[i]) for i in waiting)
    return [step(opening, *equations), step(_("Solve these equations."), *solutions)]
