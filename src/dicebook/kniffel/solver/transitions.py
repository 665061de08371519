"""The end of a turn for many states at once. A row of an array is an entry, a column a state."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product

import numpy as np

from dicebook.kniffel.boxes import LOWER, UPPER, Box
from dicebook.kniffel.position import Entry, Position
from dicebook.kniffel.rules import Rules
from dicebook.kniffel.solver.arrays import Floats, Ints, empty_rows
from dicebook.kniffel.solver.options import FIVE_ALIKE, five_alike_entries, plain_entries
from dicebook.kniffel.solver.states import states_of
from dicebook.throws import FACES


class Transitions:
    """Every distinct entry under some rules, and what it does to each state."""

    def __init__(self, rules: Rules) -> None:
        self.states = states = states_of(rules)
        plain, by_throw = plain_entries()
        cases = product(FACES, (False, True), states.lowers)
        special = [five_alike_entries(*case, rules) for case in cases]
        # The rules are asked only a few times, so most of these are one and the same answer.
        answers = {id(allowed): allowed for allowed in special}
        distinct = dict.fromkeys(chain(plain, *(allowed.values() for allowed in answers.values())))
        upper = [entry for entry in distinct if entry.box in UPPER]
        lower = [entry for entry in distinct if entry.box in LOWER]
        self.entries = (*upper, *lower)

        rows = {entry: row for row, entry in enumerate(self.entries)}
        self.plain_rows = np.array([rows[entry] for entry in plain])[np.array(by_throw)]
        # A box that the rules bar points past the entries, to the last row of `worth`.
        by_box = {
            key: [rows[allowed[box]] if box in allowed else len(rows) for box in Box]
            for key, allowed in answers.items()
        }
        by_case = np.array([by_box[id(allowed)] for allowed in special])
        self._five_alike_rows = by_case.T.reshape(len(Box), len(FACES), -1).copy()
        self._upper_filled = np.array([[box in u.filled for u in states.uppers] for box in UPPER])
        upper_steps, upper_gains = self._effects(upper, states.uppers, stride=1)
        lower_steps, lower_gains = self._effects(lower, states.lowers, stride=len(states.uppers))
        self._steps, self._gains = [*upper_steps, *lower_steps], [*upper_gains, *lower_gains]
        self._twins = self._find_twins()

    def by_turn(self) -> list[Ints]:
        """The states before each of the thirteen turns."""
        filled = np.add.outer(
            [len(lower.filled) for lower in self.states.lowers],
            [len(upper.filled) for upper in self.states.uppers],
        )
        return [np.flatnonzero(filled == turn) for turn in range(len(Box))]

    def after(self, batch: Ints) -> tuple[Ints, Floats]:
        """The state that each entry leads to, and its gain: minus infinity if its box is filled."""
        following, gains = zip(*self._outcomes(batch, range(len(self.entries))), strict=True)
        return np.array(following), np.array(gains)

    def worth(self, batch: Ints, table: Floats) -> Floats:
        """Each entry's gain plus the next state's value, then one row of minus infinity."""
        worth = empty_rows(len(self.entries) + 1, len(batch))
        rows = [row for row in range(len(self.entries)) if row not in self._twins]
        for row, (following, gain) in zip(rows, self._outcomes(batch, rows), strict=True):
            np.add(gain, table.take(following), out=worth[row])
        for row, (twin, more) in self._twins.items():
            np.add(worth[twin], more, out=worth[row])
        worth[-1] = -np.inf
        return worth

    def five_alike_rows(self, throw: int, batch: Ints) -> Ints:
        """For each box and state, the row of the entry that this throw of five alike makes."""
        lower, upper = np.divmod(batch, len(self.states.uppers))
        index = FIVE_ALIKE[throw] - 1
        case = self._upper_filled[index].take(upper) * len(self.states.lowers) + lower
        return np.asarray(self._five_alike_rows[:, index].take(case, 1))

    def _outcomes(self, batch: Ints, rows: Iterable[int]) -> Iterator[tuple[Ints, Floats]]:
        # One entry at a time: large temporary arrays would cost more than the arithmetic.
        lower, upper = np.divmod(batch, len(self.states.uppers))
        for row in rows:
            section = upper if self.entries[row].box in UPPER else lower
            yield batch + self._steps[row].take(section), self._gains[row].take(section)

    def _find_twins(self) -> dict[int, tuple[int, int]]:
        """Lower entries that lead where an earlier one does: its row, and the points they add.

        All sums in Chance leave the same card behind, so one look-up serves them all.
        """
        first: dict[tuple[Box, bytes], tuple[int, int]] = {}
        twins = {}
        for row, entry in enumerate(self.entries):
            gain, destination = entry.points + entry.extra, (entry.box, self._steps[row].tobytes())
            twin, its_gain = first.setdefault(destination, (row, gain))
            if entry.box in LOWER and twin != row:
                twins[row] = twin, gain - its_gain
        return twins

    def _effects(
        self, entries: list[Entry], sections: Sequence[Position], stride: int
    ) -> tuple[Ints, Floats]:
        # An entry changes one section, so it moves a state's number by the same step whatever
        # the other section holds.
        starts = range(0, stride * len(sections), stride)
        outcomes = (
            (start, -np.inf) if entry.box in section.filled else self.states.after(start, entry)
            for entry in entries
            for start, section in zip(starts, sections, strict=True)
        )
        flat = np.fromiter(chain.from_iterable(outcomes), np.float64)
        following, gains = flat.reshape(len(entries), len(sections), 2).transpose(2, 0, 1)
        return following.astype(np.intp) - starts, gains.copy()


@cache
def transitions_of(rules: Rules) -> Transitions:
    """The transitions under these rules, tabulated once."""
    return Transitions(rules)
