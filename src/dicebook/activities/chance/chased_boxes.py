"""The upper boxes of a player who names a face and chases it for three rolls."""

from functools import cache

from dicebook.distribution import Distribution
from dicebook.kniffel.boxes import DICE, ROLLS, UPPER, Box
from dicebook.statistics.binomial import binomial
from dicebook.throws import FACES

ORDERS = {Box.SIXES.value: UPPER[::-1], Box.ONES.value: UPPER}
"""The orders in which she may fill them, by the first box."""


@cache
def points_in(box: Box) -> Distribution[float]:
    hits = binomial(DICE, 1 - (1 - 1 / len(FACES)) ** ROLLS).rounded()
    return Distribution({box.face * count: chance for count, chance in hits.items()})


@cache
def total_of(boxes: tuple[Box, ...]) -> Distribution[float]:
    return total_of(boxes[:-1]) + points_in(boxes[-1]) if boxes else Distribution({0: 1.0})
