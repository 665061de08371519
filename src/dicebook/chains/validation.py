"""What makes a matrix the transition matrix of an absorbing chain."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import islice
from math import isclose

import numpy as np
import sympy as sp

from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _, ngettext

MAX_STATES = 50
# How far a row of floats may miss 1, in double and in single precision.
_ROUNDING, _SINGLE_ROUNDING = 1e-12, 1e-6


def read_chain(rows: object, states: object) -> tuple[sp.ImmutableMatrix, tuple[Hashable, ...]]:
    """A square matrix with exact entries, and its states. Rows and entries may go by state."""
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    if isinstance(rows, str | Set) or not isinstance(rows, Iterable):
        raise Refusal(_("A transition matrix is a list of rows, not {value}.", value=quoted(rows)))
    listed = list(islice(rows, MAX_STATES + 1))
    if not 0 < len(listed) <= MAX_STATES:
        raise Refusal(_("A transition matrix has 1 to {limit} rows.", limit=MAX_STATES))
    if states is None:
        states = listed if isinstance(rows, Mapping) else range(len(listed))
    labels = _labels(states, len(listed))
    if isinstance(rows, Mapping):
        listed = _by_state(rows, labels)
    return sp.ImmutableMatrix([_row(row, labels) for row in listed]), labels


def _labels(states: object, count: int) -> tuple[Hashable, ...]:
    labels = tuple(islice(states, MAX_STATES + 1)) if isinstance(states, Iterable) else ()
    with suppress(TypeError):  # a label that cannot be hashed
        if len(labels) == len(set(labels)) == count:
            return labels
    raise Refusal(
        ngettext(
            "Expected {count} state, not {value}.",
            "Expected {count} different states, not {value}.",
            count,
            value=quoted(states),
        )
    )


def _by_state(mapping: Mapping[Hashable, object], states: Sequence[Hashable]) -> list[object]:
    if unknown := [key for key in mapping if key not in states]:
        raise Refusal(
            _(
                "{value} is not one of the states {states}. Each state needs a row.",
                value=quoted(unknown[0]),
                states=quoted(states),
            )
        )
    return [mapping.get(state, 0) for state in states]


def _row(row: object, states: Sequence[Hashable]) -> list[sp.Expr]:
    if isinstance(row, Mapping):
        row = _by_state(row, states)
    if isinstance(row, str | Set) or not isinstance(row, Collection) or len(row) != len(states):
        raise Refusal(
            ngettext(
                "The matrix must be square: expected {count} entry in {row}.",
                "The matrix must be square: expected {count} entries in {row}.",
                len(states),
                row=quoted(row),
            )
        )
    given = [_number(entry) for entry in row]
    exact = [_exact(entry) for entry in given]
    floats = [entry for entry in given if entry.is_Float]
    if floats and (missing := 1 - sp.Add(*exact)).is_number:
        # The largest entry takes up the rounding, so that a tiny chance stays as it is.
        single = all(entry == float(np.float32(entry)) for entry in floats)
        if abs(missing) <= (_SINGLE_ROUNDING if single else _ROUNDING):
            exact[exact.index(max(exact))] += missing
    return exact


def check_rows(matrix: sp.ImmutableMatrix, states: Sequence[Hashable]) -> None:
    """Require a probability distribution in each row."""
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


def _number(entry: object) -> sp.Expr:
    # strict=True refuses text, which sympify would otherwise evaluate as code.
    try:
        value = sp.sympify(entry, strict=True)
    except sp.SympifyError:
        value = None
    if not isinstance(value, sp.Expr) or (value.is_number and not value.is_real):
        raise Refusal(
            _("An entry is a number or a SymPy expression, not {value}.", value=quoted(entry))
        )
    return value


def _exact(value: sp.Expr) -> sp.Expr:
    """A float becomes the simple fraction that it stands for, or else its fifteen digits."""
    if not value.is_Float:
        return sp.nsimplify(value, rational=True) if value.has(sp.Float) else value
    simple = sp.Rational(float(value)).limit_denominator(10**6)
    return (
        simple if isclose(simple, value, rel_tol=1e-15) else sp.Rational(str(sp.Float(value, 15)))
    )
