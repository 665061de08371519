"""The best-average player in a whole game.

It plays each turn for the highest expected score, allows for the opening minimum and the penalty,
and banks at once when that wins. It looks at the others only once the target is banked: then a
turn is worth nothing unless it takes the lead.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from dicebook.distribution import Distribution
from dicebook.support.refusal import Refusal
from dicebook.throws import ThrowLike, parse, spell
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, Real, checked_score, ranked_choices
from dicebook.zehntausend.solver.chase import chase_chance
from dicebook.zehntausend.solver.menus import bust_weight, dice_counts
from dicebook.zehntausend.solver.policy import any_distribution, best_picks
from dicebook.zehntausend.solver.turn import turn_tables


class AveragePlayer:
    """That player's turn in a situation, whatever its throw and total."""

    def __init__(self, situation: Situation) -> None:
        self._rules = rules = situation.rules
        self._winning = winning = situation.winning_total
        self._stops = situation.wins(winning)
        self._chases = situation.turns_left is not None
        tables = turn_tables(turn_rules(STEP * situation.has_opened, rules))
        self._table = tables[situation.busts_in_a_row]

    def advise(self, throw: ThrowLike, turn_total: int) -> tuple[Choice[Real], ...]:
        """Every legal keep, in the order that the player prefers them; empty on a bust."""
        return ranked_choices(throw, turn_total, self._rules, self._roll, self._bank, self._rank)

    def distribution(self) -> Distribution[Any]:
        """The chance of each score; 0 is a bust."""
        bank_from = [self._bank_from(dice) for dice in dice_counts(self._rules)]
        return any_distribution(best_picks(self._rules, cache(self._rank)), bank_from)

    def _bank_from(self, dice: int) -> int | None:
        usual = self._table.bank_from[dice - 1]
        if self._stops and self._rules.may_bank(dice):
            return self._winning if self._chases else min(self._winning, usual or self._winning)
        return max(usual, self._winning) if usual and self._chases else usual

    def _rank(self, total: int, dice: int) -> tuple[bool, Real]:
        """A total that wins or leads comes before all else, and of two wins the higher."""
        enough = total >= self._winning and self._rules.may_bank(dice)
        if enough and self._stops:
            return True, total
        if self._chases and not enough:
            return False, chase_chance(self._winning, total, dice, self._rules)
        return self._chases, self._table.rank(total, dice)

    def _roll(self, total: int, dice: int) -> Real:
        if total >= self._winning and self._stops:
            return total * (1 - Fraction(bust_weight(dice, self._rules), 6**dice))
        if total < self._winning and self._chases:
            return self._winning * chase_chance(self._winning, total, dice, self._rules)
        return self._table.roll(total, dice)

    def _bank(self, total: int) -> Real | None:
        allowed = self._table.bank(total)
        return 0 if allowed and self._chases and total < self._winning else allowed


def average_advice(situation: Situation) -> tuple[Choice[Real], ...]:
    """The best-average player's ranking of the keeps from the situation's throw.

    In a final turn, a total short of the lead is worth 0 if banked. If rolled, it is worth the
    total that takes the lead times the best chance of getting there.
    """
    return AveragePlayer(situation).advise(situation.throw, situation.turn_total)


def average_choice(
    throw: ThrowLike, turn_total: int, banked: int, rules: Rules | str = "five_dice"
) -> Choice[Real]:
    """What the best-average player does with a throw that scores, having `banked` points.

    `turn_total` is from earlier throws. Bank if the choice `.banks`, else roll. Once a bank wins,
    further points are worth nothing, so `.roll` is then the total times the chance of keeping it.

    >>> average_choice("11234", 0, banked=0).keep, average_choice("11234", 0, banked=9800).keep
    ((1,), (1, 1))
    """
    rules, throw = as_rules(rules), parse(throw)
    first_of_two = Situation(rules, (checked_score(banked, "banked", rules), 0))
    choices = AveragePlayer(first_of_two).advise(throw, turn_total)
    if not choices:
        raise Refusal(_("{throw} is a bust, so there is nothing to choose.", throw=spell(throw)))
    return choices[0]


def turn_rules(banked: int, rules: Rules) -> Rules:
    """The rules whose best turn the player follows, with `banked` points."""
    return replace(rules, turn_minimum=rules.least_bank(banked))
