"""The best play when the third bust in a row costs a penalty.

A first or second bust costs something too, by bringing the penalty nearer. Let f(c) be the best
mean of a turn whose bust costs c, and g the mean a turn in the long run. A bust costs what the
turn after it then falls short of g:

    third bust: the penalty      second: c₁ = g − f(penalty)      first: c₀ = g − f(c₁)

and g = f(c₀). That is one equation for g.
"""

from collections.abc import Generator
from dataclasses import replace

from dicebook.zehntausend.solver.float_turn import RELATIVE_TOLERANCE, FloatTable


def penalty_steps(
    plain: FloatTable, penalty: int
) -> Generator[None, None, tuple[FloatTable, FloatTable, FloatTable]]:
    """The tables after 0, 1 and 2 busts in a row. The first one's mean is g."""
    third = replace(plain, bust_cost=penalty)
    yield from third.steps()
    guess, slope, last = _mean(plain), -1.0, None
    while True:
        second = replace(plain, bust_cost=max(0, guess - _mean(third)))
        yield from second.steps()
        first = replace(plain, bust_cost=max(0, guess - _mean(second)))
        yield from first.steps()
        gap = _mean(first) - guess
        if abs(gap) <= RELATIVE_TOLERANCE * (_mean(plain) + penalty):
            return first, second, third
        if last:
            slope = (gap - last[1]) / (guess - last[0])
        # The secant method. The gap falls with a slope of 1 to 3, as each cost passes g on.
        last, guess = (guess, gap), guess - gap / min(-1, max(-3, slope))


def _mean(table: FloatTable) -> float:
    return table.roll(0, table.rules.dice)
