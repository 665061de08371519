"""The exact distribution of a turn's score under a fixed policy, such as a rule of thumb."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

from dicebook.distribution import Distribution
from dicebook.limits import whole_number
from dicebook.refusal import Refusal, quoted
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import STEP, Rules, as_rules
from dicebook.zehntausend.solver.menus import Offer, dice_counts, menus

MAX_THRESHOLD = 20_000

Rank: TypeAlias = Callable[[int, int], Any]
"""How much a player likes to have this total, with this many dice to roll."""
Picks: TypeAlias = Callable[[int, int], Iterable[tuple[Offer, int]]]
"""Given the total and the dice rolled: the offers taken, each with its number of outcomes."""


def turn_distribution(picks: Picks, bank_from: Sequence[int]) -> Distribution[Fraction]:
    """The chance of each final score, with 0 for a bust.

    The player banks from ``bank_from[dice - 1]`` on when `dice` are left to roll.
    """
    all_dice, top = len(bank_from), max(bank_from)
    # A turn has at most one roll for each total, so every division below is exact.
    whole = 6 ** (all_dice * top // STEP)
    rolling, banked = Counter({(0, all_dice): whole}), Counter[int]()
    for total in range(0, top, STEP):
        for dice in range(1, all_dice + 1):
            if share := rolling.pop((total, dice), 0) // 6**dice:
                for (points, left), weight in picks(total, dice):
                    if total + points >= bank_from[left - 1]:
                        banked[total + points] += share * weight
                    else:
                        rolling[total + points, left] += share * weight
    return Distribution.of_counts({0: whole - banked.total(), **banked})


def best_offer(total: int, offers: Iterable[Offer], rank: Rank) -> Offer:
    """The offer that leads to the highest rank; of several, the first."""
    return max(offers, key=lambda offer: rank(total + offer.points, offer.dice_left))


def best_picks(rules: Rules, rank: Rank) -> Picks:
    """The picks of a player who always takes the `best_offer`."""

    def picks(total: int, dice: int) -> Iterable[tuple[Offer, int]]:
        picked = Counter[Offer]()
        for weight, offers in menus(dice, rules):
            picked[best_offer(total, offers, rank)] += weight
        return picked.items()

    return picks


def threshold_value(thresholds: int | Iterable[int], rules: Rules | str = "five_dice") -> Fraction:
    """The exact mean score of a turn played by a threshold rule.

    The player sets aside the highest-scoring keep (on a tie, the one with more dice), and banks
    as soon as that is allowed and the total has reached the threshold for the dice left to roll.
    Give one threshold, or one each for 1, 2, … dice: multiples of 50 from 0 to 20,000.
    Like `solve_turn`, this ignores the target and the opening minimum.

    >>> round(float(threshold_value(300)), 1)
    263.9
    """
    return threshold_distribution(thresholds, rules).mean


def threshold_distribution(
    thresholds: int | Iterable[int], rules: Rules | str = "five_dice"
) -> Distribution[Fraction]:
    """The exact chance of each score under the rule of `threshold_value`; 0 is a bust.

    >>> threshold_distribution(50)[0]
    Fraction(25, 324)
    """
    rules = as_rules(rules)
    least = rules.least_bank(banked=STEP)
    bank_from = [max(least, threshold) for threshold in _checked(thresholds, rules)]
    most_points = best_picks(rules, lambda total, _dice: total)
    at_any_total = {dice: most_points(0, dice) for dice in dice_counts(rules)}
    return turn_distribution(lambda _total, dice: at_any_total[dice], bank_from)


def _checked(thresholds: int | Iterable[int], rules: Rules) -> list[int]:
    if isinstance(thresholds, Iterable) and not isinstance(thresholds, str | bytes | Mapping | Set):
        values: list[object] = list(islice(thresholds, rules.dice + 1))
    else:
        values = [thresholds] * rules.dice
    if len(values) != rules.dice:
        raise Refusal(
            _(
                "Give one threshold, or one each for 1 to {most} dice, not {value}.",
                most=rules.dice,
                value=quoted(thresholds),
            )
        )
    return [whole_number(value, "thresholds", 0, MAX_THRESHOLD, STEP) for value in values]
