"""The turn with the highest expected score: exact where the rules allow it, else in floats."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from dicebook.distribution import Distribution
from dicebook.support.arguments import whole_number
from dicebook.support.cache import Solves
from dicebook.throws import ThrowLike
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, RANGES, STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, Real, checked_total, ranked_choices
from dicebook.zehntausend.solver.exact_turn import ExactTable, exact_steps, has_exact_table
from dicebook.zehntausend.solver.float_turn import FloatTable, float_steps
from dicebook.zehntausend.solver.menus import score_throws
from dicebook.zehntausend.solver.penalty import penalty_steps
from dicebook.zehntausend.solver.policy import long_run

_HALFWAY_STEPS = 2_000

TurnTable: TypeAlias = ExactTable | FloatTable
_Tables: TypeAlias = tuple[TurnTable, ...]
"""A table for each number of busts in a row."""


@dataclass(frozen=True)
class TurnSolution:
    """Best play for one turn, as `solve_turn` returns it. Totals are in points.

    Values are fractions. They are floats, good to 1e-9, with a confirming roll, a penalty, or dice
    that can hardly bust or not at all. With a penalty, give the `busts` in a row so far: the value
    of a roll then allows for what another bust would cost.
    """

    rules: Rules
    _tables: _Tables = field(repr=False, compare=False)

    @property
    def expected_score(self) -> Real:
        """The mean score of a turn, a bust counting 0; in the long run, less the penalties."""
        return self._tables[0].roll(0, self.rules.dice)

    @property
    def horizon(self) -> int:
        """The total from which banking is right with any number of dice that has a `bank_from`."""
        if isinstance(table := self._tables[0], ExactTable):
            return table.horizon
        return max(bank_totals(self.rules).values(), default=0)

    def bank_from(self, dice: int, busts: int = 0) -> int | None:
        """The least total that may be banked and beats or ties rolling this many dice.

        None if these dice cannot bust, or must be rolled. `busts` counts those in a row so far.
        """
        return self._table(busts).bank_from[whole_number(dice, "dice", 1, self.rules.dice) - 1]

    def roll_value(self, total: int, dice: int, busts: int = 0) -> Real:
        """The expected final score if you roll with `total` at stake, after `busts` in a row."""
        dice = whole_number(dice, "dice", 1, self.rules.dice)
        return self._table(busts).roll(checked_total(total), dice)

    def advise(
        self, throw: ThrowLike, turn_total: int = 0, busts: int = 0
    ) -> tuple[Choice[Real], ...]:
        """Every legal keep, best first; empty on a bust.

        `turn_total` is from earlier throws, and `busts` counts those in a row so far.
        """
        table = self._table(busts)
        return ranked_choices(throw, turn_total, self.rules, table.roll, table.bank)

    def distribution(self) -> Distribution[Any]:
        """The chance of each final score, lowest first; 0 is a bust, and a penalty is below 0."""
        return long_run([table.distribution for table in self._tables], self.rules.bust_penalty)

    def _table(self, busts: int) -> TurnTable:
        return self._tables[whole_number(busts, "busts", 0, BUSTS_FOR_PENALTY - 1)]


def solve_turn(rules: Rules | str = "five_dice") -> TurnSolution:
    """The policy that maximises a turn's expected score; ignores target and opening minimum.

    Rules are refused if a turn need never end, or has a real chance of over 160,000 points.

    >>> turn = solve_turn()
    >>> round(float(turn.expected_score), 1), turn.bank_from(3)
    (327.5, 400)
    """
    rules = as_rules(rules)
    return TurnSolution(rules, turn_tables(rules))


def bank_totals(rules: Rules | str = "five_dice") -> dict[int, int]:
    """`TurnSolution.bank_from` for each number of dice that has one."""
    totals = turn_tables(as_rules(rules))[0].bank_from
    return {dice: total for dice, total in enumerate(totals, start=1) if total is not None}


def turn_tables(rules: Rules) -> _Tables:
    """The tables for these rules, solved now unless they are among the last few used."""
    return _turns.result(_one_turn(rules))


def turn_steps(rules: Rules) -> Iterator[float]:
    """Solve in small steps that can be broken off, yielding the share done after each."""
    return _turns.steps(_one_turn(rules))


def _solve(rules: Rules) -> Generator[float, None, _Tables]:
    yield from (share / 2 for share in score_throws(rules))
    steps, done = _table_steps(rules), 0
    try:
        while True:
            share, done = next(steps), done + 1
            # How many steps the floats take is known only at the end.
            yield (1 + (done / (done + _HALFWAY_STEPS) if share is None else share)) / 2
    except StopIteration as finished:
        tables: _Tables = finished.value
        return tables


_turns: Solves[Rules, _Tables] = Solves(_solve, room=7)


def _table_steps(rules: Rules) -> Generator[float | None, None, _Tables]:
    table: TurnTable
    if has_exact_table(rules):
        table = yield from exact_steps(rules)
    else:
        table = yield from float_steps(rules)
        if rules.bust_penalty:
            return (yield from penalty_steps(table, rules.bust_penalty))
    return (table,) * BUSTS_FOR_PENALTY


def _one_turn(rules: Rules) -> Rules:
    """Only what matters to a turn, with `turn_minimum` as the least total that may be banked."""
    return replace(
        rules,
        target=RANGES["target"][1],
        opening_minimum=0,
        turn_minimum=rules.least_bank(banked=STEP),
        ending=Rules.ending,
    )
