"""Absorbing Markov chains with exact, possibly symbolic, probabilities.

A state is *absorbing* if the chain never leaves it, and *transient* otherwise. With the
transient states first, the matrix has the *canonical form* ``[[Q, R], [0, I]]``. The
*fundamental matrix* ``N = (I - Q)⁻¹`` holds the mean number of visits to each transient state.
The *waiting time* is the number of steps from the start until absorption.
"""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from dicebook.chains import algebra
from dicebook.chains.closed_form import survival
from dicebook.chains.markov import MarkovChain
from dicebook.chains.reach import reachable
from dicebook.support.arguments import yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _


class CanonicalForm(NamedTuple):
    """The chain with its transient `states` first: the `matrix` and its blocks `q` and `r`."""

    states: tuple[Hashable, ...]
    matrix: sp.ImmutableMatrix
    q: sp.ImmutableMatrix
    r: sp.ImmutableMatrix


class AbsorbingChain(MarkovChain):
    """A `MarkovChain` that is absorbed for certain.

    `matrix`, `states`, `start` and the limits are the same as there.
    With over 50 states, a whole matrix of very long fractions is refused.

    >>> sixth = sp.Rational(1, 6)
    >>> AbsorbingChain([[1 - sixth, sixth], [0, 1]]).expected_steps()
    6
    """

    def __init__(
        self,
        matrix: sp.MatrixBase | Iterable[object],
        states: Iterable[Hashable] | None = None,
        start: Hashable | Iterable[object] | None = None,
    ) -> None:
        super().__init__(matrix, states, start)
        ends = [i for i, row in enumerate(self._rows) if row[i] == 1]
        if not ends:
            raise Refusal(_("No state is absorbing: expected a 1 somewhere on the diagonal."))
        onward = zip(self.states, reachable(self._rows), strict=True)
        if stuck := [state for state, targets in onward if targets.isdisjoint(ends)]:
            raise Refusal(
                _("The states {states} never lead to an absorbing state.", states=quoted(stuck))
            )
        self.absorbing = tuple(self.states[i] for i in ends)
        self.transient = tuple(state for state in self.states if state not in self.absorbing)

    def __repr__(self) -> str:
        return f"AbsorbingChain(states={self.states}, absorbing={self.absorbing})"

    def canonical_form(self) -> CanonicalForm:
        """The matrix with the transient states first, and its blocks Q and R."""
        states = self.transient + self.absorbing
        order = [self.states.index(state) for state in states]
        matrix, size = self.matrix.extract(order, order), len(self.transient)
        return CanonicalForm(states, matrix, matrix[:size, :size], matrix[:size, size:])

    def fundamental_matrix(self, *, labelled: bool = False) -> Any:  # noqa: ANN401
        """Mean visits by transient start (row) and state (column); dictionaries if `labelled`."""
        return self._by_start(sp.eye(len(self.transient)), self.transient, labelled)

    def absorption_probabilities(self, *, labelled: bool = False) -> Any:  # noqa: ANN401
        """Where it ends, by transient start (row) and end (column); dictionaries if `labelled`."""
        return self._by_start(self.canonical_form().r, self.absorbing, labelled)

    def expected_steps(self) -> sp.Expr:
        """The mean waiting time."""
        return algebra.rounded_if_long(sp.factor(algebra.total(self._visits).to_sympy()))

    def variance_steps(self) -> sp.Expr:
        """The variance of the waiting time."""
        means = algebra.times_fundamental(self._q, sp.ones(self._q.rows, 1))
        weighted, mean = algebra.total(self._visits * means), algebra.total(self._visits)
        variance = weighted + weighted - mean - mean * mean
        return algebra.rounded_if_long(sp.factor(variance.to_sympy()))

    def absorbed_within(self, steps: int | sp.Expr) -> sp.Expr:
        """The chance that the waiting time is at most `steps`; a symbol gives a closed form.

        A closed form needs the eigenvalues, and is refused if any of them is a root of no
        polynomial of degree 6 or less. Chains of up to six transient states always pass, and
        those of over 50 never do.
        """
        return algebra.rounded_if_long(self._within(steps))

    def absorbed_at(self, step: int | sp.Expr) -> sp.Expr:
        """The chance that the waiting time is exactly `step`; a symbol stands for 1 or more."""
        chance = self._within(step)
        if _is_symbolic(step):
            chance -= chance.subs(step, step - 1)
        elif step:
            chance = sp.factor(chance - self._within(step - 1))
        return algebra.rounded_if_long(chance)

    def _within(self, steps: int | sp.Expr) -> sp.Expr:
        if not _is_symbolic(steps):
            row = self._after(steps)
            return sp.factor(sum(row[self.states.index(state)] for state in self.absorbing))
        if self._running.is_zero_matrix:
            return sp.S.One
        return 1 - survival(self._q, self._running, steps)

    @cached_property
    def _q(self) -> sp.ImmutableMatrix:
        return self.canonical_form().q

    @cached_property
    def _running(self) -> sp.ImmutableMatrix:
        """The chance to start in each transient state."""
        return self._first.extract([0], [self.states.index(state) for state in self.transient])

    @cached_property
    def _visits(self) -> DomainMatrix:
        return algebra.visits(self._running, self._q)

    def _by_start(self, columns: sp.MatrixBase, names: tuple[Hashable, ...], labelled: bool) -> Any:  # noqa: ANN401
        labelled = yes_or_no(labelled, "labelled")
        matrix = algebra.rounded_if_long(algebra.tidy(algebra.times_fundamental(self._q, columns)))
        if not labelled:
            return matrix
        rows = (dict(zip(names, row, strict=True)) for row in matrix.tolist())
        return dict(zip(self.transient, rows, strict=True))


def _is_symbolic(steps: object) -> bool:
    return isinstance(steps, sp.Expr) and bool(steps.free_symbols)
