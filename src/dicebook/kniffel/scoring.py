"""What five dice score in each box."""

from dicebook.kniffel.boxes import DICE, Box
from dicebook.throws import FACES, Throw, ThrowLike, groups, parse

FIXED_POINTS = {
    Box.FULL_HOUSE: 25,
    Box.SMALL_STRAIGHT: 30,
    Box.LARGE_STRAIGHT: 40,
    Box.KNIFFEL: 50,
}
MOST_POINTS = {box: DICE * (box.face or max(FACES)) for box in Box} | FIXED_POINTS


def score(throw: ThrowLike, box: Box | str) -> int:
    """The points for five dice in a `box`; 0 if they do not fit it.

    >>> score("33355", "Full House"), score("33355", "Fives")
    (25, 10)
    """
    return plain_points(parse(throw, DICE), Box(box))


def plain_points(throw: Throw, box: Box) -> int:
    """`score`, for arguments that have been checked."""
    if box.face:
        return box.face * throw.count(box.face)
    if not fits(throw, box):
        return 0
    return FIXED_POINTS.get(box, sum(throw))


def fits(throw: Throw, box: Box) -> bool:
    """Whether five dice meet the condition of a lower box."""
    match box:
        case Box.THREE_OF_A_KIND:
            return max(map(throw.count, throw)) >= 3
        case Box.FOUR_OF_A_KIND:
            return max(map(throw.count, throw)) >= 4
        case Box.FULL_HOUSE:
            return groups(throw) == (3, 2)
        case Box.SMALL_STRAIGHT:
            return has_run(throw, 4)
        case Box.LARGE_STRAIGHT:
            return has_run(throw, 5)
        case Box.KNIFFEL:
            return groups(throw) == (5,)
    return box is Box.CHANCE


def has_run(throw: Throw, length: int) -> bool:
    """Whether the throw holds `length` faces in a row."""
    return any(set(range(low, low + length)) <= set(throw) for low in throw)
