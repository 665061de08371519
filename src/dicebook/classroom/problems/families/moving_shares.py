"""Chapter 7: a transition matrix from a story, and the shares that it moves on."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, all_of, paragraph

_STATES = "ABC"

Row = Sequence[Fraction]


def _times(row: Row, columns: Sequence[Row]) -> list[Fraction]:
    return [sum((a * b for a, b in zip(row, c, strict=True)), Fraction(0)) for c in columns]


def _worked_product(row: Row, column: Row) -> str:
    factors = (factor for pair in zip(row, column, strict=True) for factor in pair)
    return worked(sum_of("{} × {}", len(row)), *factors, result=_times(row, [column])[0])


@family(7, N_("A matrix from a story"))
def shares_after_steps(draw: Draw) -> Draft:
    moves = {move: draw.percent(5, 40) for move in ("a_to_b", "a_to_c", "b_to_c", "c_to_a")}
    at_a, at_b, end = draw.percent(10, 60, 10), draw.percent(10, 30, 10), draw.whole(0, 2)
    story = draw.sentence(
        N_("Each member of a sports club trains at gym A, B or C. One step is a year."),
        N_("Each of a firm's hire cars is kept at depot A, B or C. One step is a week."),
        N_("Each deer in a park grazes at meadow A, B or C. One step is a day."),
    )
    rules = _(
        "In every step, {a_to_b} of those at A move to B, and {a_to_c} to C. Of those at B, "
        "{b_to_c} move to C. Of those at C, {c_to_a} move to A. All the others stay.",
        **{move: as_percent(share) for move, share in moves.items()},
    )
    question = _(
        "At the start, {at_a} are at A, {at_b} at B, and the rest at C. Write down the transition "
        "matrix. What share is at {state} after two steps?",
        at_a=as_percent(at_a),
        at_b=as_percent(at_b),
        state=_STATES[end],
    )
    a_to_b, a_to_c, b_to_c, c_to_a = moves.values()
    rows = [
        (1 - a_to_b - a_to_c, a_to_b, a_to_c),
        (Fraction(0), 1 - b_to_c, b_to_c),
        (c_to_a, Fraction(0), 1 - c_to_a),
    ]
    columns = list(zip(*rows, strict=True))
    start = (at_a, at_b, 1 - at_a - at_b)
    after_one = _times(start, columns)
    return Draft(
        "\n".join([paragraph(story, rules), question]),
        [
            _(
                "Give each state a row that says where its members go. Those who stay make the "
                "row add up to 1. Then multiply the row of shares by this matrix, once a step."
            ),
            *(
                _(
                    "From {state} to A, B and C: {shares}.",
                    state=state,
                    shares=all_of(map(written, row)),
                )
                for state, row in zip(_STATES, rows, strict=True)
            ),
            _("The starting row times each column gives the shares at A, B and C after one step."),
            *(_worked_product(start, column) for column in columns),
            _("The second step needs only the column of {state}.", state=_STATES[end]),
            _worked_product(after_one, columns[end]),
        ],
        _times(after_one, columns)[end],
        {
            after_one[end]: _("That is the share after one step."),
            start[end]: _("That is the share at the start."),
            _times(_times(start, rows), rows)[end]: _(
                "Multiply the shares by the columns of the matrix, and not by its rows."
            ),
            start[end] * rows[end][end] ** 2: _(
                "Those are the ones who never leave. Add those who arrive."
            ),
        },
        {**moves, "at_a": at_a, "at_b": at_b, "end": end},
    )
