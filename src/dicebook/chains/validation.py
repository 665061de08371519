"""What makes a matrix the transition matrix of an absorbing chain."""

from collections.abc import Hashable, Iterable, Sequence, Sized
from itertools import islice

import sympy as sp

from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _, ngettext

MAX_STATES = 50


def read_matrix(rows: sp.MatrixBase | Iterable[Iterable[object]]) -> sp.ImmutableMatrix:
    """A square matrix with exact entries."""
    rows = rows.tolist() if isinstance(rows, sp.MatrixBase) else rows
    if not isinstance(rows, Iterable):
        raise Refusal(_("A transition matrix is a list of rows, not {value}.", value=quoted(rows)))
    lines = list(islice(rows, MAX_STATES + 1))
    if not 0 < len(lines) <= MAX_STATES:
        raise Refusal(_("A transition matrix has 1 to {limit} rows.", limit=MAX_STATES))
    for row in lines:
        if not isinstance(row, Sized) or len(row) != len(lines):
            raise Refusal(
                ngettext(
                    "The matrix must be square: expected {count} entry in {row}.",
                    "The matrix must be square: expected {count} entries in {row}.",
                    len(lines),
                    row=quoted(row),
                )
            )
    return sp.ImmutableMatrix([[_exact(entry) for entry in row] for row in lines])


def check_rows(matrix: sp.ImmutableMatrix, states: Sequence[Hashable]) -> None:
    """Require one distinct label a row, and a probability distribution in each."""
    if len(states) != matrix.rows or len(set(states)) != len(states):
        raise Refusal(
            ngettext(
                "Expected {count} state, not {value}.",
                "Expected {count} different states, not {value}.",
                matrix.rows,
                value=quoted(states),
            )
        )
    for state, row in zip(states, matrix.tolist(), strict=True):
        if any(entry.is_negative for entry in row):
            raise Refusal(
                _(
                    "The row of state {state} has a negative entry: {row}.",
                    state=repr(state),
                    row=str(row),
                )
            )
        if (total := sp.cancel(sum(row))) != 1:
            raise Refusal(
                _(
                    "The row of state {state} adds up to {total}, not 1.",
                    state=repr(state),
                    total=str(total),
                )
            )


def find_absorbing(matrix: sp.ImmutableMatrix, states: Sequence[Hashable]) -> list[int]:
    """The indices of the absorbing states; every other state must lead to one."""
    indices = range(matrix.rows)
    absorbing = [i for i in indices if sp.cancel(matrix[i, i]) == 1]
    if not absorbing:
        raise Refusal(_("No state is absorbing: expected a 1 somewhere on the diagonal."))
    reached = list(absorbing)
    for target in reached:
        reached += [i for i in indices if i not in reached and sp.cancel(matrix[i, target]) != 0]
    if stuck := [states[i] for i in indices if i not in reached]:
        raise Refusal(_("The states {states} never lead to an absorbing state.", states=str(stuck)))
    return absorbing


def _exact(entry: object) -> sp.Expr:
    # strict=True refuses text, which sympify would otherwise evaluate as code.
    try:
        value = sp.sympify(entry, strict=True)
    except sp.SympifyError:
        value = None
    if not isinstance(value, sp.Expr) or (value.is_number and not value.is_real):
        raise Refusal(
            _("An entry is a number or a SymPy expression, not {value}.", value=quoted(entry))
        )
    return sp.nsimplify(value, rational=True) if value.has(sp.Float) else value
