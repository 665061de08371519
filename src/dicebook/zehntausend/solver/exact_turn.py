"""The best turn in exact fractions, for rules under which banking is right from some total on.

Values are held as whole numbers over one common denominator, which spares the greatest common
divisor that a `Fraction` takes at every step.
"""

from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from operator import floordiv
from typing import ClassVar

from dicebook.distribution import Distribution
from dicebook.zehntausend.rules import STEP, Rules
from dicebook.zehntausend.solver.induction import roll_values
from dicebook.zehntausend.solver.menus import bust_weight, dice_counts, menus
from dicebook.zehntausend.solver.policy import best_picks, turn_distribution

_MAX_HORIZON = 100_000
"""Time and memory grow with its square."""


@dataclass(frozen=True, eq=False)
class ExactTable:
    """The best turn. Its methods trust their arguments; `TurnSolution` checks them."""

    bust_cost: ClassVar[int] = 0
    rules: Rules
    denominator: int
    rolls: tuple[tuple[int, ...], ...]
    """For each total below the horizon, the numerators of the values of rolling 1, 2, … dice."""

    @property
    def horizon(self) -> int:
        return len(self.rolls) * STEP

    @cached_property
    def bank_from(self) -> tuple[int, ...]:
        # The more there is to lose, the less a roll gains: once right, banking stays right.
        totals = range(self.rules.turn_minimum, self.horizon, STEP)
        return tuple(
            next(
                (t for t in totals if self._numerator(t, dice) <= t * self.denominator),
                self.horizon,
            )
            for dice in dice_counts(self.rules)
        )

    @cached_property
    def distribution(self) -> Distribution[Fraction]:
        return turn_distribution(best_picks(self.rules, self.rank), self.bank_from)

    def roll(self, total: int, dice: int) -> Fraction:
        if total < self.horizon:
            return Fraction(self._numerator(total, dice), self.denominator)
        at_risk = total * bust_weight(dice, self.rules)
        return total + Fraction(_gain(dice, self.rules) - at_risk, 6**dice)

    def bank(self, total: int) -> Fraction | None:
        return Fraction(total) if total >= self.rules.turn_minimum else None

    def rank(self, total: int, dice: int) -> int:
        """The numerator of the better of rolling and banking."""
        if total >= self.bank_from[dice - 1]:
            return total * self.denominator
        return self._numerator(total, dice)

    def _numerator(self, total: int, dice: int) -> int:
        return self.rolls[total // STEP][dice - 1]


def has_exact_table(rules: Rules) -> bool:
    """Whether every roll is a free choice and a risk, and not worth it from a modest total on."""
    risky = all(bust_weight(dice, rules) for dice in dice_counts(rules))
    plain = risky and not (rules.must_confirm or rules.bust_penalty)
    return plain and _horizon(rules) <= _MAX_HORIZON


def exact_steps(rules: Rules) -> Generator[float, None, ExactTable]:
    """Solve a total a step, yielding the share done."""
    horizon = _horizon(rules)
    # A turn has at most one roll for each total, so every division is exact.
    denominator: int = 6 ** (rules.dice * horizon // STEP)

    def bank(total: int) -> int | None:
        return total * denominator if total >= rules.turn_minimum else None

    rolls: list[tuple[int, ...]] = []
    for values in roll_values(rules, horizon, bank, 0, floordiv):
        yield len(rolls) * STEP / horizon
        rolls.append(values)
    return ExactTable(rules, denominator, tuple(reversed(rolls)))


def _horizon(rules: Rules) -> int:
    """The total from which one more roll loses at least as much as it gains, with any dice.

    Totals only grow, so the same holds for every later roll, and no longer plan can help.
    """
    break_even = max(
        Fraction(_gain(dice, rules), bust_weight(dice, rules)) for dice in dice_counts(rules)
    )
    return max(rules.turn_minimum, ceil(break_even / STEP) * STEP)


def _gain(dice: int, rules: Rules) -> int:
    """The points of the best keep, summed over all outcomes of a roll."""
    return sum(weight * offers[0].points for weight, offers in menus(dice, rules))
