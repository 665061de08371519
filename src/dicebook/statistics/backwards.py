"""The binomial distribution backwards: the trials, or the chance, that reach a given tail."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from dicebook.statistics.beta import beta_area, turning_point
from dicebook.statistics.binomial import MAX_TRIALS
from dicebook.statistics.significance import TIE_FACTOR, proper_share
from dicebook.support.arguments import whole_number
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _

MAX_TAIL_TRIALS = 10**6


def least_trials(hits: int, chance: Fraction | float, target: Fraction | float) -> int:
    """The fewest trials, each with this `chance`, in which at least so many `hits` come with a
    chance of `target` or more. An answer above 10,000 is refused.

    >>> least_trials(1, 1 / 6, 0.95)
    17
    """
    hits, p = whole_number(hits, "hits", 1, MAX_TRIALS), proper_share(chance, "chance")
    goal = _exact_share(target)
    return _first(lambda trials: _reaches(*_tails(trials, hits, p), goal), hits, MAX_TRIALS)


def most_trials(hits: int, chance: Fraction | float, target: Fraction | float) -> int:
    """The most trials, each with this `chance`, in which at most so many `hits` come with a
    chance of `target` or more. An answer above 10,000 is refused.

    >>> most_trials(100, 0.9, 0.95)  # bookings for 100 seats
    106
    """
    hits, p = whole_number(hits, "hits", 0, MAX_TRIALS), proper_share(chance, "chance")
    goal = _exact_share(target)

    def falls_short(trials: int) -> bool:
        more, at_most = _tails(trials, hits + 1, p)
        return not _reaches(at_most, more, goal)

    return _first(falls_short, hits + 1, MAX_TRIALS + 1) - 1


def least_chance(trials: int, hits: int, target: Fraction | float) -> float:
    """The chance of a hit at which at least so many `hits` in up to 1,000,000 `trials` have the
    chance `target`. With a higher one they are likelier.

    >>> round(least_chance(10, 1, 0.99), 4)
    0.369
    """
    trials = whole_number(trials, "trials", 1, MAX_TAIL_TRIALS)
    hits, goal = whole_number(hits, "hits", 1, trials), _exact_share(target)
    a, b, rest = hits, trials - hits + 1, float(1 - goal)
    if goal <= rest:
        return turning_point(lambda p: beta_area(p, a, b) >= goal, 0, 1)
    return turning_point(lambda p: beta_area(1 - p, b, a, p) <= rest, 0, 1)


def _exact_share(target: Fraction | float) -> Fraction:
    """So that one minus it loses no digits."""
    proper_share(target, "target")
    return Fraction(str(target))


def _tails(trials: int, hits: int, p: float) -> tuple[float, float]:
    """The chances of at least so many hits, and of fewer."""
    return beta_area(p, hits, trials - hits + 1), beta_area(1 - p, trials - hits + 1, hits, p)


def _reaches(chance: float, rest: float, goal: Fraction) -> bool:
    """Judged by the smaller of a chance and its `rest`, which has the more digits."""
    return chance * TIE_FACTOR >= goal if 2 * goal <= 1 else rest <= (1 - goal) * TIE_FACTOR


def _first(holds: Callable[[int], bool], low: int, high: int) -> int:
    if not holds(high):
        raise Refusal(_("The answer is more than {limit} trials.", limit=MAX_TRIALS))
    return low + bisect_left(range(low, high), True, key=holds)
