"""The best-average player in a whole game.

It plays each turn for the highest expected score and never looks at the opponent. It allows for
the opening minimum, and banks at once when that wins.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from dicebook.distribution import Distribution
from dicebook.refusal import Refusal
from dicebook.throws import ThrowLike, parse, spell
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import Rules, as_rules
from dicebook.zehntausend.solver.advice import Choice, checked_score, ranked_choices
from dicebook.zehntausend.solver.menus import bust_weight
from dicebook.zehntausend.solver.policy import best_picks, turn_distribution
from dicebook.zehntausend.solver.turn import turn_table


class AveragePlayer:
    """The next turn of that player, who has `banked` points."""

    def __init__(self, banked: int, rules: Rules) -> None:
        self._rules = rules
        self._winning = rules.winning_total(banked)
        self._table = turn_table(turn_rules(banked, rules))

    def advise(self, throw: ThrowLike, turn_total: int) -> tuple[Choice[Fraction], ...]:
        """Every legal keep, in the order that the player prefers them; empty on a bust."""
        return ranked_choices(
            throw, turn_total, self._rules, self._roll, self._table.bank, self._rank
        )

    def distribution(self) -> Distribution[Fraction]:
        """The chance of each score; 0 is a bust."""
        bank_from = [min(self._winning, total) for total in self._table.bank_from]
        return turn_distribution(best_picks(self._rules, cache(self._rank)), bank_from)

    def _rank(self, total: int, dice: int) -> tuple[bool, int]:
        """A win comes before all else, and of two wins the higher."""
        return (True, total) if total >= self._winning else (False, self._table.rank(total, dice))

    def _roll(self, total: int, dice: int) -> Fraction:
        if total < self._winning:
            return self._table.roll(total, dice)
        return total * (1 - Fraction(bust_weight(dice, self._rules), 6**dice))


def average_choice(
    throw: ThrowLike, turn_total: int, banked: int, rules: Rules | str = "five_dice"
) -> Choice[Fraction]:
    """What the best-average player does with a throw that scores, having `banked` points.

    Bank if the choice `.banks`, else roll. Once a bank wins, further points are worth nothing,
    so `.roll` is then the present total times the chance of not losing it.

    >>> average_choice("11234", 0, banked=0).keep, average_choice("11234", 0, banked=9800).keep
    ((1,), (1, 1))
    """
    rules, throw = as_rules(rules), parse(throw)
    choices = AveragePlayer(checked_score(banked, "banked", rules), rules).advise(throw, turn_total)
    if not choices:
        raise Refusal(_("{throw} is a bust, so there is nothing to choose.", throw=spell(throw)))
    return choices[0]


def turn_rules(banked: int, rules: Rules) -> Rules:
    """The rules whose best turn the player follows, with `banked` points."""
    return replace(rules, turn_minimum=rules.least_bank(banked))
