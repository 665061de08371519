"""Exact statistics of the best play, by following every game's chance from the first turn on."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from dicebook.kniffel.boxes import UPPER_BONUS, Box
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.solver.arrays import Floats, batches
from dicebook.kniffel.solver.policy import best_policy, entry_chances
from dicebook.kniffel.solver.states import START
from dicebook.kniffel.solver.transitions import Transitions, transitions_of


def exact_statistics(rules: Rules, values: Sequence[float]) -> Floats:
    """The statistics of the play that a solved table of `values` prescribes.

    They are the standard deviation, the bonus's chance, and the means of the boxes and the extras.
    """
    transitions, table = transitions_of(rules), np.asarray(values)
    reached = np.zeros(len(table))
    reached[START] = 1
    entered = np.zeros(len(transitions.entries))
    variance = gained = 0.0
    for states in transitions.by_turn():
        for batch in batches(states[reached[states] > 0]):
            chances = entry_chances(
                best_policy(transitions, batch, table), reached[batch], len(entered)
            )
            taken = np.nonzero(chances)
            following, gains = transitions.after(batch)
            following, gains = following[taken], gains[taken]
            np.add.at(reached, following, chances[taken])
            entered += chances.sum(axis=1)
            gained += (chances[taken] * gains).sum()
            # Each turn moves the expected final score by a surprise whose mean is 0, whatever
            # came before. The surprises are therefore uncorrelated, and their variances add.
            surprises = gains + table[following] - table[batch[taken[1]]]
            variance += (chances[taken] * surprises**2).sum()
    return _summary(transitions, entered.tolist(), float(gained), variance)


def _summary(
    transitions: Transitions, entered: list[float], gained: float, variance: float
) -> Floats:
    box_means = dict.fromkeys(Box, 0.0)
    extra_mean = 0.0
    for entry, chance in zip(transitions.entries, entered, strict=True):
        box_means[entry.box] += chance * entry.points
        extra_mean += chance * entry.extra
    bonus_mean = gained - sum(box_means.values()) - extra_mean
    return np.array([sqrt(variance), bonus_mean / UPPER_BONUS, *box_means.values(), extra_mean])
