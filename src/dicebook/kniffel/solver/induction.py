"""Backward induction: the value of every state, from the last turn to the first.

A row of `values` is a hand, and a column a state. Each step works in place, one row at a time,
which spares NumPy from copying anything.
"""

from functools import cache
from operator import itemgetter

import numpy as np

from dicebook.kniffel.boxes import DICE, LOWER, ROLLS, UPPER
from dicebook.kniffel.rules import PRESETS, Rules
from dicebook.kniffel.solver.arrays import BATCH, Floats, Ints, batches, combine_rows, empty_rows
from dicebook.kniffel.solver.hands import GROWN, HANDS, KEEPS, SHRUNK
from dicebook.kniffel.solver.options import FIVE_ALIKE
from dicebook.kniffel.solver.transitions import Transitions, transitions_of
from dicebook.throws import FACES, weights

_FIRST_ROLL = np.array(list(weights(DICE).values())) / len(FACES) ** DICE
_GROWN_ROWS = [itemgetter(*grown) for grown in GROWN]
_SIXTH = np.array(1 / len(FACES))  # a Python float would be converted anew in every call


def solve_table(rules: Rules) -> Floats:
    """The mean of the points still to come from each state, under the best play."""
    transitions = transitions_of(rules)
    table = np.zeros(len(transitions.states))
    hands = empty_rows(len(HANDS), BATCH)  # shared by all batches, since fresh memory is slow
    for states in reversed(transitions.by_turn()):
        for batch in batches(states):
            worth = transitions.worth(batch, table)
            throws = first_throw_values(transitions, batch, worth, hands[:, : len(batch)])
            table[batch] = np.einsum("t,ts->s", _FIRST_ROLL, throws)
    return table


def first_throw_values(
    transitions: Transitions, batch: Ints, worth: Floats, values: Floats
) -> Floats:
    """What each throw is worth after a turn's first roll. The work is done in `values`."""
    choose_entry(transitions, batch, worth, values)
    for _ in range(ROLLS - 1):
        roll(values)
        choose_keep(values)
    return values[KEEPS:]


def roll(values: Floats) -> None:
    """Give each keep the mean of the six hands with one die more."""
    rows = list(values)
    for keep in reversed(range(KEEPS)):
        row = rows[keep]
        combine_rows(np.add, _GROWN_ROWS[keep](rows), row)
        np.multiply(row, _SIXTH, out=row)


def choose_keep(values: Floats) -> None:
    """Give each hand the value of the best keep within it."""
    rows = list(values)
    for row, smaller in zip(rows, SHRUNK, strict=True):
        for keep in smaller:
            np.maximum(row, rows[keep], out=row)


def choose_entry(transitions: Transitions, batch: Ints, worth: Floats, values: Floats) -> None:
    """Give each throw in `values`, which has a row for every hand, the worth of its best entry."""
    rows, throws = list(worth), values[KEEPS:]
    best_zero, best_lower = empty_rows(2, len(batch))
    # A 0 is never better than points in the same box, so the best 0 can be offered to every
    # throw. That leaves about five boxes to compare instead of thirteen.
    zeros = [
        row for row, entry in enumerate(transitions.entries) if entry.points == entry.extra == 0
    ]
    combine_rows(np.maximum, [rows[row] for row in zeros], best_zero)
    for lower, uppers in _scoring_rows(transitions).items():
        combine_rows(np.maximum, [best_zero, *(rows[row] for row in lower)], best_lower)
        for throw, upper in uppers.items():
            combine_rows(np.maximum, [best_lower, *(rows[row] for row in upper)], throws[throw])
    # The plain entries are those of the basic rules, which therefore need no more.
    if transitions.states.rules != PRESETS["basic"]:
        for throw in FIVE_ALIKE:
            allowed = np.take_along_axis(worth, transitions.five_alike_rows(throw, batch), axis=0)
            allowed.max(axis=0, out=throws[throw])


@cache
def _scoring_rows(transitions: Transitions) -> dict[tuple[int, ...], dict[int, tuple[int, ...]]]:
    """Each throw's upper entries that score, grouped by the lower ones, which many share."""
    groups: dict[tuple[int, ...], dict[int, tuple[int, ...]]] = {}
    for throw, rows in enumerate(transitions.plain_rows.tolist()):
        boxes = {
            row: transitions.entries[row].box for row in rows if transitions.entries[row].points
        }
        lower = tuple(row for row, box in boxes.items() if box in LOWER)
        upper = tuple(row for row, box in boxes.items() if box in UPPER)
        groups.setdefault(lower, {})[throw] = upper
    return groups
