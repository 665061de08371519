"""The distribution of a turn's score under a fixed policy, such as a rule of thumb."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import accumulate, islice
from operator import mul
from typing import Any, TypeAlias

from dicebook.distribution import Distribution
from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, STEP, Rules, as_rules
from dicebook.zehntausend.solver.advice import Real
from dicebook.zehntausend.solver.menus import Offer, dice_counts, menus

MAX_THRESHOLD = 20_000
LONGEST_TURN = 320_000
"""How far a turn without a last total is followed, in points."""
_NEGLIGIBLE = 1e-15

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


def float_distribution(picks: Picks, bank_from: Sequence[int | None]) -> Distribution[float]:
    """Like `turn_distribution`, where some dice are never banked. It stops once few turns go on."""
    all_dice = len(bank_from)
    rolling, banked = defaultdict(float, {(0, all_dice): 1.0}), defaultdict[int, float](float)
    for total in range(0, LONGEST_TURN, STEP):
        for dice in range(1, all_dice + 1):
            if share := rolling.pop((total, dice), 0) / 6**dice:
                lost = 6**dice
                for (points, left), weight in picks(total, dice):
                    lost -= weight
                    if (least := bank_from[left - 1]) is not None and total + points >= least:
                        banked[total + points] += share * weight
                    else:
                        rolling[total + points, left] += share * weight
                banked[0] += share * lost
        if sum(rolling.values()) < _NEGLIGIBLE:
            return Distribution(banked)
    raise turn_too_long()


def any_distribution(picks: Picks, bank_from: Sequence[int | None]) -> Distribution[Any]:
    """Exact if every number of dice is banked from some total on."""
    totals = [total for total in bank_from if total is not None]
    exact = len(totals) == len(bank_from)
    return turn_distribution(picks, totals) if exact else float_distribution(picks, bank_from)


def long_run(turns: Sequence[Distribution[Any]], penalty: int) -> Distribution[Any]:
    """What a turn adds to the score in the long run, given the `turns` after 0, 1 and 2 busts."""
    if not penalty:
        return turns[0]
    # For each turn after no bust, these many follow one bust and two, and end in the third.
    *visits, penalised = accumulate((turn.get(0, 0) for turn in turns), mul, initial=1)
    chances: dict[int, Real] = defaultdict(int, {-penalty: penalised, 0: -penalised})
    for share, turn in zip(visits, turns, strict=True):
        for score, chance in turn.items():
            chances[score] += share * chance
    return Distribution({score: chance / sum(visits) for score, chance in chances.items()})


def turn_too_long() -> Refusal:
    """For a turn that outruns `LONGEST_TURN`, whether by high values or by many rolls."""
    return Refusal(
        _(
            "Under these rules one turn has a real chance of more than {points} points, which is "
            "too many to work out its mean score. Give the dice lower values, or let fewer score.",
            points=LONGEST_TURN // 2,  # the float solver needs the other half to check its values
        )
    )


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


def threshold_value(thresholds: int | Iterable[int], rules: Rules | str = "five_dice") -> Real:
    """The exact mean score of a turn played by a threshold rule.

    The player sets aside the highest-scoring keep (on a tie, the one with more dice), and banks
    as soon as that is allowed and the total has reached the threshold for the dice left to roll.
    `thresholds` is one number, or one each for 1, 2, … dice: multiples of 50 from 0 to 20,000.
    Like `solve_turn`, this ignores the target and the opening minimum, and counts penalties in
    the long run. With a confirming roll the result is a float.

    >>> round(float(threshold_value(300)), 1)
    263.9
    """
    mean: Real = threshold_distribution(thresholds, rules).mean
    return mean


def threshold_distribution(
    thresholds: int | Iterable[int], rules: Rules | str = "five_dice"
) -> Distribution[Any]:
    """The exact chance of each score with the `thresholds` of `threshold_value`; 0 is a bust.

    >>> threshold_distribution(50)[0]
    Fraction(25, 324)
    """
    rules = as_rules(rules)
    least = rules.least_bank(banked=STEP)
    bank_from = [
        max(least, threshold) if rules.may_bank(dice) else None
        for dice, threshold in enumerate(_checked(thresholds, rules), start=1)
    ]
    most_points = best_picks(rules, lambda total, _dice: total)
    at_any_total = {dice: most_points(0, dice) for dice in dice_counts(rules)}
    turn = any_distribution(lambda _total, dice: at_any_total[dice], bank_from)
    return long_run([turn] * BUSTS_FOR_PENALTY, rules.bust_penalty)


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
