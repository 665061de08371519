"""The wait for some faces in a row."""

from collections.abc import Sequence
from operator import mul

from dicebook.activities.calculator import chain_steps, pictures, sections
from dicebook.activities.calculator.form import Field, Form, Typed, at
from dicebook.activities.calculator.result import Example, Question, Result, amount, chance, step
from dicebook.activities.calculator.scripts import script
from dicebook.activities.calculator.writing import stated
from dicebook.chains.counting import MAX_SIDES
from dicebook.chains.diagram import MAX_DRAWN
from dicebook.chains.first_step import after, starting_in, waits
from dicebook.chains.sequences import read_sequence, sequence_rows
from dicebook.chains.transitions import Row
from dicebook.throws import spell
from dicebook.wording.sentences import N_, _

MAX_ROLLS = 1000


def _fields(_typed: Typed) -> list[Field]:
    return [
        Field("faces", _("Faces in a row")),
        Field("sides", _("Sides of the die")),
        Field("rolls", _("Within so many rolls")),
    ]


def _solve(form: Form) -> Result:
    sides = form.whole("sides", 2, MAX_SIDES)
    with at("faces"):
        faces = read_sequence(form["faces"], sides)
    rolls, rows, end = form.whole("rolls", 1, MAX_ROLLS), sequence_rows(faces, sides), len(faces)
    means, within = waits(rows, [end]), after(rows, starting_in(0, rows), rolls)[end]
    label = _("Chance within {rolls} rolls", rolls=rolls) if rolls > 1 else _("Chance at once")
    findings = [amount(_("Mean number of rolls"), means[0]), chance(label, within)]

    last = max(rolls, int(min(5 * means[0] / 2, MAX_ROLLS)))
    columns = pictures.columns_of(_ending_at(rows, last), lambda n: n <= rolls)
    caption = _("The roll on which the wait ends. Those in time are shaded and underlined.")
    names = [str(state) for state in range(end + 1)]
    matched = [spell(faces[:state]) if end <= 4 else "" for state in range(end + 1)]
    shown = [
        pictures.column_chart(columns, _("Rolls"), caption),
        chain_steps.diagram(rows, names, matched, end) if len(rows) <= MAX_DRAWN else None,
    ]
    states = _(
        "Let the state be how many of these faces the latest rolls match. It starts at 0, and the "
        "wait ends at {last}.",
        last=end,
    )
    equations = _(
        "Call m the mean wait from each state. It is one roll, plus the wait from where that roll "
        "leads."
    )
    steps = [
        step(states, spell(faces)),
        *chain_steps.wait_steps(rows, names, means, [end], equations),
        step(
            _("Move the chances along the arrows once a roll, and read off the last state."),
            stated(f"P(X ≤ {rolls})", within),
        ),
    ]
    python = script(
        f"chain = chains.pattern_chain({list(faces)}, sides={sides})",
        "answer = chain.expected_steps()",
        "print(answer)",
        f"print(float(chain.absorbed_within({rolls})))",
    )
    return Result(findings, shown, steps, sections.MEAN_WAIT, python)


def _ending_at(rows: Sequence[Row], last: int) -> dict[float, float]:
    columns = [list(map(float, column)) for column in zip(*rows, strict=True)]
    running, ends = [1.0] + [0.0] * (len(rows) - 2), dict[float, float]()
    for roll in range(1, last + 1):
        *running, ends[roll] = (sum(map(mul, running, column)) for column in columns)
    return ends


def _examples() -> list[Example]:
    return [Example(_("Until two sixes in a row"), {"faces": "6, 6", "sides": "6", "rolls": "20"})]


WAIT = Question(N_("The wait for a sequence"), _fields, _solve, _examples)
