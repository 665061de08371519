"""Absorbing Markov chains with exact, possibly symbolic, probabilities.

A state is *absorbing* if the chain never leaves it, and *transient* otherwise. With the
transient states first, the matrix has the *canonical form* ``[[Q, R], [0, I]]``. The
*fundamental matrix* ``N = (I - Q)⁻¹`` holds the mean number of visits to each transient state.
The *waiting time* is the number of steps from the start until absorption.
"""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from dicebook.chains.closed_form import survival
from dicebook.chains.validation import check_rows, find_absorbing, read_chain
from dicebook.limits import whole_number
from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_STEPS = 1000
MAX_SYMBOLIC_STEPS = 10


class CanonicalForm(NamedTuple):
    """The chain with its transient `states` first: the whole `matrix` and its blocks."""

    states: tuple[Hashable, ...]
    matrix: sp.ImmutableMatrix
    q: sp.ImmutableMatrix
    r: sp.ImmutableMatrix


class AbsorbingChain:
    """A chain of up to 50 labelled `states` (by default 0, 1, …) that is absorbed for certain.

    Row i of `matrix` holds the chances of moving on from state i. The chain begins in `start`,
    by default the first state. A number of steps is at most 1,000, or 10 if the matrix has
    symbols in it.

    The matrix, and each row, may also be a dictionary by state; a missing entry is 0. A row of
    floats may miss 1 by its rounding, which its largest entry then takes up.

    >>> sixth = sp.Rational(1, 6)
    >>> AbsorbingChain([[1 - sixth, sixth], [0, 1]]).expected_steps()
    6
    """

    def __init__(
        self,
        matrix: sp.MatrixBase | Iterable[object],
        states: Iterable[Hashable] | None = None,
        start: Hashable | None = None,
    ) -> None:
        self.matrix, self.states = read_chain(matrix, states)
        check_rows(self.matrix, self.states)
        self.absorbing = tuple(self.states[i] for i in find_absorbing(self.matrix, self.states))
        self.transient = tuple(state for state in self.states if state not in self.absorbing)
        self.start = self.states[0] if start is None else start
        if self.start not in self.states:
            raise Refusal(
                _(
                    "{name} must be one of {states}, not {value}.",
                    name="start",
                    states=repr(self.states),
                    value=quoted(start),
                )
            )

    def __repr__(self) -> str:
        return f"AbsorbingChain(states={self.states}, absorbing={self.absorbing})"

    def canonical_form(self) -> CanonicalForm:
        """The matrix with the transient states first, and its blocks Q and R."""
        states = self.transient + self.absorbing
        order = [self.states.index(state) for state in states]
        matrix, size = self.matrix.extract(order, order), len(self.transient)
        return CanonicalForm(states, matrix, matrix[:size, :size], matrix[:size, size:])

    def fundamental_matrix(self) -> sp.ImmutableMatrix:
        """Mean visits: a row for each transient start, a column for each transient state."""
        return _tidy(self._fundamental)

    def absorption_probabilities(self) -> sp.ImmutableMatrix:
        """Where it ends: a row for each transient start, a column for each absorbing state."""
        return _tidy(self._fundamental * _exact(self.canonical_form().r))

    def expected_steps(self) -> sp.Expr:
        """The mean waiting time."""
        return self._from_start(self._means)

    def variance_steps(self) -> sp.Expr:
        """The variance of the waiting time."""
        visits = self._fundamental * self._means
        return sp.factor(
            self._from_start(visits + visits - self._means) - self.expected_steps() ** 2
        )

    def distribution(self, steps: int) -> sp.ImmutableMatrix:
        """The chance of each state after so many steps, as a row."""
        limit = MAX_SYMBOLIC_STEPS if self.matrix.free_symbols else MAX_STEPS
        steps = whole_number(steps, "steps", 0, limit)
        # One common denominator spares a gcd at every step.
        scale, step = _exact(self.matrix).clear_denoms(convert=True)
        row = DomainMatrix.eye(len(self.states), step.domain)[self.states.index(self.start), :]
        for _step in range(steps):
            row *= step
        return sp.ImmutableMatrix(row.to_Matrix().applyfunc(sp.factor) / scale.to_sympy() ** steps)

    def absorbed_within(self, steps: int | sp.Expr) -> sp.Expr:
        """The chance that the waiting time is at most `steps`; a symbol gives a closed form.

        A closed form needs the eigenvalues, and is refused if any of them is a root of no
        polynomial of degree 6 or less. Chains of up to six transient states always pass.
        """
        if not _is_symbolic(steps):
            row = self.distribution(steps)
            return sp.factor(sum(row[self.states.index(state)] for state in self.absorbing))
        if self.start in self.absorbing:
            return sp.S.One
        return 1 - survival(self.canonical_form().q, self.transient.index(self.start), steps)

    def absorbed_at(self, step: int | sp.Expr) -> sp.Expr:
        """The chance that the waiting time is exactly `step`; a symbol stands for 1 or more."""
        by_then = self.absorbed_within(step)
        if _is_symbolic(step):
            return by_then - by_then.subs(step, step - 1)
        return sp.factor(by_then - self.absorbed_within(step - 1)) if step else by_then

    @cached_property
    def _fundamental(self) -> DomainMatrix:
        q = self.canonical_form().q
        step = _exact(sp.eye(q.rows) - q)
        # Elimination keeps a triangular matrix triangular; inv() expands huge determinants.
        return step.lu_solve(DomainMatrix.eye(q.rows, step.domain).to_dense()) if q.rows else step

    @cached_property
    def _means(self) -> DomainMatrix:
        return self._fundamental * _exact(sp.ones(len(self.transient), 1))

    def _from_start(self, column: DomainMatrix) -> sp.Expr:
        if self.start in self.absorbing:
            return sp.S.Zero
        return sp.factor(column[self.transient.index(self.start), 0].to_sympy())


def _is_symbolic(steps: object) -> bool:
    return isinstance(steps, sp.Expr) and bool(steps.free_symbols)


def _exact(matrix: sp.MatrixBase) -> DomainMatrix:
    """The matrix over a field of fractions, whose arithmetic cancels as it goes."""
    return DomainMatrix.from_Matrix(matrix).to_field().to_dense()


def _tidy(matrix: DomainMatrix) -> sp.ImmutableMatrix:
    return sp.ImmutableMatrix(matrix.to_Matrix().applyfunc(sp.factor))
