"""The best chance of each need from each state, by the same induction as the mean.

A column of a batch is here a state together with a need. Each state has a run of cells in one flat
array: a 1 for the needs that are met, a chance for each need up to the most that can still be
scored, and a 0 for all beyond.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from dicebook.kniffel.boxes import DICE
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.solver.arrays import BATCH, Floats, Ints, batches, empty_rows, require_room
from dicebook.kniffel.solver.hands import HANDS, KEEPS
from dicebook.kniffel.solver.induction import choose_entry, first_throw_values
from dicebook.kniffel.solver.transitions import Transitions, transitions_of
from dicebook.throws import FACES, weights

# Whole numbers, so that a certainty adds up to exactly 1.
_WAYS = np.array(list(weights(DICE).values()), dtype=np.float64)


class TargetTable(Iterator[float]):
    """The chances from the state `start` and all that follow it, solved a batch at a time.

    It yields and returns like a generator, but an interrupt does not end it and lose minutes.
    """

    def __init__(self, rules: Rules, start: int) -> None:
        self._rules = rules
        self._transitions = transitions = transitions_of(rules)
        turns = _turns_from(transitions, start)[::-1]
        self._most = _most_points(transitions, turns[1:])
        self._states = np.concatenate(turns)
        lengths = self._most[self._states] + 2
        self.size = int(lengths.sum(dtype=np.int64))
        require_room(self.size)
        self._ends = np.cumsum(lengths)
        self._first = np.full(len(transitions.states), -1, dtype=np.intp)
        self._first[self._states] = self._ends - lengths
        self._chances = np.zeros(self.size)
        self._chances[self._first[self._states]] = 1
        # No batch spans two turns, since each turn reads the one after it.
        spans = ((self._first[t[0]], self._first[t[-1]] + self._most[t[-1]] + 2) for t in turns[1:])
        self._batches = deque(
            (low, min(low + BATCH, end)) for begin, end in spans for low in range(begin, end, BATCH)
        )
        self._hands: Floats | None = None

    def holds(self, rules: Rules, state: int) -> bool:
        """Whether these are its rules, and this state is `start` or can follow it."""
        return rules == self._rules and bool(self._first[state] >= 0)

    def chance(self, state: int, need: int) -> float:
        """The best chance of at least `need` more points."""
        return float(self._chances[self._first[state] + min(max(need, 0), self._most[state] + 1)])

    def __next__(self) -> float:
        """Work out the next few thousand chances, and give the share done."""
        if not self._batches:
            self._hands = None
            raise StopIteration(self)
        low, high = self._batches[0]
        cells = np.arange(low, high)
        places = np.searchsorted(self._ends, cells, side="right")
        states = self._states[places]
        needs = cells - self._first[states]
        worth = self._worth(self._states[places[0] : places[-1] + 1], places - places[0], needs)
        if self._hands is None:  # shared by all batches, since fresh memory is slow
            self._hands = empty_rows(len(HANDS), BATCH)
        throws = first_throw_values(self._transitions, states, worth, self._hands[:, : len(cells)])
        self._chances[low:high] = np.einsum("t,ts->s", _WAYS, throws) / len(FACES) ** DICE
        self._batches.popleft()
        return float(high / self.size)

    def _worth(self, states: Ints, places: Ints, needs: Ints) -> Floats:
        """As `Transitions.worth`, for columns given by their place in `states` and their need.

        An entry that is not allowed is worth 0, which is never more than one that is.
        """
        following, gains = self._transitions.after(states)
        met = self._first[following]
        beyond = met + self._most[following] + 1
        allowed = np.isfinite(gains)
        origins = np.where(allowed, met - gains, beyond).astype(np.intp)
        worth = np.zeros((len(gains) + 1, len(needs)))
        for row in np.flatnonzero(allowed.any(axis=1)):
            cells = origins[row].take(places) + needs
            np.maximum(cells, met[row].take(places), out=cells)
            np.minimum(cells, beyond[row].take(places), out=cells)
            worth[row] = self._chances.take(cells)
        return worth


def _turns_from(transitions: Transitions, start: int) -> list[Ints]:
    """The states before each turn from `start` on, and at last the full cards."""
    turns = [np.array([start], dtype=np.intp)]
    while True:
        reached = np.zeros(len(transitions.states), dtype=bool)
        for batch in batches(turns[-1]):
            following, gains = transitions.after(batch)
            reached[following[np.isfinite(gains)]] = True
        if not reached.any():
            return turns
        turns.append(np.flatnonzero(reached))


def _most_points(transitions: Transitions, last_turn_first: list[Ints]) -> Ints:
    """What each state still scores if every throw is the luckiest."""
    most = np.zeros(len(transitions.states))
    for states in last_turn_first:
        for batch in batches(states):
            values = empty_rows(len(HANDS), len(batch))
            choose_entry(transitions, batch, transitions.worth(batch, most), values)
            most[batch] = values[KEEPS:].max(axis=0)
    return most.astype(np.intp)
