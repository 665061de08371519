"""A formula in n for the chance that a chain is still running after n steps."""

import sympy as sp
from sympy.polys.matrices import DomainMatrix

from dicebook.chains.algebra import UNRATIONED_STATES
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_DEGREE = 6


def survival(q: sp.ImmutableMatrix, start: sp.ImmutableMatrix, n: sp.Expr) -> sp.Expr:
    """The sum of the row `start` times Qⁿ.

    The sums u(k) have the generating function Σ u(k) / z^(k+1) = N(z) / det(z - Q), and u(n)
    is the sum of the residues of zⁿ times that. Unlike ``Q**n`` this needs no eigenvectors,
    and it copes with an eigenvalue of 0.
    """
    if q.rows > UNRATIONED_STATES:
        raise Refusal(
            _(
                "A closed form takes at most {limit} transient states. Give a number of steps "
                "instead.",
                limit=UNRATIONED_STATES,
            )
        )
    z = sp.Dummy("z")
    exact = DomainMatrix.from_Matrix(q).to_field()
    first = DomainMatrix.from_Matrix(start)
    characteristic = exact.charpoly()
    degree = max(len(factor) - 1 for factor, _count in exact.charpoly_factor_list())
    if degree > MAX_DEGREE:
        raise Refusal(
            _(
                "A closed form for this chain needs the roots of a polynomial of degree {degree}, "
                "and the limit is {limit}. Give a number of steps instead.",
                degree=degree,
                limit=MAX_DEGREE,
            )
        )
    ones = DomainMatrix.ones((q.rows, 1), exact.domain)
    # Horner's rule: each coefficient of N is the one before, times Q, plus the next of det.
    column, coefficients = ones, []
    for coefficient in characteristic[1:]:
        coefficients.append((first * column)[0, 0].to_sympy())
        column = exact * column + ones * coefficient
    numerator = sum(sp.factor(c) * z**power for power, c in enumerate(reversed(coefficients)))

    roots = {_tidy(root, degree): count for root, count in q.eigenvals().items()}
    terms = []
    for root, count in roots.items():
        rest = numerator / sp.Mul(*((z - r) ** m for r, m in roots.items() if r != root))
        for j in range(count):
            order = count - 1 - j
            weight = _tidy(rest.diff(z, order).subs(z, root) / sp.factorial(order), degree)
            power = sp.binomial(n, j) * root ** (n - j) if root != 0 else sp.KroneckerDelta(n, j)
            terms.append(weight * power)
    return sp.Add(*terms)


def _tidy(expression: sp.Expr, degree: int) -> sp.Expr:
    """Factoring helps with square roots. With higher ones it takes minutes and gains nothing."""
    return sp.factor(expression) if degree <= 2 else expression
