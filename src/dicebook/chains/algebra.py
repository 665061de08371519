"""Exact matrix arithmetic for chains, and how much of it a large chain may ask for."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

import numpy as np
import sympy as sp
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.domainscalar import DomainScalar

from dicebook.chains.lifting import solution_bits, solve_whole
from dicebook.chains.transitions import Row
from dicebook.support.long_fractions import is_too_long
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_STEPS = 1000
MAX_SYMBOLIC_STEPS = 10
UNRATIONED_STATES = 50
# Larger chains are held to some seconds: in products of machine words, and in bits of a result.
# A small chain may take ten times the products, which is enough for 1,000 steps in floats.
_MAX_PRODUCTS = 3 * 10**9
_MAX_BITS = 5 * 10**7


def as_matrix(rows: Sequence[Row]) -> sp.ImmutableMatrix:
    entries = {(i, j): p for i, row in enumerate(rows) for j, p in enumerate(row) if p != 0}
    return sp.ImmutableMatrix(sp.SparseMatrix(len(rows), len(rows[0]), entries))


def exact(matrix: sp.MatrixBase) -> DomainMatrix:
    """The matrix over a field of fractions, whose arithmetic cancels as it goes."""
    return DomainMatrix.from_Matrix(matrix).to_field()


def tidy(matrix: DomainMatrix) -> sp.ImmutableMatrix:
    plain = matrix.to_Matrix()
    return sp.ImmutableMatrix(plain if matrix.domain.is_QQ else plain.applyfunc(sp.factor))


def rounded_if_long(result: Any) -> Any:  # noqa: ANN401
    """The expression or matrix, in 15 digits if Python would refuse to print its fractions."""
    if not any(map(is_too_long, result.atoms(sp.Rational))):
        return result
    # Terms with roots can cancel in as many digits as they have.
    return result.evalf(maxn=max(p.p.bit_length() for p in result.atoms(sp.Rational)) + 100)


def total(matrix: DomainMatrix) -> DomainScalar:
    """The sum of the entries."""
    return DomainScalar(sum(matrix.to_list_flat(), matrix.domain.zero), matrix.domain)


def step_limit(matrix: sp.ImmutableMatrix) -> int:
    """The most steps that `stepped` may take with this matrix."""
    if matrix.free_symbols:
        return MAX_SYMBOLIC_STEPS
    if not (fractions := exact(matrix)).domain.is_QQ:
        return MAX_STEPS
    scale, step = fractions.clear_denoms(convert=True)
    products = _MAX_PRODUCTS * (10 if matrix.rows <= UNRATIONED_STATES else 1)
    # Each step makes the numbers longer by the length of the scale.
    words = int(scale.element).bit_length() / 30
    return min(MAX_STEPS, isqrt(int(2 * products / (step.nnz() * words * max(words, 1)))))


def stepped(row: sp.ImmutableMatrix, matrix: sp.ImmutableMatrix, steps: int) -> sp.ImmutableMatrix:
    """The row times a power of the matrix."""
    # One common denominator spares a gcd at every step.
    (first, now), (scale, step) = (exact(m).clear_denoms(convert=True) for m in (row, matrix))
    now, step = now.unify(step)
    for _step in range(steps):
        now *= step
    denominator = first.to_sympy() * scale.to_sympy() ** steps
    return sp.ImmutableMatrix(now.to_Matrix().applyfunc(sp.factor) / denominator)


def times_fundamental(q: sp.ImmutableMatrix, columns: sp.MatrixBase) -> DomainMatrix:
    """N times the columns, where N is the inverse of I − Q."""
    a, b = exact(sp.eye(q.rows) - q).unify(exact(columns))
    if not a.domain.is_QQ:
        return _eliminate(a, b)
    scales, whole = a.clear_denoms_rowwise(convert=True)
    return _lift(whole, scales * b)


def visits(row: sp.MatrixBase, q: sp.ImmutableMatrix) -> DomainMatrix:
    """The row times N: the mean visits to each state of Q from this start."""
    a, b = exact(sp.eye(q.rows) - q).unify(exact(row))
    if not a.domain.is_QQ:
        return _eliminate(a.transpose(), b.transpose()).transpose()
    scales, whole = a.clear_denoms_rowwise(convert=True)
    return _lift(whole.transpose(), b.transpose()).transpose() * scales


def _eliminate(a: DomainMatrix, b: DomainMatrix) -> DomainMatrix:
    # Elimination keeps a triangular matrix triangular; inv() expands huge determinants.
    return a.to_dense().lu_solve(b.to_dense()) if a.shape[0] else b


def _lift(whole: DomainMatrix, b: DomainMatrix) -> DomainMatrix:
    size, columns = b.shape
    if not size:
        return b
    scale, b = b.clear_denoms(convert=True)
    left, right = (np.array([list(map(int, r)) for r in m.to_list()], object) for m in (whole, b))
    if size > UNRATIONED_STATES and size * columns * solution_bits(left, right) > _MAX_BITS:
        raise Refusal(
            _(
                "The exact fractions of this result would be too long. Round the chances to fewer "
                "digits, or use at most {limit} states.",
                limit=UNRATIONED_STATES,
            )
        )
    numerators, common = solve_whole(left, right)
    rows = [[sp.QQ(n, common * int(scale.element)) for n in row] for row in numerators]
    return DomainMatrix(rows, b.shape, sp.QQ)
