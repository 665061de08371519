"""The best turn in floats, for rules under which there is no total at which every turn stops.

Dice that cannot bust are always worth a roll, and a confirming roll is never a matter of choice.
So the induction starts far above the totals that are asked for, far enough to make no difference.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose
from operator import truediv
from typing import TypeAlias

from dicebook.distribution import Distribution
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import STEP, Rules
from dicebook.zehntausend.solver.induction import roll_values
from dicebook.zehntausend.solver.menus import bust_weight, dice_counts, menus
from dicebook.zehntausend.solver.policy import (
    LONGEST_TURN,
    best_picks,
    float_distribution,
    turn_too_long,
)

RELATIVE_TOLERANCE = 1e-12
_BLOCK_POINTS = 10_000
"""The totals that are solved together. Few turns need more than the first block."""

_Rolls: TypeAlias = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, eq=False)
class FloatTable:
    """The best turn when a bust costs `bust_cost` besides the total."""

    rules: Rules
    reach: int
    """How far above a block its induction starts."""
    bust_cost: float = 0
    _blocks: dict[int, _Rolls] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def bank_from(self) -> tuple[int | None, ...]:
        return tuple(map(self._bank_from, dice_counts(self.rules)))

    @cached_property
    def distribution(self) -> Distribution[float]:
        return float_distribution(best_picks(self.rules, self.rank), self.bank_from)

    def roll(self, total: int, dice: int) -> float:
        number, above = divmod(total, _BLOCK_POINTS)
        return self._block(number)[above // STEP][dice - 1] - self.bust_cost

    def bank(self, total: int) -> float | None:
        return float(total) if total >= self.rules.turn_minimum else None

    def rank(self, total: int, dice: int) -> float:
        """The better of rolling and banking."""
        return total if self._banks(total, dice) else self.roll(total, dice)

    def agrees_with(self, other: "FloatTable") -> bool:
        return all(
            isclose(mine, theirs, rel_tol=RELATIVE_TOLERANCE)
            for rows in zip(self._block(0), other._block(0), strict=True)
            for mine, theirs in zip(*rows, strict=True)
        )

    def steps(self, number: int = 0) -> Generator[None, None, None]:
        """Solve a block, a total a step."""
        start, least = number * _BLOCK_POINTS, self.rules.turn_minimum

        # A bust must pay the least, so its cost is added to every bank instead.
        def bank(above: int) -> float | None:
            return start + above + self.bust_cost if start + above >= least else None

        rolls = []
        for values in roll_values(self.rules, _BLOCK_POINTS + self.reach, bank, 0.0, truediv):
            rolls.append(values)
            yield
        self._blocks[number] = tuple(reversed(rolls[-_BLOCK_POINTS // STEP :]))

    def _block(self, number: int) -> _Rolls:
        if number not in self._blocks:
            for _step in self.steps(number):
                pass
        return self._blocks[number]

    def _banks(self, total: int, dice: int) -> bool:
        allowed = total >= self.rules.turn_minimum and self.rules.may_bank(dice)
        return allowed and total >= self.roll(total, dice)

    def _bank_from(self, dice: int) -> int | None:
        if not (self.rules.may_bank(dice) and bust_weight(dice, self.rules)):
            return None
        # Once right, banking stays right. With a tiny risk that is millions of points away.
        low, high = 0, _BLOCK_POINTS - STEP
        while not self._banks(high, dice):
            low, high = high, 2 * high + STEP
        while high - low > STEP:
            middle = (low + high) // (2 * STEP) * STEP
            low, high = (low, middle) if self._banks(middle, dice) else (middle, high)
        return high


def float_steps(rules: Rules) -> Generator[None, None, FloatTable]:
    """Start ever higher until the values stay as they are."""
    _refuse_riskless(rules)
    table = FloatTable(rules, reach=_BLOCK_POINTS)
    yield from table.steps()
    while table.reach < LONGEST_TURN:
        further = FloatTable(rules, 2 * table.reach)
        yield from further.steps()
        if table.agrees_with(further):
            return table
        table = further
    raise turn_too_long()


def _refuse_riskless(rules: Rules) -> None:
    """Refuse if every throw of some dice counts has a keep that leaves one of those counts."""
    safe = {dice for dice in dice_counts(rules) if not bust_weight(dice, rules)}
    for _round in dice_counts(rules):
        safe = {
            dice
            for dice in safe
            if all(safe & {left for _, left in menu.offers} for menu in menus(dice, rules))
        }
    if safe:
        raise Refusal(
            _(
                "Under these rules a turn can go on and on without any risk, so its mean score "
                "cannot be worked out. Let fewer dice score."
            )
        )
