"""Finite Markov chains with exact, possibly symbolic, probabilities.

A *stationary distribution* π is one that a step leaves as it is: π T = π. There is just one if
the chain has just one *closed class*, a smallest set of states that it cannot leave. It is 0
outside that class. Inside, it is in proportion to the mean visits to each state between two
visits to any one of them.
"""

import random
from bisect import bisect
from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate
from typing import Any

import sympy as sp

from dicebook.chains import algebra
from dicebook.chains.reach import closed_classes
from dicebook.chains.transitions import read_transitions
from dicebook.support.arguments import checked_seed, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_SIMULATED_STEPS = 10**6


class MarkovChain:
    """A chain of up to 200 labelled `states` (by default 0, 1, …), or 50 with symbols or roots.

    Row i of `matrix` holds the chances of moving on from state i. The chain begins in `start`: a
    state, by default the first, or a chance for each state.

    The matrix, each row and the start may also be dictionaries by state; a missing entry is 0. A
    chance is a number, text like ``"1/6"`` or a SymPy expression. A row of floats may miss 1 by
    its rounding, which its largest entry then takes up.

    Results are SymPy matrices in the order of `states`, or dictionaries by state if `labelled`.
    They are exact, unless a fraction has more digits than Python will print. Such a result is
    rounded to 15 digits; after ``sys.set_int_max_str_digits(0)`` none is.

    >>> weather = MarkovChain({"dry": {"dry": 0.8, "wet": 0.2}, "wet": {"dry": 0.6, "wet": 0.4}})
    >>> weather.distribution(2)
    Matrix([[19/25, 6/25]])
    >>> weather.stationary_distribution(labelled=True)
    {'dry': 3/4, 'wet': 1/4}
    """

    def __init__(
        self,
        matrix: sp.MatrixBase | Iterable[object],
        states: Iterable[Hashable] | None = None,
        start: Hashable | Iterable[object] | None = None,
    ) -> None:
        given = read_transitions(matrix, states, start)
        if len(given.states) > algebra.UNRATIONED_STATES and not given.in_fractions:
            raise Refusal(
                _(
                    "A chain with symbols or roots in it has at most {limit} states.",
                    limit=algebra.UNRATIONED_STATES,
                )
            )
        self.states = given.states
        self.matrix = algebra.as_matrix(given.rows)
        self._first = algebra.as_matrix([given.start])
        self._rows = given.rows
        spread = {state: p for state, p in zip(self.states, self._first, strict=True) if p != 0}
        self.start: Hashable | Mapping[Hashable, sp.Expr] = (
            spread if len(spread) > 1 else next(iter(spread))
        )

    def __repr__(self) -> str:
        return f"MarkovChain(states={self.states})"

    def distribution(self, steps: int, *, labelled: bool = False) -> Any:  # noqa: ANN401
        """The chance of each state after so many `steps`, as a row or, if `labelled`, a dictionary.

        That is at most 1,000 steps, or 10 if the matrix has symbols in it. Many moves with
        long fractions allow fewer, and the refusal says how many.
        """
        return self._by_state(self._after(steps), labelled)

    def stationary_distribution(self, *, labelled: bool = False) -> Any:  # noqa: ANN401
        """The row that a step leaves as it is, or a dictionary if `labelled`; refused if several.

        It is the long-run share of the steps spent in each state, and one over a share is the
        mean time between two visits. A chance with a symbol in it counts as more than 0.
        """
        closed, *others = closed_classes(self._rows)
        if others:
            raise Refusal(
                _(
                    "This chain has more than one stationary distribution: it never gets from "
                    "{first} to {second}, nor back. Its long run depends on the start.",
                    first=quoted(self.states[closed[0]]),
                    second=quoted(self.states[others[0][0]]),
                )
            )
        home, *away = closed
        between = algebra.visits(self.matrix.extract([home], away), self.matrix.extract(away, away))
        visits = dict(zip(closed, [sp.S.One, *between.to_Matrix()], strict=True))
        row = algebra.exact(sp.Matrix([[visits.get(i, 0) for i in range(len(self.states))]]))
        return self._by_state(algebra.tidy(row / algebra.total(row)), labelled)

    def simulate(self, steps: int, seed: int | None = None) -> list[Hashable]:
        """The states visited in up to 1,000,000 random `steps`, the start first."""
        steps = whole_number(steps, "steps", 0, MAX_SIMULATED_STEPS)
        uniform = random.Random(checked_seed(seed)).random
        if self.matrix.free_symbols or self._first.free_symbols:
            raise Refusal(_("A chain with symbols in it cannot be simulated. Put in numbers."))
        # The sums are exact, so the last is 1 and a move of chance 0 is never drawn.
        *rows, bounds = ([*map(float, accumulate(row))] for row in (*self._rows, self._first))
        path = []
        for _step in range(steps + 1):
            place = bisect(bounds, uniform())
            path.append(self.states[place])
            bounds = rows[place]
        return path

    def _after(self, steps: int) -> sp.ImmutableMatrix:
        steps = whole_number(steps, "steps", 0, algebra.step_limit(self.matrix))
        return algebra.stepped(self._first, self.matrix, steps)

    def _by_state(self, row: sp.ImmutableMatrix, labelled: bool) -> Any:  # noqa: ANN401
        row = algebra.rounded_if_long(row)
        return dict(zip(self.states, row, strict=True)) if yes_or_no(labelled, "labelled") else row
