"""The turn with the highest expected score, in exact fractions.

Values are held as whole numbers over one common denominator, which spares the greatest common
divisor that a `Fraction` takes at every step.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from operator import floordiv

from dicebook.distribution import Distribution
from dicebook.limits import whole_number
from dicebook.throws import ThrowLike
from dicebook.zehntausend.rules import RANGES, STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, checked_total, ranked_choices
from dicebook.zehntausend.solver.induction import roll_values
from dicebook.zehntausend.solver.menus import bust_weight, dice_counts, menus, score_throws
from dicebook.zehntausend.solver.policy import best_picks, turn_distribution

_CACHE_SIZE = 8


@dataclass(frozen=True, eq=False)
class TurnTable:
    """The solver's result. Its methods trust their arguments; `TurnSolution` checks them."""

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


@dataclass(frozen=True)
class TurnSolution:
    """Best play for one turn, as `solve_turn` returns it. Totals are in points."""

    rules: Rules
    _table: TurnTable = field(repr=False, compare=False)

    @property
    def expected_score(self) -> Fraction:
        """The mean score of a turn, a bust counting 0."""
        return self._table.roll(0, self.rules.dice)

    @property
    def horizon(self) -> int:
        """The total from which banking is right with any number of dice."""
        return self._table.horizon

    def bank_from(self, dice: int) -> int:
        """The least total that may be banked and beats or ties rolling this many dice."""
        return self._table.bank_from[whole_number(dice, "dice", 1, self.rules.dice) - 1]

    def roll_value(self, total: int, dice: int) -> Fraction:
        """The expected final score if you roll now and play best afterwards."""
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        return self._table.roll(checked_total(total), dice)

    def advise(self, throw: ThrowLike, turn_total: int = 0) -> tuple[Choice[Fraction], ...]:
        """Every legal keep, best first; empty on a bust. `turn_total` is from earlier throws."""
        return ranked_choices(throw, turn_total, self.rules, self._table.roll, self._table.bank)

    def distribution(self) -> Distribution[Fraction]:
        """The chance of each final score, lowest first; 0 is a bust."""
        return self._table.distribution


_tables: dict[Rules, TurnTable] = {}


def solve_turn(rules: Rules | str = "five_dice") -> TurnSolution:
    """The policy that maximises a turn's expected score; ignores target and opening minimum.

    >>> turn = solve_turn()
    >>> round(float(turn.expected_score), 1), turn.bank_from(3)
    (327.5, 400)
    """
    rules = as_rules(rules)
    return TurnSolution(rules, turn_table(rules))


def turn_table(rules: Rules) -> TurnTable:
    """The table for these rules, solved now unless it is among the last few used."""
    for _ in turn_steps(rules):
        pass
    key = _one_turn(rules)
    _tables[key] = _tables.pop(key)
    return _tables[key]


def is_solved(rules: Rules | str = "five_dice") -> bool:
    """Whether `solve_turn` would answer at once."""
    return _one_turn(as_rules(rules)) in _tables


def turn_steps(rules: Rules | str = "five_dice") -> Iterator[float]:
    """Do the work of `solve_turn` in small steps, yielding the share done after each."""
    if is_solved(rules):
        return
    rules = _one_turn(as_rules(rules))
    yield from (share / 2 for share in score_throws(rules))
    horizon = _horizon(rules)
    # A turn has at most one roll for each total, so every division is exact.
    denominator: int = 6 ** (rules.dice * horizon // STEP)

    def bank(total: int) -> int | None:
        return total * denominator if total >= rules.turn_minimum else None

    rolls: list[tuple[int, ...]] = []
    for values in roll_values(rules, horizon, bank, 0, floordiv):
        yield (1 + len(rolls) * STEP / horizon) / 2
        rolls.append(values)
    _tables[rules] = TurnTable(rules, denominator, tuple(reversed(rolls)))
    if len(_tables) > _CACHE_SIZE:
        del _tables[next(iter(_tables))]
    yield 1.0


def _one_turn(rules: Rules) -> Rules:
    """Only what matters to a turn, with `turn_minimum` as the least total that may be banked."""
    least = rules.least_bank(banked=STEP)
    return replace(rules, target=RANGES["target"][1], opening_minimum=0, turn_minimum=least)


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
