"""Chapter 7: a transition matrix from a story, and the shares that it moves on."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.classroom.problems.calculation import as_percent, sum_of, worked, written
from dicebook.classroom.problems.draw import Draw
from dicebook.classroom.problems.family import Draft, family
from dicebook.wording.sentences import N_, _, all_of, paragraph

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
        N_("A club's members train at three gyms: places 1, 2 and 3. One step is a year."),
        N_("A firm keeps its cars at three depots: places 1, 2 and 3. One step is a week."),
        N_("A park's deer graze in three meadows: places 1, 2 and 3. One step is a day."),
    )
    a_to_b, a_to_c, b_to_c, c_to_a = moves.values()
    rules = _(
        "In every step, {a_to_b} of those at place 1 move to place 2, and {a_to_c} to place 3. "
        "Of those at place 2, {b_to_c} move to place 3. Of those at place 3, {c_to_a} move to "
        "place 1. All the others stay.",
        a_to_b=as_percent(a_to_b),
        a_to_c=as_percent(a_to_c),
        b_to_c=as_percent(b_to_c),
        c_to_a=as_percent(c_to_a),
    )
    question = _(
        "At the start, {at_a} are at place 1, {at_b} at place 2, and the rest at place 3. Write "
        "down the transition matrix. What share is at place {state} after two steps?",
        at_a=as_percent(at_a),
        at_b=as_percent(at_b),
        state=end + 1,
    )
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
                "Give each place a row with the shares that leave it for each other place. Those "
                "who stay make the row add up to 1. Then multiply the starting row by this matrix, "
                "once for each step."
            ),
            *(
                _(
                    "From {state} to 1, 2 and 3: {chances}.",
                    state=state,
                    chances=all_of(map(written, row)),
                )
                for state, row in enumerate(rows, 1)
            ),
            _("The starting row times each column gives the three shares after one step."),
            *(_worked_product(start, column) for column in columns),
            _("The second step needs only column {state}.", state=end + 1),
            _worked_product(after_one, columns[end]),
        ],
        _times(after_one, columns)[end],
        {
            after_one[end]: _("That is the share after one step."),
            2 * after_one[end] - start[end]: _(
                "The second step starts from new shares, so it does not repeat the first change."
            ),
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
